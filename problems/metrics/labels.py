"""Metrics of predicted labels. Unless a function says otherwise there are two classes, and 1 is the positive one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Symbol, expand, substitute
from problems.metrics import formulas, rows
from problems.metrics.multiclass import Average, average_of_rows, read_classes
from problems.metrics.rows import Flags, Floats, Weights


class Confusion(NamedTuple):
    """The four cells: whole numbers, or sums of weights."""

    tp: float
    fp: float
    fn: float
    tn: float

    @property
    def cells(self) -> dict[Symbol, float]:
        """The counts under the symbols that the formulas use."""
        return {formulas.TP: self.tp, formulas.FP: self.fp, formulas.FN: self.fn, formulas.TN: self.tn}

    def evaluate(self, formula: Expr) -> float:
        """A formula in TP, FP, FN and TN, such as `formulas.MCC`, on these counts."""
        return evaluate(formula, {cell: rows.parameter(count, cell.name, 0) for cell, count in self.cells.items()})


def count_cells(truth: Flags, flagged: Flags, weight: Floats | None) -> Confusion:
    # Each cell is counted, as differences of weighted sums would leave rounding dust in an empty one.
    cells = truth & flagged, truth < flagged, truth > flagged, ~(truth | flagged)
    return Confusion(*(rows.count(cell, weight) for cell in cells))


def confusion(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> Confusion:
    """TP, FP, FN and TN."""
    (truth, flagged), weight = rows.aligned(sample_weight, y_true=y_true, y_pred=y_pred)
    return count_cells(rows.binary(truth, "y_true"), rows.binary(flagged, "y_pred"), weight)


@rows.quietly
def confusion_at(y_true: ArrayLike, y_score: ArrayLike, threshold: float, sample_weight: Weights = None) -> Confusion:
    """The cells when scores at or above the threshold are flagged. An infinite threshold flags nothing."""
    if np.ndim(threshold) or threshold not in (float("inf"), float("-inf")):
        threshold = rows.parameter(threshold, "threshold")
    (truth, scores), weight = rows.aligned(sample_weight, y_true=y_true, y_score=y_score)
    return count_cells(rows.binary(truth, "y_true"), rows.finite(scores, "y_score") >= threshold, weight)


def _binary_or_averaged(
    formula: Expr,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: Weights,
    average: Average | None,
    labels: ArrayLike | None,
) -> float:
    if average is not None:
        return average_of_rows(formula, y_true, y_pred, sample_weight, average, labels)
    if labels is not None:
        raise ValueError("labels chooses the classes of an average, but no average is given")
    truth, flagged, weight = read_classes(y_true, y_pred, sample_weight)
    try:
        return confusion(truth, flagged, weight).evaluate(formula)
    except ValueError as error:
        # The rows have passed as classes, so the only fault left is that they are not 0 and 1.
        raise ValueError(f"{error}. To score every class, give an average") from None


def accuracy(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The share of rows labeled correctly, for any number of classes."""
    truth, predicted, weight = read_classes(y_true, y_pred, sample_weight)
    return rows.share(truth == predicted, weight)


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: Weights = None,
    *,
    average: Average | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The share of flags that are right. With `average`, for any number of classes."""
    return _binary_or_averaged(formulas.PRECISION, y_true, y_pred, sample_weight, average, labels)


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: Weights = None,
    *,
    average: Average | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The share of positives that are flagged. With `average`, for any number of classes."""
    return _binary_or_averaged(formulas.RECALL, y_true, y_pred, sample_weight, average, labels)


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: Weights = None,
    *,
    average: Average | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The harmonic mean of precision and recall. With `average`, for any number of classes."""
    return _binary_or_averaged(formulas.F1, y_true, y_pred, sample_weight, average, labels)


def f_beta(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    beta: float,
    sample_weight: Weights = None,
    *,
    average: Average | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """F1 with a false negative counted as β² false positives. With `average`, for any number of classes."""
    formula = substitute(expand(formulas.F_BETA), {formulas.BETA: rows.parameter(beta, "beta", 0)})
    return _binary_or_averaged(formula, y_true, y_pred, sample_weight, average, labels)


def specificity(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The share of negatives left unflagged."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.SPECIFICITY)


def fpr(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The share of negatives that are flagged."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.FPR)


def fnr(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The share of positives that are missed."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.FNR)


def npv(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The share of unflagged rows that are negative."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.NPV)


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """The mean of recall and specificity."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.BALANCED_ACCURACY)


def mcc(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """Matthews correlation coefficient. Undefined if the truth or the prediction is all one class."""
    return confusion(y_true, y_pred, sample_weight).evaluate(formulas.MCC)


def precision_from_rates(tpr: float, fpr: float, prevalence: float) -> float:
    """The precision of an ROC point at a given prevalence."""
    rates = {
        formulas.GIVEN_TPR: rows.parameter(tpr, "tpr", 0, 1),
        formulas.GIVEN_FPR: rows.parameter(fpr, "fpr", 0, 1),
        formulas.GIVEN_PREVALENCE: rows.parameter(prevalence, "prevalence", 0, 1),
    }
    return evaluate(formulas.PRECISION_FROM_RATES, rates)
