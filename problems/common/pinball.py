"""The derivation that shows pinball loss to be minimized by a quantile."""

from problems.common.constants import ACTUAL, CDF, CONTINUOUS, TAU, C
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Slip, equation, maximum
from problems.kit.worlds import World, either_side

BEST_CONSTANT = Derivation(
    "best-constant",
    "Derive the condition for the best c, line by line: write the derivative L′(c) of the expected loss in terms of "
    "F(c) and τ, then set it to zero and solve for F(c).",
    [
        Step(
            (1 - TAU) * CDF - TAU * (1 - CDF),
            "The loss has slope 1 − τ when Y is below c, which has probability F(c), and slope −τ when Y is above c.",
            "setup",
            milestone="derivative",
            label="L′(c)",
            slips=[
                Slip(
                    "pinball-tau-swapped",
                    TAU * CDF - (1 - TAU) * (1 - CDF),
                    "You swapped τ and 1 − τ in pinball loss. When Y is below c, the prediction is too high, so the "
                    "weight is 1 − τ.",
                ),
                Slip(
                    "pinball-loses-sign",
                    (1 - TAU) * CDF + TAU * (1 - CDF),
                    "You gave both sides of pinball loss a positive slope. Raising c reduces the loss when Y is above "
                    "c.",
                ),
            ],
        ),
        Step(
            CDF - TAU,
            "The τ·F(c) terms cancel. This derivative never decreases as c increases, so L is convex.",
            label="L′(c)",
        ),
        Step(
            equation(CDF, TAU),
            "Set the derivative to zero. The best c is the τ-quantile of Y.",
            "zero",
            milestone="solution",
            form="solved",
        ),
    ],
    symbols=[CDF, TAU],
    unknown=CDF,
    world=World(
        "pinball loss?, ρ",
        either_side((CDF, 1 - CDF), ((1 - TAU) * CDF, -TAU * (1 - CDF))),
        row_loss=maximum(TAU * (ACTUAL - C), (1 - TAU) * (C - ACTUAL)),
        outcome=CONTINUOUS,
    ),
    hints=[
        "Treat the cases Y < c and Y > c separately.",
        "Multiply the slope of the loss in each case by the probability of that case, then add.",
    ],
)
