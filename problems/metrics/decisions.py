"""Where to put the threshold. A score at or above it is flagged, and a threshold of infinity flags nothing."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol, expand, substitute
from problems.metrics import formulas, rows
from problems.metrics.rows import Floats, Weights
from problems.metrics.tallies import cuts


class Sweep(NamedTuple):
    thresholds: Floats
    costs: Floats


class BestCut(NamedTuple):
    """A threshold, and the cost or the score that it achieves."""

    threshold: float
    value: float


def _costs(c_fp: float, c_fn: float) -> dict[Symbol, float]:
    return {formulas.C_FP: rows.parameter(c_fp, "c_fp", 0), formulas.C_FN: rows.parameter(c_fn, "c_fn", 0)}


def threshold_from_costs(c_fp: float, c_fn: float) -> float:
    """The break-even probability when correct decisions cost nothing."""
    return evaluate(formulas.THRESHOLD_FROM_COSTS, _costs(c_fp, c_fn))


def threshold_from_payoffs(u_tp: float, u_fp: float, u_fn: float, u_tn: float) -> float:
    """The break-even probability from the payoff of each cell. A cost is a negative payoff."""
    payoffs = {formulas.U_TP: u_tp, formulas.U_FP: u_fp, formulas.U_FN: u_fn, formulas.U_TN: u_tn}
    payoffs = {cell: rows.parameter(payoff, cell.name.lower()) for cell, payoff in payoffs.items()}
    if u_tp < u_fn or u_tn < u_fp:
        raise ValueError("an error pays more than the correct decision: give each cost as a negative payoff")
    return evaluate(formulas.THRESHOLD_FROM_PAYOFFS, payoffs)


def cost_sweep(y_true: ArrayLike, y_score: ArrayLike, c_fp: float, c_fn: float, sample_weight: Weights = None) -> Sweep:
    """The total cost of flagging nothing, then at each distinct score from the highest down."""
    cost = substitute(expand(formulas.COST), _costs(c_fp, c_fn))
    found = cuts(y_true, y_score, sample_weight)
    return Sweep(found.thresholds, found.evaluate(cost))


def _first_at(best: float, thresholds: Floats, values: Floats) -> BestCut:
    # Values that differ only by rounding, such as 3·0.1 and 0.3, are a tie.
    place = np.argmax(np.abs(values - best) <= 1e-12 * best)
    return BestCut(float(thresholds[place]), float(values[place]))


@rows.quietly
def cheapest_threshold(
    y_true: ArrayLike, y_score: ArrayLike, c_fp: float, c_fn: float, sample_weight: Weights = None
) -> BestCut:
    """The lowest-cost threshold of `cost_sweep` and its cost; of equals, the highest."""
    thresholds, costs = cost_sweep(y_true, y_score, c_fp, c_fn, sample_weight)
    return _first_at(costs.min(), thresholds, costs)


def best_f1_threshold(y_true: ArrayLike, y_score: ArrayLike, sample_weight: Weights = None) -> BestCut:
    """The threshold with the highest F1, and that F1; of equals, the highest. Undefined without a positive."""
    found = cuts(y_true, y_score, sample_weight)
    scores = found.evaluate(formulas.F1)
    return _first_at(scores.max(), found.thresholds, scores) if found.tp[-1] else BestCut(math.nan, math.nan)


def capacity_threshold(y_score: ArrayLike, capacity: int) -> float:
    """The lowest score that flags at most `capacity` rows. Ties are never split, so it may flag fewer."""
    scores, capacity = rows.numbers(y_score, "y_score"), rows.whole(capacity, "capacity")
    if capacity < len(scores):
        first_left_out = np.partition(scores, -capacity - 1)[-capacity - 1]
        scores = scores[scores > first_left_out]
    return float(scores.min(initial=math.inf))
