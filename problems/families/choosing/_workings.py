"""The working for one metric on one case: its definition, and only the figures that it needs."""

import numpy as np

from problems import metrics
from problems.families.choosing._settings import FORECASTS, SCORES, Case, Setting
from problems.kit.blocks import Block, table
from problems.kit.expressions import Symbol, define
from problems.kit.figures import listed, number

PINBALL_LEVELS = {"pinball loss at τ = 0.8": 0.8, "pinball loss at τ = 0.2": 0.2}
# For the left side of an equation, where the full name would not read well.
SHORT_NAMES = {
    "the Brier score": "Brier score",
    "the cost 5·FN + FP": "cost",
    **dict.fromkeys(PINBALL_LEVELS, "pinball loss"),
}


def named_value(metric: str, value: float) -> Symbol:
    return define(SHORT_NAMES.get(metric, metric), value)


def working(setting: Setting, metric: str, case: Case) -> list[Block]:
    if setting is SCORES:
        figures = _of_scores(metric, case)
    elif setting is FORECASTS:
        figures = _of_forecasts(metric, case)
    else:
        figures = _of_list(metric, case)
    return [setting.definition(metric), figures]


def _of_scores(metric: str, case: Case) -> Block:
    match metric:
        case "ROC-AUC":
            wins = metrics.pair_counts(case.truth, case.output).wins
            pairs = sum(case.truth) * (len(case.truth) - sum(case.truth))
            return f"Here the positive scores higher in {number(wins)} of the {number(pairs)} pairs."
        case "precision@3":
            return f"The three highest-scoring examples have the labels {listed(case.labels_by_score[:3])}."
        case "the Brier score":
            squares = np.subtract(case.output, case.truth) ** 2
            return f"Here the squared errors are {listed(map(number, squares))}."
    return table(["TP", "FP", "FN", "TN"], [*case.counts])


def _of_forecasts(metric: str, case: Case) -> Block:
    residuals = np.subtract(case.truth, case.output)
    if tau := PINBALL_LEVELS.get(metric):
        heading, terms = "Penalty", np.maximum(tau * residuals, (tau - 1) * residuals)
    elif metric == "RMSE":
        heading, terms = "Squared error", residuals**2
    elif metric == "MAPE":
        heading, terms = "|Error|/actual", abs(residuals) / case.truth
    else:
        heading, terms = "Absolute error", abs(residuals)
    return table(["Actual", *case.truth], ["Actual − forecast", *residuals], [heading, *terms])


def _of_list(metric: str, case: Case) -> Block:
    ranks = [rank for rank, grade in enumerate(case.truth, 1) if grade]
    match metric:
        case "NDCG":
            orders = {"DCG terms": case.truth, "Ideal DCG terms": sorted(case.truth, reverse=True)}
            rows = (
                [name, *(number(term, 3) for term in metrics.dcg_terms(grades)), metrics.dcg(grades)]
                for name, grades in orders.items()
            )
            return table(["Rank", *range(1, len(case.truth) + 1), "Total"], *rows)
        case "average precision":
            precisions = (found / rank for found, rank in enumerate(ranks, 1))
            return table(["Rank of a relevant item", *ranks], ["Precision at that rank", *precisions])
    return f"The {len(ranks)} relevant items are at ranks {listed(ranks)}."
