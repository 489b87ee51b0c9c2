"""Sampling error of a rate, and of the difference between two models on the same rows."""

import math
from typing import NamedTuple

import numpy as np

from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol
from problems.metrics import formulas, rows
from problems.metrics.normal import normal_quantile
from problems.metrics.rows import Interval

MOST_DISAGREEMENTS = 10**8


class McNemar(NamedTuple):
    """The χ² statistic without continuity correction, its p-value, and the two-sided binomial p-value."""

    statistic: float
    p_value: float
    exact_p_value: float


def _rate(successes: float, trials: float) -> dict[Symbol, float]:
    size = rows.parameter(trials, "trials", 0)
    hits = rows.parameter(successes, "successes", 0, trials)
    if 0 < hits < 1 < size:
        raise ValueError(f"successes must be a count, not a rate, but is {successes}")
    return {formulas.RATE: hits / size if size else math.nan, formulas.ROWS: size}


def standard_error(successes: float, trials: float) -> float:
    """√(p(1 − p)/n) for the rate p = successes/trials."""
    return evaluate(formulas.STANDARD_ERROR, _rate(successes, trials))


def wilson_interval(successes: float, trials: float, confidence: float = 0.95) -> Interval:
    """Wilson's score interval for the rate successes/trials, without continuity correction."""
    z = -normal_quantile((1 - rows.parameter(confidence, "confidence", 0, 1, ends=False)) / 2)
    values = _rate(successes, trials) | {formulas.Z: z}
    center, margin = evaluate(formulas.WILSON_CENTRE, values), evaluate(formulas.WILSON_MARGIN, values)
    # At a rate of 0 or 1 the interval ends exactly there, which rounding would miss.
    rate = values[formulas.RATE]
    return Interval(0.0 if rate == 0 else center - margin, 1.0 if rate == 1 else center + margin)


@rows.quietly
def _fair_coin_tail(heads: int, tosses: int) -> float:
    """P(at most `heads`), for no more than half the tosses: the top term, and each lower one as a ratio to it."""
    log_top = math.lgamma(tosses + 1) - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1) - tosses * math.log(2)
    # Terms further down than 20 standard deviations cannot change a float.
    counts = np.arange(heads, max(heads - 10 * math.isqrt(tosses), 0), -1)
    return math.exp(log_top) * (1 + float(np.cumprod(counts / (tosses - counts + 1)).sum()))


def mcnemar(only_a: int, only_b: int) -> McNemar:
    """McNemar's test, from the numbers of rows that only model A and only model B get right."""
    only_a = rows.whole(only_a, "only_a", 0, MOST_DISAGREEMENTS)
    only_b = rows.whole(only_b, "only_b", 0, MOST_DISAGREEMENTS)
    statistic = evaluate(formulas.MCNEMAR, {formulas.ONLY_A: only_a, formulas.ONLY_B: only_b})
    exact = 1.0 if abs(only_a - only_b) <= 1 else 2 * _fair_coin_tail(min(only_a, only_b), only_a + only_b)
    return McNemar(statistic, math.erfc(math.sqrt(statistic / 2)), exact)
