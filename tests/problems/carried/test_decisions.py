"""One error costs one part in the ranking, online and threshold problems."""

import pytest

from problems import catalog
from tests.problems.carried.following import assert_carries

CASES = [
    # With the costs swapped, the threshold is 1/17, so a message with p = 0.72 is discarded.
    ("threshold-from-costs", 3318, ("threshold", "1/17"), ("decision", "a")),
    # A fee on false positives alone gives 7/57 = 0.123, so p = 0.13 is reviewed.
    ("threshold-review-fee", 3318, ("threshold", "7/57"), ("decision", "a")),
    # F1 in place of F1/2: 2·550/1500.
    ("derive-f1-threshold", 1207, ("derivation", "q > 2*TP/D"), ("bar", "0.7333")),
    # A threshold of 47 leaves one false positive at $10 and one false negative at $30.
    ("cost-sweep", 1207, ("cut", "47"), ("lowest", "40")),
    # With the costs swapped, the low threshold costs $30,150, so the high one wins on both cost and F1.
    ("cost-at-two-thresholds", 3318, ("bill", "30150"), ("choice", "c")),
    # With the CTR as the propensity, 4%/0.05 = 80% beats 40%.
    ("position-bias", 1207, ("propensity", "0.05"), ("better", "b")),
    # One hit in the top 4 instead of two, out of 8 relevant.
    ("precision-recall-at-k", 1207, ("precision", "1/4"), ("recall", "1/8")),
]


@pytest.mark.parametrize(("name", "seed", "wrong", "follows"), CASES)
def test_an_answer_that_follows_from_an_error_is_accepted(name, seed, wrong, follows):
    assert_carries(catalog.find(name).issue(seed).parts, wrong, follows)
