"""The day's comments, as several stages read them."""

from collections.abc import Sequence

from problems import metrics
from problems.kit.blocks import Table, table
from problems.kit.expressions import Expr, Operand, Symbol, define, total
from problems.metrics.formulas import RECALL

COMMENTS = 10_000
CLASSES = ("harmless", "spam", "threat")
Matrix = Sequence[Sequence[int]]


def accuracy_of(matrix: Matrix) -> float:
    return metrics.class_average(matrix, RECALL, "micro")


def macro_average(matrix: Matrix, formula: Symbol, on_threats: Expr) -> Symbol:
    """`on_threats` is the threat class's score in terms of earlier results."""
    scores: list[Operand] = [*metrics.per_class(matrix, formula).tolist()[:2], on_threats]
    terms = [define(f"{formula.name}_{name}", score) for name, score in zip(CLASSES, scores, strict=True)]
    return define(f"macro {formula.name}", total(*terms) / len(CLASSES))


def matrix_table(matrix: Matrix) -> Table:
    return table(
        ["", *(f"Predicted {name}" for name in CLASSES)],
        *([f"Actually {name}", *row] for name, row in zip(CLASSES, matrix, strict=True)),
    )
