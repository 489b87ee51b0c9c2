"""Precision derived from TPR, FPR and prevalence."""

from problems.kit.blocks import display
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Slip, Symbol, equation, expand
from problems.kit.parts import Formula
from problems.metrics.formulas import (
    GIVEN_FPR,
    GIVEN_PREVALENCE,
    GIVEN_TPR,
    PRECISION_FROM_RATES,
)

N = Symbol("n")
CATCHES, ALARMS = N * GIVEN_PREVALENCE * GIVEN_TPR, N * (1 - GIVEN_PREVALENCE) * GIVEN_FPR
EVEN_ODDS = GIVEN_FPR / (GIVEN_TPR + GIVEN_FPR)
ALARMS_OF_ALL_ROWS = Slip(
    "alarms-of-all-rows",
    CATCHES / (CATCHES + N * GIVEN_FPR),
    "That applies FPR to every row, not just to the negatives.",
)
FROM_RATES = Derivation(
    "derivation",
    "Write precision from the expected counts among n rows, then simplify it so that n is gone.",
    [
        Step(
            CATCHES / (CATCHES + ALARMS),
            "TPR of the n·π positives are flagged, and FPR of the n·(1 − π) negatives.",
            "setup",
            milestone="counts",
            label="precision",
            slips=[ALARMS_OF_ALL_ROWS],
        ),
        Step(
            expand(PRECISION_FROM_RATES),
            "Cancel n. This is Bayes' rule.",
            milestone="rates alone",
            form="simplified",
            label="precision",
        ),
    ],
    [N, GIVEN_PREVALENCE, GIVEN_TPR, GIVEN_FPR],
    hints=["How many of the n rows are positives, and how many of those are flagged?", "Precision is TP/(TP + FP)."],
)
HALF_RIGHT = Formula(
    "even-odds",
    "At what prevalence are exactly half of the flags real?",
    EVEN_ODDS,
    [GIVEN_TPR, GIVEN_FPR],
    [
        Slip("prevalence-is-odds", GIVEN_FPR / GIVEN_TPR, "That is the odds π/(1 − π), not π itself."),
        Slip("rates-swapped", 1 - EVEN_ODDS, "That is the share of negatives at that point."),
    ],
    hints=["Set the catches equal to the false alarms, and solve for π."],
    working=[display(equation(GIVEN_PREVALENCE * GIVEN_TPR, (1 - GIVEN_PREVALENCE) * GIVEN_FPR))],
)
