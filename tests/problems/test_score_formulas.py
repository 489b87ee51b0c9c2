"""Formulas in the problems on scores that no key, and so no oracle, depends on."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score

from problems.families.pr.average_precision import _random_ap
from problems.families.probability._forecasts import Groups
from problems.families.probability.reliability_ece import _ece_from_noise
from problems.families.roc.build_a_ranking import _informative_at_chance, _values


@pytest.mark.parametrize("center", [0.3, 0.4, 0.5, 0.6, 0.7])
@pytest.mark.parametrize("offset", [-0.2, -0.1, 0.1, 0.2])
def test_scores_equally_far_from_the_center_tie(center, offset):
    _, by_distance = _informative_at_chance(center).conditions
    scores = (round(center + step, 2) for step in (offset, 0.25, -offset, 0, 0.05))
    assert by_distance.measured(_values(*scores)) == pytest.approx(5.5 / 6)


def test_the_ap_of_a_random_order_is_the_mean_over_all_orders():
    places = np.arange(7)
    every = [average_precision_score(np.isin(places, hits), -places) for hits in combinations(places, 3)]
    assert _random_ap(3, 7) == pytest.approx(np.mean(every))


def test_the_ece_of_a_calibrated_model_is_binomial_noise():
    groups = Groups([0.2, 0.7], [100, 300], [20, 210])
    low = stats.binom(10, 0.2).expect(lambda hits: abs(hits / 10 - 0.2))
    high = stats.binom(30, 0.7).expect(lambda hits: abs(hits / 30 - 0.7))
    assert _ece_from_noise(groups, 40) == pytest.approx(0.25 * low + 0.75 * high)
