"""An argument of the wrong shape or type is refused, where it could have been read as something else."""

import math
from collections import UserDict

import numpy as np
import pytest

from problems import metrics

REFERENCE = "the quick brown fox jumps over the lazy dog today"
BOTH_CLASSES = [[0.8, 0.2], [0.3, 0.7]]
TEXT_METRICS = [metrics.bleu, metrics.ngram_precision, metrics.brevity_penalty]


class Frame:
    """Like a pandas frame, it iterates over its column names."""

    columns = ("first reference", "second reference")

    def __iter__(self):
        return iter(self.columns)

    def __len__(self):
        return 1

    def __contains__(self, name):
        return name in self.columns


@pytest.mark.parametrize("metric", TEXT_METRICS)
@pytest.mark.parametrize(
    ("references", "cause"),
    [
        ([REFERENCE, ""], "at least one word"),
        ([" \n", REFERENCE], "at least one word"),
        ("", "at least one word"),
        (REFERENCE.split(), "tokens of one text"),
        (tuple(REFERENCE.split()), "tokens of one text"),
        (np.array(REFERENCE.split()), "tokens of one text"),
        ([REFERENCE.split()], "one string"),
        ({"the source": REFERENCE}, "a string, or a list"),
        (Frame(), "a string, or a list"),
        (np.array(REFERENCE), "a string, or a list"),
    ],
)
def test_references(metric, references, cause):
    with pytest.raises(ValueError, match=cause):
        metric(references, "the quick brown fox")


def test_a_short_candidate_is_penalized():
    assert metrics.bleu([REFERENCE], "the quick brown fox") == pytest.approx(math.exp(1 - 10 / 4))


def test_one_word_references_are_still_possible():
    assert metrics.bleu(["yes", "yeah"], "yeah", max_n=1) == 1
    assert metrics.ngram_precision({"yes", "yeah"}, "yes sir") == 0.5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: metrics.mse(UserDict({0: 5, 1: 7}), [5, 7]), "but is a UserDict"),
        (lambda: metrics.mse(bytearray(b"12"), [1, 2]), "but is a bytearray"),
        (lambda: metrics.mrr({(7, 1): [0, 1]}), "pass its values"),
        (lambda: metrics.accuracy([b"cat", math.nan], [b"cat", b"dog"]), "text in every row"),
        (lambda: metrics.iou(1, 1), "a single int"),
        (lambda: metrics.softmax([[1.0], [2.0], [3.0]]), "last axis"),
        (lambda: metrics.prior_shift(BOTH_CLASSES, 0.5, 0.1), "a column for each class"),
        (lambda: metrics.Platt(2, -1)(BOTH_CLASSES), "a column for each class"),
        (lambda: metrics.fit_isotonic([0, 1], [0.2, 0.7])(BOTH_CLASSES), "a column for each class"),
        (lambda: metrics.temperature_scale([[0.7, 0.2, 0.1]], 2), "a column for each class"),
        (lambda: metrics.ndcg([0, 1], True), "k must be a finite number"),
        (lambda: metrics.ece([0, 1], [0.2, 0.7], np.True_), "bins must be a finite number"),
        (lambda: metrics.ks([1, 0], [0.2, 0.7], signed="no"), "True or False"),
        (lambda: metrics.partial_auc([0, 1], [0.2, 0.7], 0.5, standardized="false"), "True or False"),
    ],
)
def test_refusal(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_maps_still_take_any_other_table():
    assert metrics.prior_shift([[0.5, 0.5], [0.5, 0.2]], 0.5, 0.2)[0] == pytest.approx([0.2, 0.2])
    assert metrics.temperature_scale(BOTH_CLASSES, 2) == pytest.approx(metrics.softmax(np.log(BOTH_CLASSES), 2))
