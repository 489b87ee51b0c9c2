"""Each line on the way to an unfamiliar loss's minimizer, against averages over a sample and finite differences."""

from itertools import product
from statistics import fmean

import pytest

from problems.families.minimizers._recipes import C, Recipe, Y, moments_of, route_of
from problems.kit.evaluation import evaluate

SAMPLE, STEP = [0.5, 1.25, 2, 7], 1e-4
RECIPES = [
    *(Recipe(shape, power) for shape, power in product(("squared", "poisson", "pearson"), (-2, -1, 0, 1))),
    *(Recipe("ratio", power, k) for power, k in product((-1, 0, 1), (1, 4))),
    *(Recipe("penalty", k=k) for k in (1, 3)),
]


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_each_line_follows_from_the_loss(recipe):
    route = route_of(recipe)

    def mean_loss(c):
        return fmean(evaluate(route.loss, {Y: y, C: c}) for y in SAMPLE)

    best = evaluate(route.best, moments_of(SAMPLE))
    for c in (0.7, best):
        below, here, above = map(mean_loss, (c - STEP, c, c + STEP))
        lines = [
            evaluate(line, {**moments_of(SAMPLE), C: c}) for line in (route.expected, route.slope, route.curvature)
        ]
        expected = [here, (above - below) / (2 * STEP), (above - 2 * here + below) / STEP**2]
        assert lines == pytest.approx(expected, rel=1e-4, abs=1e-4)
    assert mean_loss(best) < min(mean_loss(best * 0.999), mean_loss(best * 1.001))
