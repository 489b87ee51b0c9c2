"""The counts and precision of a detector whose positives are rare."""

import numpy as np

from problems.kit.blocks import Plot, series
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, Symbol, Values, define, expand, substitute
from problems.metrics.formulas import FP, GIVEN_FPR, GIVEN_PREVALENCE, GIVEN_TPR, PRECISION, PRECISION_FROM_RATES, TP

N = Symbol("n")
CATCHES = define(
    "TP",
    N * GIVEN_PREVALENCE * GIVEN_TPR,
    Slip(
        "catches-of-all-rows",
        N * GIVEN_TPR,
        "You applied the true positive rate to all examples. It applies only to the actual positives.",
    ),
)
ALARMS = define("FP", N * (1 - GIVEN_PREVALENCE) * GIVEN_FPR)
REAL_SHARE = define("precision", substitute(expand(PRECISION), {TP: CATCHES, FP: ALARMS}), *PRECISION_FROM_RATES.slips)


def precision_curve(rates: Values, widest: float) -> Plot:
    """Precision against prevalence, up to `widest`, with this TPR and FPR held."""
    prevalences = np.linspace(0, widest, 51)
    curve = evaluate_each(PRECISION_FROM_RATES, {**rates, GIVEN_PREVALENCE: prevalences})
    here = series("this prevalence", [rates[GIVEN_PREVALENCE]], [evaluate(PRECISION_FROM_RATES, rates)], "points")
    return Plot("prevalence", "precision", [series("same TPR and FPR", prevalences, curve), here])
