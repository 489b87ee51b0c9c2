"""Stories about a classifier with three classes of very different sizes."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems.kit.blocks import Table, table
from problems.kit.draws import Draw


@dataclass(frozen=True)
class Sorter:
    """The classes run from the most common to the rarest."""

    items: str
    classes: tuple[str, str, str]


SORTERS = (
    Sorter("support tickets", ("billing", "shipping", "safety")),
    Sorter("photos of leaves", ("healthy", "mildew", "blight")),
    Sorter("scanned documents", ("invoice", "receipt", "contract")),
    Sorter("items on a recycling belt", ("paper", "glass", "battery")),
    Sorter("voice commands", ("music", "timer", "emergency")),
    Sorter("wildlife photos", ("deer", "fox", "lynx")),
)


def sorter(draw: Draw) -> Sorter:
    return draw.steady.pick("sorter", SORTERS)


def matrix_table(story: Sorter, matrix: Sequence[Sequence[int]]) -> Table:
    """The confusion matrix, with the actual classes as rows."""
    return table(
        ["Actual class", *(f"Predicted {name}" for name in story.classes)],
        *([name, *row] for name, row in zip(story.classes, matrix, strict=True)),
    )
