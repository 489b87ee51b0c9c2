"""Both figures of every memo line. A variant shows only four lines, and only one of them with its false figure."""

from statistics import fmean

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from problems.families.choosing._memos import MEMOS
from problems.kit.evaluation import evaluate
from problems.kit.family import first_fit
from tests.problems.oracles import choosing


def detector_mistakes(facts):
    precision, recall = (facts["TP"] / (facts["TP"] + facts[error]) for error in ("FP", "FN"))
    return {
        "precision-is-recall": recall,
        "fpr-is-fdr": 1 - precision,
        "f1-plain-mean": fmean([precision, recall]),
        "baseline-is-half": 0.5,
        "precision-ignores-prevalence": precision,
        "chance-precision-is-half": 0.5,
    }


def forecast_mistakes(facts):
    truth, forecasts = map(np.array, facts["case"])
    errors = abs(truth - forecasts)
    return {
        "mae-is-bias": abs(truth.mean() - forecasts.mean()),
        "rmse-is-mae": errors.mean(),
        "wape-is-mape": (errors / truth).mean(),
        "mse-scales-linearly": 2 * (errors**2).mean(),
        "share-of-absolute": errors.max() / errors.sum(),
        "rmse-averaged": fmean([(errors**2).mean() ** 0.5, 0]),
    }


def search_mistakes(facts):
    hits = facts["hits"]
    ranks = [rank for rank, hit in enumerate(hits, 1) if hit]
    return {
        "precision-at-k-is-recall": sum(hits) / facts["relevant"],
        "recall-is-hit-rate": max(hits),
        "rr-averages-hits": fmean(1 / rank for rank in ranks),
        "ap-over-hits": fmean(fmean(hits[:rank]) for rank in ranks),
        "ceiling-is-one": 1,
        "dcg-reciprocal-discount": sum(1 / rank for rank in ranks),
    }


def score_mistakes(facts):
    labels, scores = map(np.array, facts["case"])
    return {
        "auc-from-labels": balanced_accuracy_score(labels, scores > 0.5),
        "auc-follows-scale": roc_auc_score(labels, scores) / 2,
        "auc-ignores-direction": roc_auc_score(labels, scores),
        "brier-not-squared": abs(labels - scores).mean(),
        "coin-log-loss-half": 0.5,
        "predicted-is-flagged": (scores > 0.5).sum(),
    }


ORACLES = {
    "detector": (choosing.detector_figures, detector_mistakes),
    "forecast": (choosing.forecast_figures, forecast_mistakes),
    "search": (choosing.search_figures, search_mistakes),
    "score": (choosing.score_figures, score_mistakes),
}


@pytest.mark.parametrize("write", MEMOS)
def test_a_true_figure_is_true_and_a_false_one_comes_from_the_mistake_that_it_names(write):
    for seed in range(4):
        memo, _ = first_fit("memo", seed, write)
        facts = {**{symbol.name: value for symbol, value in memo.given.items()}, **memo.data}
        truths, mistakes = (oracle(facts) for oracle in ORACLES[facts["memo"]])
        assert {key: evaluate(line.truth, memo.given) for key, line in memo.lines.items()} == pytest.approx(truths)
        assert {key: evaluate(line.mistake, memo.given) for key, line in memo.lines.items()} == pytest.approx(mistakes)
