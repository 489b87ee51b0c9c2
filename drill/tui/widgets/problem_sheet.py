"""The page of a practice problem, which scrolls to whatever was just added."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from drill.practice.sitting import Sitting
from drill.render.terminal import rich_blocks, spaced
from drill.tui.widgets import parts
from drill.tui.widgets.page import Sheet
from drill.tui.widgets.sitting_view import work_so_far

_VERDICT_ROWS = 2
_PAST_SHOWN = 8


class ProblemSheet(Sheet):
    def __init__(self) -> None:
        super().__init__(classes="two-columns")
        self._statement, self._earlier, self._latest = Static(), Static(id="parts"), Static()
        self._hides = _card("hides", "What it hides")
        self._solution = _card("solution", "Worked solution")
        self._session = _card("sofar", "This session")
        self._entries, self._is_touched = 0, False
        self._shape: object = None

    def compose(self) -> ComposeResult:
        yield Vertical(self._statement, self._earlier, self._latest, self._solution, classes="column")
        yield Vertical(self._hides, self._session, classes="column")

    @property
    def has_unread(self) -> bool:
        """Whether what follows the verdict on a follow-up runs below the screen."""
        if not self._latest.display or self._solution.display:
            return False
        end = self.virtual_size.height if self._hides.display else self._work_ends
        return self.scroll_y + self.size.height < end

    def read_on(self) -> None:
        self.scroll_relative(y=self.size.height - 1, animate=False, immediate=True)

    def show_problem(self, sitting: Sitting, reason: str, past: Sequence[Sitting]) -> None:
        problem = sitting.problem
        heading = Text.assemble((problem.title, "bold"), (f"  {reason}", "dim italic"))
        self._statement.update(spaced([heading, rich_blocks(problem.statement)]))
        self._session.update(_session_so_far(past, sitting))
        self._solution.display = False

    def show_work(self, sitting: Sitting) -> None:
        earlier, latest = work_so_far(sitting)
        self._earlier.update(earlier)
        self._latest.update(latest or "")
        self._latest.display = latest is not None
        self._hides.display = sitting.turn is None
        if sitting.turn is None:
            hides = sitting.problem.hides
            answers = {turn.part.key: turn.value for turn in sitting.turns if turn.value is not None}
            self._hides.update(rich_blocks([hides.text, *hides.evidence], answers))
        self._entries = len(sitting.entries)
        self._is_touched = bool(sitting.entries or sitting.turns[0].feedback)

    def toggle_solution(self, sitting: Sitting) -> None:
        self._solution.update(parts.worked_solution(sitting.problem, sitting.labels))
        self._solution.display = not self._solution.display

    def follow_layout(self) -> None:
        """Scrolling is a change of layout too, and must not be undone."""
        shape = (self.virtual_size, self.size, self._entries)
        if shape != self._shape:
            self._shape = shape
            self.scroll_to_news()

    def scroll_to_news(self) -> None:
        # Beside work that is taller than the screen, the lesson moves down to where the user is reading.
        overflow = max(self._work_ends - self.size.height, 0) if self._is_wide else 0
        self._hides.styles.margin = (overflow, 0, 0, 0)
        self.scroll_to(y=self._top_of_news(), animate=False, immediate=True)

    def _top_of_news(self) -> int:
        if self._solution.display:
            return self._work_ends
        if self._latest.display:
            # A verdict is never scrolled past unread, even if the next question does not fit below it.
            return self._latest.virtual_region.y
        if self._hides.display and not self._is_wide:
            return self._work_ends - _VERDICT_ROWS
        return self._work_ends - self.size.height if self._is_touched else 0

    @property
    def _is_wide(self) -> bool:
        return self.screen.has_class("-wide")

    @property
    def _work_ends(self) -> int:
        return (self._latest if self._latest.display else self._earlier).virtual_region.bottom


def _card(name: str, title: str) -> Static:
    card = Static(id=name, classes="card")
    card.border_title = title
    return card


def _session_so_far(past: Sequence[Sitting], sitting: Sitting) -> RenderableType:
    rows = [Text.assemble((f"{_result(each):>7}  ", "dim"), each.problem.title) for each in past[-_PAST_SHOWN:]]
    problem = sitting.problem
    return Group(*rows, Text.assemble(("    now  ", "blue"), problem.title), Text(f"{'':9}{problem.id}", "dim"))


def _result(sitting: Sitting) -> str:
    return "skipped" if sitting.score is None else f"{sitting.score:.0%}"
