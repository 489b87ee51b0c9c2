"""The expected Brier score, and the derivation that shows it to be a proper scoring rule."""

from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import UNIT, Constant, Slip, Symbol, define, equation
from problems.kit.worlds import Bernoulli, World

P, Q = Symbol("p", domain=UNIT), Symbol("q", domain=UNIT)
EXPECTED_BRIER = P * (1 - Q) ** 2 + (1 - P) * Q**2
REGRET = define(
    "excess Brier score",
    (Q - P) ** 2,
    Slip(
        "regret-is-total",
        EXPECTED_BRIER,
        "You computed the whole expected Brier score. Subtract the lowest possible expected score to get the excess.",
    ),
    Slip(
        "regret-not-squared",
        abs(Q - P),
        "You gave the gap between the prediction and the true probability. The Brier score penalizes its square.",
    ),
)
LABEL = Symbol("y", domain=UNIT)

BEST_REPORT = Derivation(
    "best-report",
    "Derive the prediction q that minimizes the expected Brier score, line by line: write the expected score L(q), "
    "differentiate it, solve for q, and give the second derivative.",
    [
        Step(
            EXPECTED_BRIER,
            "Multiply the squared error for each outcome by that outcome's probability, and add.",
            "setup",
            milestone="expected score",
            label="L(q)",
            slips=[
                Slip(
                    "brier-outcomes-swapped",
                    P * Q**2 + (1 - P) * (1 - Q) ** 2,
                    "You swapped the outcomes in the expected Brier score. When the event happens, y = 1 and the "
                    "error is 1 − q.",
                )
            ],
        ),
        Step(
            2 * (1 - P) * Q - 2 * P * (1 - Q),
            "Differentiate with respect to q.",
            "derivative",
            milestone="derivative",
            label="L′(q)",
            slips=[
                Slip(
                    "chain-rule-sign",
                    2 * (1 - P) * Q + 2 * P * (1 - Q),
                    "You dropped a minus sign. By the chain rule, the derivative of (1 − q)² is −2·(1 − q).",
                )
            ],
        ),
        Step(2 * (Q - P), "Expand. The p·q terms cancel.", label="L′(q)"),
        Step(equation(Q, P), "Set the derivative to zero.", "zero", milestone="solution", form="solved"),
        Step(
            Constant(2),
            "The second derivative is positive everywhere, so q = p is the only minimum.",
            "derivative",
            milestone="second derivative",
            label="L″(q)",
            sign=">",
        ),
    ],
    symbols=[P, Q],
    unknown=Q,
    world=World("brier score?, bs, B", row_loss=(LABEL - Q) ** 2, outcome=Bernoulli(LABEL, P)),
    hints=[
        "Average over the two outcomes: y = 1 with probability p, and y = 0 with probability 1 − p.",
        "Treat p as a constant, and differentiate with respect to q.",
    ],
)
