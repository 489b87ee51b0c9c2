"""The derivation that shows pinball loss to be minimized by a quantile."""

from problems.common.constants import CDF, TAU
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Slip, equation

BEST_CONSTANT = Derivation(
    "best-constant",
    "Derive the condition on the best c, line by line: write the slope L′(c) of the expected loss in terms of F(c) "
    "and τ, then set it to zero and solve for F(c).",
    [
        Step(
            (1 - TAU) * CDF - TAU * (1 - CDF),
            "Raising c costs 1 − τ on each Y below it and saves τ on each Y above it.",
            "setup",
            milestone="derivative",
            label="L′(c)",
            slips=[
                Slip(
                    "pinball-tau-swapped",
                    TAU * CDF - (1 - TAU) * (1 - CDF),
                    "The weights are swapped. Where Y is below c, the prediction is too high.",
                ),
                Slip(
                    "pinball-loses-sign",
                    (1 - TAU) * CDF + TAU * (1 - CDF),
                    "That has both sides losing. Raising c brings it nearer to the rows above it.",
                ),
            ],
        ),
        Step(
            CDF - TAU, "The terms in τ·F(c) cancel. This slope never falls as c rises, so L is convex.", label="L′(c)"
        ),
        Step(
            equation(CDF, TAU), "Set the slope to zero: c is a τ-quantile.", "zero", milestone="solution", form="solved"
        ),
    ],
    symbols=[CDF, TAU],
    unknown=CDF,
    hints=["Split into Y below c and Y above c.", "Weight the slope on each side by the chance of that side."],
)
