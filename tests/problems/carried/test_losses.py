"""Errors carried forward in the problems on regression, percentage errors, minimizers and losses."""

import pytest

from problems import catalog
from tests.problems.carried.following import assert_carries

CASES = {
    "the degrees of freedom inverted": ("adjusted-r2", 1207, ("adjusted", "0.7375"), ("verdict", "b")),
    "SSE taken as MSE, against the rival's 22": ("mse-mae-disagree", 2519, ("mse", "74"), ("ship", "a")),
    "the outlier's share squared": ("outlier-share", 1207, ("squared-share", "0.3265"), ("fix", "b")),
    "a wrong residual goes into MAE": ("regression-errors", 1207, ("residual", "-6"), ("mae", "4")),
    "the mean taken as MAPE's best level": ("mape-underforecast", 2519, ("stock", "74"), ("change", "down, up, down")),
    "the sum taken as SMAPE": ("mape-wape-smape", 1207, ("smape", "0.772"), ("switch", "up, down, down")),
    "the two costs swapped": ("quantile-from-costs", 1207, ("tau", "0.3"), ("level", "80")),
    "the live mean for the test set": ("minimizer-assumptions", 2519, ("test-minimizer", "22.2"), ("winner", "d")),
    "the model's entropy taken as its loss": ("entropy-and-kl", 1207, ("cross-entropy", "2"), ("goal", "a")),
    "the sum taken as MAE, against the rival's 4.8": ("mse-mae-disagree", 1005, ("mae", "19"), ("ship", "c")),
    "τ and 1 − τ swapped": ("derive-pinball-quantile", 1207, ("best-constant", "F(c) = 1 - τ"), ("sample", "9")),
    "MAE left unsquared": ("derive-rmse-bound", 1207, ("variance", "variance = MSE - MAE"), ("rmse", "8.888")),
    "the noise left out": ("derive-bias-variance", 1207, ("split", "(f - m)^2 + v"), ("mse", "6")),
    "MAE chosen, and so the median": ("derive-likelihood-loss", 1207, ("metric", "c"), ("fit", "15")),
    "one gradient's sign reversed": ("derive-logit-gradient", 1207, ("log-loss", "dL/dz = y - p"), ("ratio", "-25.51")),
}


@pytest.mark.parametrize(("name", "seed", "wrong", "follows"), CASES.values(), ids=CASES)
def test_an_error_is_charged_once(name, seed, wrong, follows):
    assert_carries(catalog.find(name).issue(seed).parts, wrong, follows)
