"""Errors carried forward in the problems on labels, monitoring, structured outputs, language and choosing a metric."""

import pytest

from problems import catalog
from tests.problems.carried.following import assert_carries

CASES = {
    "Type I and Type II swapped": ("confusion-from-rows", 1, ("type-one", "2"), ("type-two", "3")),
    "the arithmetic mean beats the rival's 0.3": ("f1-harmonic", 1417, ("f1", "0.5"), ("rival", "original")),
    "F1 taken as the limit of MCC": ("derive-mcc-limit", 1417, ("in-rates", "2*P*R/(P + R)"), ("value", "6/11")),
    "a wrong limit, rewritten in rates": (
        "derive-mcc-limit",
        1417,
        ("limit", "limit = TP/(TP + FP)"),
        ("in-rates", "P"),
    ),
    "FN counted twice in F1, so a swap changes it": (
        "derive-f1-counts",
        2,
        ("in-counts", "2*TP/(2*TP + FP + 2*FN)"),
        ("changes", "down, same, down"),
    ),
    "false positives counted as correct": (
        "derive-accuracy-weights",
        1417,
        ("weights", "p*R + (1 - p)*(1 - S)"),
        ("balanced", "0.255"),
    ),
    "recall given the larger weight": (
        "derive-accuracy-weights",
        2893,
        ("weights", "(1 - p)*R + p*S"),
        ("winner", "retrained"),
    ),
    "macro recall taken as micro": ("rare-class-hidden", 1417, ("macro", "0.892"), ("ship", "b")),
    "300/620 as FPR looks like new negatives": ("drift-diagnosis", 1417, ("fpr", "0.484"), ("cause", "d")),
    "MAE chosen, and then computed": ("choose-a-metric", 1417, ("metric", "e"), ("value", "5.4")),
    "MAE chosen, and then used to pick a model": ("choose-a-metric", 1417, ("metric", "e"), ("winner", "a")),
    "average precision over the hits": ("find-the-false-line", 2893, ("false-line", "d"), ("correction", "0.367")),
    "four bigrams counted instead of three": ("bleu-rouge", 1417, ("bleu", "0.578"), ("rouge", "0.5")),
    "e raised to the bits": ("perplexity", 1417, ("per-token", "42.5"), ("per-word", "148.4")),
    "only the joined pairs in the Rand index": ("clustering-scores", 1417, ("rand", "4/21"), ("change", "up, up")),
}


@pytest.mark.parametrize(("name", "seed", "wrong", "follows"), CASES.values(), ids=CASES)
def test_an_error_is_charged_once(name, seed, wrong, follows):
    assert_carries(catalog.find(name).issue(seed).parts, wrong, follows)
