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
from problems.metrics.formulas import BALANCED_ACCURACY, F1, FDR, FN, FP, FPR, PRECISION, PREVALENCE, RECALL, TN, TP


@dataclass(frozen=True)
class MemoLine:
    """`text` has a `{}` for the figure, and `slip` says how the false figure comes about."""

    text: str
    truth: Operand
    mistake: Operand
    slip: str


@dataclass(frozen=True)
class Memo:
    """`lines` are by the permanent key of their slip."""

    statement: Sequence[Block]
    given: Values
    lines: Mapping[str, MemoLine]
    data: Mapping[str, object]


def _detector_memo(draw: Draw) -> Memo:
    story = detector(draw)
    given = draw({TP: (30, 60, 70, 80), FN: (10, 20, 40), FP: (50, 100, 120, 150), TN: (400, 600, 800)})
    lines = {
        "precision-is-recall": MemoLine(
            f"A flagged {story.item} is {story.positive} with probability {{}}.",
            PRECISION,
            RECALL,
            "gives recall, which divides by the positives and not by the flags",
        ),
        "fpr-is-fdr": MemoLine(
            f"The share of {story.negative} {story.items} that get flagged is {{}}.",
            FPR,
            FDR,
            "gives the share of flags that are wrong, which divides by the flags",
        ),
        "f1-plain-mean": MemoLine("F1 is {}.", F1, (PRECISION + RECALL) / 2, "takes a plain mean, and F1 is harmonic"),
        "baseline-is-half": MemoLine(
            "Flagging nothing would have an accuracy of {}.", 1 - PREVALENCE, 0.5, "assumes classes of equal size"
        ),
        "precision-ignores-prevalence": MemoLine(
            f"With twice as many {story.negative} {story.items} of the same kind, precision would be {{}}.",
            TP / (TP + 2 * FP),
            PRECISION,
            "keeps precision fixed, though the false alarms would double",
        ),
        "chance-precision-is-half": MemoLine(
            "Flagging on the toss of a coin would have a precision of about {}.",
            PREVALENCE,
            0.5,
            "gives the coin's recall; random flags are as pure as the data",
        ),
    }
    return Memo([story.opening, confusion_table(draw, story, given)], given, lines, {"memo": "detector"})


def _forecast_memo(draw: Draw) -> Memo:
    case = FORECASTS.case(draw, "case")
    truth, forecasts = case.truth, case.output
    mae, rmse, mse = (metric(truth, forecasts) for metric in (metrics.mae, metrics.rmse, metrics.mse))
    errors = [Constant(abs(y - forecast)) for y, forecast in zip(truth, forecasts, strict=True)]
    worst = max(errors, key=evaluate)
    absolute, squared = total(*errors), total(*(error**2 for error in errors))
    lines = {
        "mae-is-bias": MemoLine(
            "On average a forecast is {} units from the truth.",
            absolute / 5,
            abs(metrics.mean_residual(truth, forecasts)),
            "lets errors of opposite sign cancel",
        ),
        "rmse-is-mae": MemoLine(
            "RMSE is {}.", sqrt(squared / 5), mae, "takes the root before the mean, which gives MAE"
        ),
        "wape-is-mape": MemoLine(
            "The errors' sizes add up to {} of total demand.",
            absolute / sum(truth),
            metrics.mape(truth, forecasts),
            "gives MAPE, in which small rows count for more",
        ),
        "mse-scales-linearly": MemoLine(
            "Counted in half-units, so that every figure doubles, MSE would be {}.",
            4 * squared / 5,
            2 * mse,
            "doubles MSE, which is in squared units",
        ),
        "share-of-absolute": MemoLine(
            "The worst row makes up {} of the squared error.",
            worst**2 / squared,
            worst / absolute,
            "gives that row's share of the absolute error",
        ),
        "rmse-averaged": MemoLine(
            "With five more rows, all exact, RMSE would be {}.",
            sqrt(squared / 10),
            rmse / 2,
            "averages two RMSEs; it is the squared errors that pool",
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
        "precision-at-k-is-recall": MemoLine("Precision@5 is {}.", Constant(2) / 5, 2 / relevant, "gives recall@5"),
        "recall-is-hit-rate": MemoLine(
            "Recall@5 is {}.", Constant(2) / relevant, 1, "gives the hit rate, which one relevant result satisfies"
        ),
        "rr-averages-hits": MemoLine(
            "The reciprocal rank is {}.",
            1 / first,
            (1 / first + 1 / second) / 2,
            "averages over the hits; only the first counts",
        ),
        "ap-over-hits": MemoLine(
            "Average precision, taken over all the relevant pages, is {}.",
            precisions / relevant,
            precisions / 2,
            "divides by the hits, so the missed pages cost nothing",
        ),
        "ceiling-is-one": MemoLine(
            "A perfect ranker's recall@2 would be {}.",
            Constant(2) / relevant,
            1,
            "forgets that two slots cannot hold them all",
        ),
        "dcg-reciprocal-discount": MemoLine(
            "DCG, with a discount of 1/log₂(rank + 1), is {}.", dcg, 1 / first + 1 / second, "discounts by 1/rank"
        ),
    }
    statement: list[Block] = [
        f"A search engine returns five results for a query that has {relevant} relevant pages in all.",
        table(["Rank", *range(1, 6)], ["Relevant", *("yes" if hit else "no" for hit in hits)]),
    ]
    return Memo(statement, {}, lines, {"memo": "search", "hits": hits, "relevant": relevant})


def _score_memo(draw: Draw) -> Memo:
    labels, scores = (
        draw.shuffled("labels", [1, 1, 0, 0, 0]),
        sorted(draw.sample("scores", (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9), 5)),
    )
    auc = Constant(metrics.pair_counts(labels, scores).wins) / 6
    require(0.5 < evaluate(auc) < 1, "the model is perfect, or poor")
    gaps = [Constant(round(abs(y - score), 1)) for y, score in zip(labels, scores, strict=True)]
    counts = metrics.confusion_at(labels, scores, 0.5)
    lines = {
        "auc-from-labels": MemoLine(
            "ROC-AUC is {}.", auc, counts.evaluate(BALANCED_ACCURACY), "uses the flags at 0.5 in place of the scores"
        ),
        "auc-follows-scale": MemoLine(
            "With every score halved, ROC-AUC would be {}.", auc, auc / 2, "halves AUC, which reads only the order"
        ),
        "auc-ignores-direction": MemoLine(
            "With every score s replaced by 1 − s, ROC-AUC would be {}.",
            1 - auc,
            auc,
            "keeps AUC, though every pair is reversed",
        ),
        "brier-not-squared": MemoLine(
            "The Brier score, on its scale of 0 to 1, is {}.",
            total(*(gap**2 for gap in gaps)) / 5,
            total(*gaps) / 5,
            "leaves the gaps unsquared",
        ),
        "coin-log-loss-half": MemoLine(
            "Scoring every row 0.5 would give a log loss of {} nats.", -ln(0.5), 0.5, "gives the gap, not minus its log"
        ),
        "predicted-is-flagged": MemoLine(
            "Read as probabilities, the scores put the expected number of positives at {}.",
            total(*scores),
            counts.tp + counts.fp,
            "counts the scores above 0.5; an expected count is their sum",
        ),
    }
    statement: list[Block] = [
        "A classifier scores five rows, and label 1 is positive.",
        table(["Score", *scores], ["Label", *labels]),
    ]
    return Memo(statement, {}, lines, {"memo": "score", "case": [labels, scores]})


MEMOS = (_detector_memo, _forecast_memo, _search_memo, _score_memo)
