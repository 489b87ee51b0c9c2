"""The parts of an experiment's screen that follow its controls.

Each asks the trial for its outcome only as it is painted, so keys that arrive between two frames cost one reading.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from drill.render.braille import plot_rows
from drill.render.canvas import Run
from drill.render.text import table_lines
from problems.kit.blocks import Table
from problems.kit.figures import capitalized
from problems.lab.experiment import Panel
from problems.lab.trial import Trial

_NARROWEST_PLOT, _LOWEST_PLOT, _GAP = 24, 11, 1
_LONGEST_SENTENCE = 152
_VALUE_WIDTH, _WIDEST_FIGURES = 10, 100


class View(Widget):
    ALLOW_SELECT = False

    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial = trial


class Sentence(View):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Room for the longest, so that the plots keep their size from one sentence to the next."""
        return math.ceil(_LONGEST_SENTENCE / max(width, _LONGEST_SENTENCE // 4))

    def render(self) -> Text:
        return Text(self.trial.outcome.sentence)


class RowsView(View):
    """Paints rows of runs as they are, which is several times faster than having Rich lay out text."""

    _rows: Sequence[Sequence[Run]] = ()
    _drawn_for: object = None
    page = 0

    def rows(self, width: int, height: int) -> Sequence[Sequence[Run]]:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        wanted = self.trial.outcome, self.size, self.page
        if wanted != self._drawn_for:
            self._rows, self._drawn_for = self.rows(*self.size), wanted
        base, runs = self.rich_style, self._rows[y] if y < len(self._rows) else []
        segments = [Segment(text, base + Style.parse(style)) for text, style in runs if text]
        return Strip(segments).adjust_cell_length(self.size.width, base)


class Plots(RowsView):
    """All the panels in a grid if there is room, or else a page of them side by side."""

    def _grid(self) -> tuple[int, int]:
        (width, height), count = self.size, len(self.trial.at_start.panels)
        if height >= 2 * _LOWEST_PLOT and width >= 2 * _NARROWEST_PLOT:
            return math.ceil(count / 2), 2
        return max(1, min(self.trial.experiment.abreast, width // _NARROWEST_PLOT)), 1

    @property
    def pages(self) -> int:
        return math.ceil(len(self.trial.at_start.panels) / math.prod(self._grid()))

    def rows(self, width: int, height: int) -> list[list[Run]]:
        panels, (columns, bands) = self.trial.outcome.reading.panels, self._grid()
        # The last page reaches back, so that it is as full as the others.
        first = min(self.page % self.pages * columns * bands, len(panels) - columns * bands)
        rows: list[list[Run]] = []
        for start in range(first, first + columns * bands, columns):
            size = (width + _GAP) // columns - _GAP, (height + _GAP) // bands - _GAP
            drawn = [_panel_rows(panel, *size) for panel in panels[start : start + columns]]
            rows += [*([run for part in parts for run in part] for parts in zip_longest(*drawn, fillvalue=[])), []]
        return rows


def _panel_rows(panel: Panel, width: int, height: int) -> list[list[Run]]:
    rows = plot_rows(panel.plot, width, height, (panel.x, panel.y))
    return [[*row, (" " * (width + _GAP - sum(len(text) for text, _ in row)), "")] for row in rows]


class Figures(RowsView):
    """The numbers, each marked with the way that it just moved. As a tall list, they also show where they began."""

    def rows(self, width: int, height: int) -> list[list[Run]]:
        reading = self.trial.outcome.reading
        names, table = list(reading.figures), _table_rows(reading.table)
        if height > len(names):
            return [*self._listed(names), [], *table]
        taken = sum(len(text) for row in table[:1] for text, _ in row)
        figures = self._in_columns(names, min(width, _WIDEST_FIGURES) - taken, max(height, 1))
        return [[*left, *right] for left, right in zip_longest(table, figures, fillvalue=())]

    def _listed(self, names: list[str]) -> Iterator[list[Run]]:
        label = max(len(_label(name)) for name in names)
        yield [(f"{'now':>{label + _VALUE_WIDTH}} {'at start':>{_VALUE_WIDTH}}", "dim")]
        for name in names:
            text, style = self._value(name)
            first = f"{self.trial.at_start.figures[name]!s:>{_VALUE_WIDTH}}"
            yield [(_label(name).ljust(label), ""), (text.rjust(_VALUE_WIDTH + 1), style), (first, "dim")]

    def _in_columns(self, names: list[str], width: int, height: int) -> Iterator[list[Run]]:
        columns = math.ceil(len(names) / height)
        labels = [max(len(_label(name)) for name in names[column::columns]) + 1 for column in range(columns)]
        room = max((width - sum(labels)) // columns, _VALUE_WIDTH)
        for start in range(0, len(names), columns):
            row: list[Run] = []
            for name, label in zip(names[start:], labels, strict=False):
                text, style = self._value(name)
                row += [(_label(name).ljust(label), ""), (text.ljust(room), style)]
            yield row

    def _value(self, name: str) -> Run:
        outcome = self.trial.outcome
        figure = outcome.reading.figures[name]
        direction = figure.direction_from(outcome.before.figures[name])
        return f"{figure}{'▼ ▲'[direction + 1]}", "bold yellow" if direction else "bold"


def _label(name: str) -> str:
    return capitalized(name.removeprefix("the "))


def _table_rows(table: Table | None) -> list[list[Run]]:
    if table is None:
        return []
    header, _, *rows = (line[2:] for line in table_lines(table))
    return [[(f"{header}     ", "dim")], *([(f"{row}     ", "")] for row in rows)]
