"""Errors carried forward in the problems on probabilities, ROC and precision-recall curves, and uncertainty."""

import pytest

from problems import catalog
from tests.problems.carried.following import assert_carries

CASES = {
    "3/10 in place of 3/8 in AP": ("average-precision", 1417, ("precision", "0.3"), ("ap", "0.6")),
    "the sample's precision in AP": ("pr-downsampling", 1417, ("precision", "50/58"), ("ap", "0.478")),
    "standard deviations added, so z = 22.5/21": ("binormal-auc", 1417, ("spread", "21"), ("auc", "0.858")),
    "ROC-AUC chosen, and then used to pick a model": ("roc-or-pr", 1417, ("metric", "a"), ("model", "b")),
    "the rank sum taken from the top": ("derive-auc-ranks", 1417, ("rank-sum", "10.5"), ("auc", "0.375")),
    "ranks from 0 in the formula": (
        "derive-auc-ranks",
        1417,
        ("derivation", "AUC = (R - P*(P-1)/2)/(P*N)"),
        ("auc", "0.875"),
    ),
    "the weight on the wrong class": (
        "derive-log-loss-proper",
        1417,
        ("best-report", "q = w*p/(w*p + 1 - p)"),
        ("truth", "0.8/2.6"),
    ),
    "1 − NE makes the other placement win": ("normalized-entropy", 2963, ("ne", "0.101"), ("better", "b")),
    "an unsquared χ² is not significant": ("compare-two-models", 3511, ("statistic", "20/60"), ("verdict", "b")),
}


@pytest.mark.parametrize(("name", "seed", "wrong", "follows"), CASES.values(), ids=CASES)
def test_an_error_is_charged_once(name, seed, wrong, follows):
    assert_carries(catalog.find(name).issue(seed).parts, wrong, follows)
