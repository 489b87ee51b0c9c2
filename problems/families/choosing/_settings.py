"""Three kinds of model output, each with small random cases and the metrics that are read from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from problems import metrics
from problems.kit.blocks import Table, table
from problems.kit.draws import Draw, steps
from problems.kit.expressions import Symbol, substitute
from problems.kit.figures import capitalized, exact
from problems.metrics.formulas import ACCURACY, C_FN, C_FP, COST, F1, FPR, MCC, PRECISION, RECALL


@dataclass(frozen=True)
class Case:
    """Labels and scores, actual values and forecasts, or (with no output) the grades down a ranked list."""

    truth: Sequence[float]
    output: Sequence[float] = ()
    threshold: float = 0.5

    @property
    def counts(self) -> metrics.Confusion:
        return metrics.confusion_at(self.truth, self.output, self.threshold)

    @property
    def labels_by_score(self) -> list[float]:
        return [label for _, label in sorted(zip(self.output, self.truth, strict=True), reverse=True)]

    @property
    def facts(self) -> list[list[float]]:
        return [list(self.truth), list(self.output)]


@dataclass(frozen=True)
class Metric:
    """`meaning` completes "{name} is …"."""

    measure: Callable[[Case], float]
    meaning: str


@dataclass(frozen=True)
class Setting:
    """`truths` draws what happened, and `model` one model's case on it.

    `conventions` always apply, while each of the `terms` is explained only in a problem that uses it.
    """

    name: str
    conventions: Sequence[str]
    terms: Mapping[str, str]
    truths: Callable[[Draw, str], list[float]]
    model: Callable[[Draw, str, list[float]], Case]
    metrics: Mapping[str, Metric]

    def case(self, draw: Draw, label: str) -> Case:
        return self.model(draw, label, self.truths(draw, f"truth of {label}"))

    def conventions_for(self, *texts: str) -> list[str]:
        """The sentences that a reader of these texts needs."""
        used = [meaning for term, meaning in self.terms.items() if any(term in text for text in texts)]
        return [*self.conventions, *used]

    def measure(self, metric: str, case: Case) -> float:
        return self.metrics[metric].measure(case)

    def definition(self, metric: str) -> str:
        return f"{capitalized(metric)} is {self.metrics[metric].meaning}."

    def table(self, cases: Mapping[str, Case]) -> Table:
        """One row for each case, all on the same truth."""
        truth = next(iter(cases.values())).truth
        if self.name == "list":
            return table(["Rank", *range(1, len(truth) + 1)], *([name, *case.truth] for name, case in cases.items()))
        heading = "Label" if self.name == "scores" else "Actual"
        return table([heading, *truth], *([name, *case.output] for name, case in cases.items()))

    def alone(self, case: Case) -> Table:
        return self.table({{"scores": "Score", "forecasts": "Forecast", "list": "Grade"}[self.name]: case})


def _labels(draw: Draw, label: str) -> list[float]:
    positives = draw.pick(label, (3, 4, 5))
    return [1.0] * positives + [0.0] * (8 - positives)


def _scorer(draw: Draw, label: str, truth: list[float]) -> Case:
    """Distinct scores that lean the right way, none of them on a threshold. Some models run low, and some high."""
    values = [value for value in steps(0.05, 0.95, 0.05) if value not in (0.3, 0.5, 0.7)]
    pool = draw.pick(f"range of {label}", (values[:12], values, values[4:]))
    scores = sorted(draw.sample(label, pool, len(truth)))
    signal = [y + noise for y, noise in zip(truth, draw.normals(f"noise of {label}", len(truth)), strict=True)]
    return Case(truth, [scores[sorted(signal).index(value)] for value in signal])


def _forecaster(draw: Draw, label: str, truth: list[float]) -> Case:
    """Errors of middling size, or small ones and one bad overshoot."""
    if draw.flip(f"{label} has an outlier"):
        small = draw.picks(label, (-3, -2, -1, 1, 2, 3), len(truth) - 1)
        misses = draw.shuffled(f"order of {label}", [*small, draw.pick(f"outlier of {label}", (12, 15, 20))])
    else:
        misses = draw.picks(label, (-9, -8, -6, -5, -4, -2, 2, 4, 5, 6, 8, 10), len(truth))
    return Case(truth, [y + miss for y, miss in zip(truth, misses, strict=True)])


def _grades(draw: Draw, label: str) -> list[float]:
    relevant = draw.pick(f"count of {label}", (2, 3, 4))
    return draw.picks(label, (1.0, 2.0, 3.0), relevant) + [0.0] * (7 - relevant)


def _of_cells(formula: Symbol) -> Metric:
    return Metric(lambda case: case.counts.evaluate(formula), str(formula.definition))


def _of_rows(function: Callable[[Sequence[float], Sequence[float]], float], meaning: str) -> Metric:
    return Metric(lambda case: function(case.truth, case.output), meaning)


def _pinball(tau: float) -> Metric:
    meaning = (
        f"the mean of a penalty that is {exact(tau)} per unit when the forecast is too low, and {exact(1 - tau)} per "
        "unit when it is too high"
    )
    return _of_rows(lambda truth, output: metrics.pinball(truth, output, tau), meaning)


SCORES = Setting(
    "scores",
    ["Label 1 is positive, and a score of 0.5 or more is flagged."],
    {},
    _labels,
    _scorer,
    {
        "accuracy": _of_cells(ACCURACY),
        "precision": _of_cells(PRECISION),
        "recall": _of_cells(RECALL),
        "FPR": _of_cells(FPR),
        "F1": _of_cells(F1),
        "MCC": _of_cells(MCC),
        "ROC-AUC": _of_rows(
            metrics.roc_auc, "the fraction of positive-negative pairs in which the positive scores higher"
        ),
        "average precision": _of_rows(
            metrics.average_precision, "the mean of the precision at the rank of each positive"
        ),
        "the Brier score": _of_rows(metrics.brier, "the mean of (score − label)²"),
        "log loss": _of_rows(metrics.log_loss, "the mean of −ln(the probability given to the true class)"),
        "precision@3": Metric(
            lambda case: metrics.precision_at_k(case.labels_by_score, 3),
            "the fraction of the three highest-scoring examples that are positive",
        ),
        "the cost 5·FN + FP": Metric(
            lambda case: case.counts.evaluate(substitute(COST.definition or COST, {C_FN: 5, C_FP: 1})),
            "the total cost when a false negative costs 5 and a false positive costs 1",
        ),
    },
)
FORECASTS = Setting(
    "forecasts",
    [],
    {"residual": "A residual is the actual value minus the forecast."},
    lambda draw, label: sorted(draw.sample(label, (10.0, 20.0, 25.0, 40.0, 50.0, 80.0, 100.0), 5)),
    _forecaster,
    {
        "MAE": _of_rows(metrics.mae, "the mean absolute error"),
        "RMSE": _of_rows(metrics.rmse, "the square root of the mean squared error"),
        "MAPE": _of_rows(metrics.mape, "the mean of |error|/actual"),
        "WAPE": _of_rows(metrics.wape, "the total absolute error divided by the total of the actual values"),
        "R²": _of_rows(metrics.r2, "1 − (the model's squared error)/(the squared error of always predicting the mean)"),
        "the mean residual": _of_rows(metrics.mean_residual, "the mean of actual minus forecast"),
        "pinball loss at τ = 0.8": _pinball(0.8),
        "pinball loss at τ = 0.2": _pinball(0.2),
    },
)
LIST = Setting(
    "list",
    ["An item with a grade above 0 is relevant, and the list contains every relevant item."],
    {"DCG": "DCG is the sum of grade/log₂(rank + 1)."},
    _grades,
    lambda draw, label, truth: Case(draw.shuffled(label, truth)),
    {
        "precision@3": Metric(
            lambda case: metrics.precision_at_k(case.truth, 3), "the fraction of the top three items that are relevant"
        ),
        "recall@3": Metric(
            lambda case: metrics.recall_at_k(case.truth, 3),
            "the fraction of all relevant items that are in the top three",
        ),
        "recall@5": Metric(
            lambda case: metrics.recall_at_k(case.truth, 5),
            "the fraction of all relevant items that are in the top five",
        ),
        "reciprocal rank": Metric(
            lambda case: metrics.reciprocal_rank(case.truth), "1 divided by the rank of the first relevant item"
        ),
        "average precision": Metric(
            lambda case: metrics.ap_at_k(case.truth), "the mean of the precision at the rank of each relevant item"
        ),
        "DCG": Metric(lambda case: metrics.dcg(case.truth), "the sum of grade/log₂(rank + 1)"),
        "NDCG": Metric(
            lambda case: metrics.ndcg(case.truth),
            "DCG divided by the ideal DCG, which has the same grades in their best order",
        ),
    },
)
SETTINGS = (SCORES, FORECASTS, LIST)
