"""The K×K confusion matrix, and a two-class formula averaged over its classes."""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Expr, Symbol, expand, symbols_in
from problems.metrics import formulas, rows
from problems.metrics.rows import Array, Floats, Weights

Average: TypeAlias = Literal["micro", "macro", "weighted"]

# A dense matrix of more classes takes gigabytes, and such labels are nearly always row ids or counts.
MOST_CLASSES = 10_000


def read_classes(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights) -> tuple[Array, Array, Floats | None]:
    (truth, predicted), weight = rows.aligned(sample_weight, y_true=y_true, y_pred=y_pred)
    truth, predicted = rows.classes(truth, "y_true"), rows.classes(predicted, "y_pred")
    if (truth.dtype.kind == "U") != (predicted.dtype.kind == "U"):
        raise ValueError("one of y_true and y_pred holds text and the other numbers")
    return truth, predicted, weight


def numbered(labels: Array) -> tuple[Array, Array]:
    """The distinct labels, sorted, and the position of each row's label among them."""
    # Small whole numbers can be counted in a table, ten times faster than they can be sorted.
    if labels.dtype.kind in "biu" and labels.min() >= 0 and labels.max() < MOST_CLASSES:
        labels = labels.astype(np.intp, copy=False)
        present = np.bincount(labels) > 0
        return np.flatnonzero(present), (np.cumsum(present) - 1)[labels]
    known = np.unique(labels)
    return known, np.searchsorted(known, labels)


def _named(labels: ArrayLike | None, truth: Array) -> Array:
    if labels is None:
        return truth[:0]
    named = rows.classes(rows.column(labels, "labels"), "labels")
    if (named.dtype.kind == "U") != (truth.dtype.kind == "U") or len(np.unique(named)) < len(named):
        raise ValueError("labels must name each class once, in the type that y_true uses")
    return named


def _tabulate(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights, labels: ArrayLike | None
) -> tuple[Array, Array]:
    """The matrix of every class seen or named, and the positions in it of those to report."""
    truth, predicted, weight = read_classes(y_true, y_pred, sample_weight)
    # Checked again, as signed and unsigned integers together become floats.
    every_label = rows.classes(np.concatenate([truth, predicted, _named(labels, truth)]), "y_true with y_pred")
    known, places = numbered(every_label)
    size = len(known)
    if size > MOST_CLASSES:
        raise ValueError(f"there are {size:,} classes, and the limit is {MOST_CLASSES:,}")
    row, column, named = np.split(places, [len(truth), 2 * len(truth)])
    matrix = np.bincount(row * size + column, weight, size * size).reshape(size, size)
    return matrix, np.arange(size) if labels is None else named


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None, *, labels: ArrayLike | None = None
) -> Array:
    """Counts with the truth on rows and the prediction on columns, in sorted order or that of `labels`."""
    matrix, named = _tabulate(y_true, y_pred, sample_weight, labels)
    return matrix.take(named, axis=0).take(named, axis=1)


def _one_against_rest(matrix: ArrayLike) -> dict[Symbol, Floats]:
    counts = rows.non_negative(rows.table(matrix, "matrix"), "matrix")
    if counts.shape[0] != counts.shape[1]:
        raise ValueError(f"matrix must be square, but has shape {counts.shape}")
    hits, actual, flagged = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    others = actual.sum() - actual
    alarms = flagged - hits
    return {formulas.TP: hits, formulas.FP: alarms, formulas.FN: actual - hits, formulas.TN: others - alarms}


def _in_cells(formula: Expr) -> Expr:
    cells = {formulas.TP, formulas.FP, formulas.FN, formulas.TN}
    if not isinstance(formula, Expr) or not set(symbols_in(expand(formula))) <= cells:
        raise ValueError(f"formula must be in TP, FP, FN and TN alone, as formulas.F1 is, but is {formula}")
    return formula


def per_class(matrix: ArrayLike, formula: Expr) -> Floats:
    """A formula in TP, FP, FN and TN, such as `formulas.F1`, for each class against the rest."""
    return evaluate_each(_in_cells(formula), _one_against_rest(matrix))


def _average(cells: dict[Symbol, Floats], formula: Expr, average: Average) -> float:
    if rows.option(average, "average", get_args(Average)) == "micro":
        return evaluate(formula, {cell: counts.sum() for cell, counts in cells.items()})
    support = cells[formulas.TP] + cells[formulas.FN]
    if average == "weighted" and not support.any():
        return np.nan
    return rows.mean(evaluate_each(formula, cells), support if average == "weighted" else None)


def class_average(matrix: ArrayLike, formula: Expr, average: Average) -> float:
    """A formula on the pooled cells (micro), or its mean over classes: plain (macro) or by support (weighted)."""
    return _average(_one_against_rest(matrix), _in_cells(formula), average)


def average_of_rows(
    formula: Expr,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: Weights,
    average: Average,
    labels: ArrayLike | None,
) -> float:
    # A class left out of `labels` gets no vote, but still causes false negatives and false positives in the others.
    matrix, named = _tabulate(y_true, y_pred, sample_weight, labels)
    if labels is None:
        # A class seen only in rows of zero weight is not there.
        named = np.flatnonzero(matrix.any(axis=0) | matrix.any(axis=1))
    return _average({cell: counts[named] for cell, counts in _one_against_rest(matrix).items()}, formula, average)


def cohen_kappa(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: Weights = None) -> float:
    """Agreement between two raters beyond what their own label rates would give by chance."""
    matrix, _ = _tabulate(y_true, y_pred, sample_weight, None)
    shares = matrix / matrix.sum()
    chance = (shares.sum(axis=0) * shares.sum(axis=1)).sum()
    return evaluate(formulas.KAPPA, {formulas.OBSERVED_AGREEMENT: shares.trace(), formulas.CHANCE_AGREEMENT: chance})
