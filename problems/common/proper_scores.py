"""The expected Brier score, and the derivation that shows it to be a proper scoring rule."""

from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import UNIT, Constant, Slip, Symbol, define, equation

P, Q = Symbol("p", domain=UNIT), Symbol("q", domain=UNIT)
EXPECTED_BRIER = P * (1 - Q) ** 2 + (1 - P) * Q**2
REGRET = define(
    "regret",
    (Q - P) ** 2,
    Slip("regret-is-total", EXPECTED_BRIER, "That is the whole expected score. Subtract the best one possible."),
    Slip("regret-not-squared", abs(Q - P), "That is the size of the gap. The Brier score charges its square."),
)
BEST_REPORT = Derivation(
    "best-report",
    "Derive the best report, line by line: write the expected score L(q), differentiate it, solve for q, and give the "
    "second derivative.",
    [
        Step(
            EXPECTED_BRIER,
            "Weight the score of each outcome by its probability.",
            "setup",
            milestone="expected score",
            label="L(q)",
            slips=[
                Slip(
                    "brier-outcomes-swapped",
                    P * Q**2 + (1 - P) * (1 - Q) ** 2,
                    "The outcomes are swapped: when the event happens, y is 1 and the error is 1 − q.",
                )
            ],
        ),
        Step(
            2 * (1 - P) * Q - 2 * P * (1 - Q),
            "Differentiate in q.",
            "derivative",
            milestone="derivative",
            label="L′(q)",
            slips=[
                Slip(
                    "chain-rule-sign",
                    2 * (1 - P) * Q + 2 * P * (1 - Q),
                    "The derivative of (1 − q)² has a minus sign, from the chain rule.",
                )
            ],
        ),
        Step(2 * (Q - P), "The terms in p·q cancel.", label="L′(q)"),
        Step(equation(Q, P), "Set the derivative to zero.", "zero", milestone="solution", form="solved"),
        Step(
            Constant(2),
            "The curve bends upward everywhere, so this is the only minimum.",
            "derivative",
            milestone="second derivative",
            label="L″(q)",
            sign=">",
        ),
    ],
    symbols=[P, Q],
    unknown=Q,
    hints=["There are two outcomes: y = 1 with probability p, and y = 0.", "Treat p as a constant; only q is chosen."],
)
