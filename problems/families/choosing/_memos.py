"""Evaluation memos. Each line has one wording and two figures: the true one, and one that a common slip gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from problems import metrics
from problems.common.detectors import confusion_table, detector
from problems.families.choosing._settings import FORECASTS
from problems.kit.blocks import Block, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Operand, Values, ln, log2, sqrt, total
from problems.kit.figures import exact
from problems.metrics.formulas import BALANCED_ACCURACY, F1, FDR, FN, FP, FPR, PRECISION, PREVALENCE, RECALL, TN, TP


@dataclass(frozen=True)
class MemoLine:
    """`text` has a `{}` for the figure, and `slip` completes "The memo …" with how the false figure comes about.

    `basis` says where the numbers in `truth` come from, if the table does not show them.
    """

    text: str
    truth: Operand
    mistake: Operand
    slip: str
    basis: Sequence[str] = ()


@dataclass(frozen=True)
class Memo:
    """`lines` are by the permanent key of their slip. Any one of the `linked` lines gives away the others' figures."""

    statement: Sequence[Block]
    given: Values
    lines: Mapping[str, MemoLine]
    data: Mapping[str, object]
    linked: Sequence[str] = ()


def _detector_memo(draw: Draw) -> Memo:
    story = detector(draw)
    given = draw({TP: (30, 60, 70, 80), FN: (10, 20, 40), FP: (50, 100, 120, 150), TN: (400, 600, 800)})
    lines = {
        "precision-is-recall": MemoLine(
            f"The fraction of flagged {story.items} that are {story.positive} is {{}}.",
            PRECISION,
            RECALL,
            "gives recall instead of precision, dividing by actual positives instead of predicted positives",
        ),
        "fpr-is-fdr": MemoLine(
            f"The fraction of {story.negative} {story.items} that get flagged is {{}}.",
            FPR,
            FDR,
            "gives the false discovery rate, FP/(TP + FP), instead of the false positive rate",
        ),
        "f1-plain-mean": MemoLine(
            "F1 is {}.",
            F1,
            (PRECISION + RECALL) / 2,
            "takes the arithmetic mean of precision and recall, but F1 is their harmonic mean",
        ),
        "baseline-is-half": MemoLine(
            "Flagging nothing would have an accuracy of {}.",
            1 - PREVALENCE,
            0.5,
            "assumes that the baseline accuracy is 0.5, which requires classes of equal size",
        ),
        "precision-ignores-prevalence": MemoLine(
            f"With twice as many {story.negative} {story.items} and the same false positive rate, precision would be "
            f"{{}}.",
            TP / (TP + 2 * FP),
            PRECISION,
            "keeps precision the same, although twice as many negatives produce twice as many false positives",
        ),
        "chance-precision-is-half": MemoLine(
            "Flagging by a fair coin flip would have a precision of about {}.",
            PREVALENCE,
            0.5,
            "gives the recall of a coin flip instead of its precision, which depends on the class balance",
        ),
    }
    statement: list[Block] = [f"{story.opening} These are its test results.", confusion_table(draw, story, given)]
    return Memo(statement, given, lines, {"memo": "detector"})


def _forecast_memo(draw: Draw) -> Memo:
    case = FORECASTS.case(draw, "case")
    truth, forecasts = case.truth, case.output
    mae, rmse, mse = (metric(truth, forecasts) for metric in (metrics.mae, metrics.rmse, metrics.mse))
    errors = [Constant(abs(y - forecast)) for y, forecast in zip(truth, forecasts, strict=True)]
    worst = max(errors, key=evaluate)
    absolute, squared = total(*errors), total(*(error**2 for error in errors))
    lines = {
        "mae-is-bias": MemoLine(
            "On average, a forecast is {} units away from the actual value.",
            absolute / 5,
            abs(metrics.mean_residual(truth, forecasts)),
            "lets positive and negative errors cancel, which measures bias instead of MAE",
        ),
        "rmse-is-mae": MemoLine(
            "RMSE is {}.",
            sqrt(squared / 5),
            mae,
            "takes the square root before the mean, which gives MAE instead of RMSE",
        ),
        "wape-is-mape": MemoLine(
            "The total absolute error divided by the total actual demand is {}.",
            absolute / sum(truth),
            metrics.mape(truth, forecasts),
            "gives MAPE, the mean of the percentage errors, instead of WAPE, which divides one total by the other",
        ),
        "mse-scales-linearly": MemoLine(
            "If every actual value and forecast were doubled, MSE would be {}.",
            4 * squared / 5,
            2 * mse,
            "doubles MSE when the errors double, but MSE is in squared units",
        ),
        "share-of-absolute": MemoLine(
            "The largest error's share of the total squared error is {}.",
            worst**2 / squared,
            worst / absolute,
            "gives the largest error's share of the absolute error instead of the squared error",
        ),
        "rmse-averaged": MemoLine(
            "With five more products, all forecast perfectly, RMSE would be {}.",
            sqrt(squared / 10),
            rmse / 2,
            "averages the RMSEs of two groups instead of pooling their squared errors",
        ),
    }
    statement: list[Block] = ["A model forecasts demand for five products.", FORECASTS.alone(case)]
    return Memo(statement, {}, lines, {"memo": "forecast", "case": case.facts})


def _search_memo(draw: Draw) -> Memo:
    ranks, relevant = sorted(draw.sample("ranks", range(1, 6), 2)), draw.pick("relevant", (3, 4, 6, 8))
    first, second = map(Constant, ranks)
    hits = [int(rank in ranks) for rank in range(1, 6)]
    precisions, dcg = 1 / first + 2 / second, 1 / log2(first + 1) + 1 / log2(second + 1)
    lines = {
        "precision-at-k-is-recall": MemoLine(
            "Precision@5 is {}.",
            Constant(2) / 5,
            2 / relevant,
            "gives recall@5 instead of precision@5, dividing by the number of relevant pages",
        ),
        "recall-is-hit-rate": MemoLine(
            "Recall@5 is {}.",
            Constant(2) / relevant,
            1,
            "gives the hit rate instead of recall@5, so one relevant result earns full credit",
        ),
        "rr-averages-hits": MemoLine(
            "The reciprocal rank is {}.",
            1 / first,
            (1 / first + 1 / second) / 2,
            "averages 1/rank over all relevant results, but reciprocal rank uses only the first",
        ),
        "ap-over-hits": MemoLine(
            "Average precision, taken over all the relevant pages, is {}.",
            precisions / relevant,
            precisions / 2,
            "divides by the relevant pages retrieved, but average precision divides by all relevant pages",
        ),
        "ceiling-is-one": MemoLine(
            "A perfect ranker's recall@2 would be {}.",
            Constant(2) / relevant,
            1,
            "assumes that recall@2 can reach 1, but two results cannot include all the relevant pages",
        ),
        "dcg-reciprocal-discount": MemoLine(
            "DCG, with a gain of 1 per relevant page and a discount of 1/log₂(rank + 1), is {}.",
            dcg,
            1 / first + 1 / second,
            "uses a discount of 1/rank in DCG instead of 1/log₂(rank + 1)",
        ),
    }
    statement: list[Block] = [
        f"A search engine returns five results for a query that has {relevant} relevant pages in total.",
        table(["Rank", *range(1, 6)], ["Relevant", *("yes" if hit else "no" for hit in hits)]),
    ]
    return Memo(statement, {}, lines, {"memo": "search", "hits": hits, "relevant": relevant})


def _score_memo(draw: Draw) -> Memo:
    labels, scores = (
        draw.shuffled("labels", [1, 1, 0, 0, 0]),
        sorted(draw.sample("scores", (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9), 5)),
    )
    wins = metrics.pair_counts(labels, scores).wins
    auc = Constant(wins) / 6
    pairs = [f"With the original scores, {exact(wins)} of the 6 positive-negative pairs are ordered correctly."]
    require(0.5 < evaluate(auc) < 1, "the model is perfect, or poor")
    gaps = [Constant(round(abs(y - score), 1)) for y, score in zip(labels, scores, strict=True)]
    counts = metrics.confusion_at(labels, scores, 0.5)
    lines = {
        "auc-from-labels": MemoLine(
            "ROC-AUC is {}.",
            auc,
            counts.evaluate(BALANCED_ACCURACY),
            "computes ROC-AUC from predictions thresholded at 0.5 instead of from the scores",
            pairs,
        ),
        "auc-follows-scale": MemoLine(
            "With every score halved, ROC-AUC would be {}.",
            auc,
            auc / 2,
            "halves ROC-AUC along with the scores, but ROC-AUC depends only on their order",
            pairs,
        ),
        "auc-ignores-direction": MemoLine(
            "With every score s replaced by 1 − s, ROC-AUC would be {}.",
            1 - auc,
            auc,
            "keeps ROC-AUC the same, although reversing the scores reverses every positive-negative pair",
            pairs,
        ),
        "brier-not-squared": MemoLine(
            "The Brier score, on its scale of 0 to 1, is {}.",
            total(*(gap**2 for gap in gaps)) / 5,
            total(*gaps) / 5,
            "averages the absolute errors, but the Brier score averages the squared errors",
        ),
        "coin-log-loss-half": MemoLine(
            "Predicting 0.5 for every example would give a log loss of {} nats.",
            -ln(0.5),
            0.5,
            "gives the predicted probability as the log loss instead of taking its negative logarithm",
        ),
        "predicted-is-flagged": MemoLine(
            "If the scores are probabilities, the expected number of positives is {}.",
            total(*scores),
            counts.tp + counts.fp,
            "counts the scores above 0.5, but the expected number of positives is the sum of the probabilities",
        ),
    }
    statement: list[Block] = [
        "A classifier scores five examples. Label 1 is the positive class.",
        table(["Score", *scores], ["Label", *labels]),
    ]
    linked = ("auc-from-labels", "auc-follows-scale", "auc-ignores-direction")
    return Memo(statement, {}, lines, {"memo": "score", "case": [labels, scores]}, linked)


MEMOS = (_detector_memo, _forecast_memo, _search_memo, _score_memo)
