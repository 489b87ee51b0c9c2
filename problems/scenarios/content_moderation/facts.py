"""The day's comments, as several stages read them."""

from collections.abc import Sequence

from problems import metrics
from problems.kit.blocks import Table, table
from problems.metrics.formulas import RECALL

COMMENTS = 10_000
CLASSES = ("harmless", "spam", "threat")
Matrix = Sequence[Sequence[int]]


def accuracy_of(matrix: Matrix) -> float:
    return metrics.class_average(matrix, RECALL, "micro")


def matrix_table(matrix: Matrix) -> Table:
    return table(
        ["", *(f"Predicted {name}" for name in CLASSES)],
        *([f"Actually {name}", *row] for name, row in zip(CLASSES, matrix, strict=True)),
    )
