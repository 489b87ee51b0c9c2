"""What a problem shows. Every view renders these same blocks; a plain string is a paragraph of Unicode text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from problems.kit.expressions import Line, Operand, Relation, as_expression
from problems.kit.figures import number


@dataclass(frozen=True)
class Math:
    """Displayed math: one line, or expressions joined by equals signs."""

    sides: tuple[Line, ...]


@dataclass(frozen=True)
class Table:
    """The first column names the rows."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Style: TypeAlias = Literal["line", "guide", "points", "bars"]


@dataclass(frozen=True)
class Series:
    """A `guide` is a faint reference line, such as the chance diagonal."""

    label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    style: Style = "line"


@dataclass(frozen=True)
class Plot:
    """With `marks_answer`, the key of a number part, the user's answer to that part is marked on the x axis."""

    x_label: str
    y_label: str
    series: Sequence[Series]
    marks_answer: str | None = None


@dataclass(frozen=True)
class Scale:
    """The range of an axis. One that `is_whole` has ticks only at whole numbers."""

    low: float
    high: float
    is_log: bool = False
    is_whole: bool = False


Block: TypeAlias = str | Math | Table | Plot


def display(*sides: Operand | Relation) -> Math:
    return Math(tuple(side if isinstance(side, Relation) else as_expression(side) for side in sides))


def table(header: Iterable[Any], *rows: Iterable[Any]) -> Table:
    """A cell is text or a number. Numbers are shown to four figures; pass `exact(value)` for a given that has more."""

    def cells(row: Iterable[Any]) -> tuple[str, ...]:
        return tuple(cell if isinstance(cell, str) else number(cell) for cell in row)

    return Table(cells(header), tuple(map(cells, rows)))


def series(label: str, x: Iterable[float], y: Iterable[float], style: Style = "line") -> Series:
    return Series(label, tuple(map(float, x)), tuple(map(float, y)), style)
