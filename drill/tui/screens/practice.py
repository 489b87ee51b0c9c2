"""The practice screen: a view of the session's problem in hand."""

import asyncio
import time
from collections.abc import Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from drill.practice.events import Feedback, Skipped
from drill.practice.session import Session
from drill.practice.sitting import Sitting
from drill.practice.typed_commands import BACK, HINT, LAB, QUIT, REFERENCE, SHOW, SKIP, SOLUTION, command_in
from drill.render.terminal import rich_blocks, spaced
from drill.tui.widgets import page, parts
from drill.tui.widgets.answer_box import AnswerBox
from drill.tui.widgets.history_warning import HistoryWarning
from drill.tui.widgets.page import Key, Page, Sheet
from problems.families import TOPICS
from problems.kit.derivations import Derivation
from problems.kit.problem import LETTERS
from problems.lab.links import experiment_for

_VERDICT_ROWS = 2
_HOME = Key("esc", "home", "back")
_CARDS = Key("^r", "ref", f"enter('{REFERENCE}')")
_HELP = Key("f1", "help", "app.open('help')")


class PracticeScreen(Page):
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+g", f"enter('{HINT}')"),
        Binding("ctrl+n", f"enter('{SHOW}')"),
        Binding("ctrl+t", f"enter('{BACK}')"),
        Binding("ctrl+o", f"enter('{SKIP}')"),
        Binding("ctrl+s", f"enter('{SOLUTION}')"),
        Binding("ctrl+l", f"enter('{LAB}')"),
        Binding("ctrl+r", f"enter('{REFERENCE}')"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._box = AnswerBox()
        self._shape: object = None
        self._shown: Sitting | None = None
        self._statement, self._parts = Static(), Static(id="parts")
        self._hides, self._solution, self._sofar = (
            Static(id=name, classes="card") for name in ("hides", "solution", "sofar")
        )
        self._hides.border_title, self._solution.border_title = "What it hides", "Worked solution"
        self._sofar.border_title = "This session"
        self._warning = HistoryWarning()
        self._sheet = Sheet(
            Vertical(self._statement, self._parts, self._solution, classes="column"),
            Vertical(self._hides, self._sofar, classes="column"),
            classes="two-columns",
        )

    @property
    def session(self) -> Session:
        return self.drill.session

    def body(self) -> ComposeResult:
        yield from (self._sheet, self._warning, self._box)

    def on_mount(self) -> None:
        self._show_problem()
        self._box.put(self.session.draft)
        self.set_interval(1, self._show_title)
        self.screen_layout_refresh_signal.subscribe(self, self._follow_layout)

    def on_screen_resume(self) -> None:
        """A reset, on a screen that was opened over this one, changes the problem."""
        if self._shown is not self.session.sitting:
            self._box.clear()
            self._show_problem()

    def _follow_layout(self, _: object) -> None:
        """Scrolling is a change of layout too, and must not be undone."""
        shape = (self._sheet.virtual_size, self._sheet.size, len(self.session.sitting.entries))
        if shape != self._shape:
            self._shape = shape
            self._scroll_to_news()
            self.set_keys(self._keys())

    def on_input_changed(self) -> None:
        self.session.keep_draft(self._box.value)

    def on_click(self, event: events.Click) -> None:
        if letter := event.style.meta.get("letter"):
            self._box.pick(letter)

    def action_enter(self, command: str) -> None:
        """Keys join the same queue as typed answers, so that nothing overtakes an answer that is being graded."""
        self.post_message(AnswerBox.Entered(command))

    def action_check(self) -> None:
        self._box.enter()

    async def on_answer_box_entered(self, event: AnswerBox.Entered) -> None:
        sitting, command = self.session.sitting, command_in(event.text)
        if command == QUIT:
            self.app.exit()
        elif sitting is not self._shown:
            # It waited behind a slow answer, and was meant for a problem that has since been left.
            return
        elif command == REFERENCE:
            self._open_reference()
        elif command == LAB:
            self._open_lab()
        elif command == SOLUTION:
            self._toggle_solution()
        elif sitting.turn is None:
            if command == SKIP or not event.text.strip():
                self._next_problem()
            else:
                self.tell("This problem is finished. Clear the box and press enter to continue.")
        else:
            await self._enter(event.text)

    async def _enter(self, typed: str) -> None:
        sitting = self.session.sitting
        # A proof or a slow disk must not freeze the screen.
        happened = await asyncio.to_thread(self.session.enter, typed)
        if sitting is not self.session.sitting:
            return
        for event in happened:
            match event:
                case Skipped():
                    self._box.clear()
                    self._next_problem()
                    return
                case Feedback(tone="shown"):
                    self._box.clear()
                case Feedback(is_sent_back=True):
                    self._box.hand_back(event.typed)
        self._show_work()
        self._box.offer_pasted()

    def _next_problem(self) -> None:
        if self.session.is_last:
            self.app.exit()
            return
        self.session.advance()
        self._show_problem()
        self._scroll_to_news()

    def _open_reference(self) -> None:
        from drill.tui.screens.reference import ReferenceScreen

        if self.is_active:
            self.app.push_screen(ReferenceScreen(self.session.sitting.problem.family))

    def _open_lab(self) -> None:
        from drill.tui.screens.lab import ExperimentScreen

        name = experiment_for(self.session.sitting.problem.family)
        if name is None:
            self.tell("No experiment matches this problem. Home lists the whole lab.")
        elif self.session.sitting.turn:
            self.tell("This problem's experiment opens after the last part.")
        elif self.is_active:
            self.app.push_screen(ExperimentScreen(name))

    def _toggle_solution(self) -> None:
        if self.session.sitting.turn:
            self.tell("The worked solution opens after the last part. ^n shows this part's answer.")
            return
        self._solution.update(parts.worked_solution(self.session.sitting.problem))
        self._solution.display = not self._solution.display

    def _scroll_to_news(self) -> None:
        """Bring what was just added into view. A problem that is still untouched stays at its top."""
        work_ends = self._parts.virtual_region.bottom
        if self._solution.display:
            top = work_ends
        elif self._hides.display and not self.has_class("-wide"):
            top = work_ends - _VERDICT_ROWS
        elif self.session.sitting.entries or self.session.sitting.turns[0].feedback:
            top = work_ends - self._sheet.size.height
        else:
            top = 0
        self._sheet.scroll_to(y=top, animate=False, immediate=True)

    def _show_problem(self) -> None:
        self._shown = self.session.sitting
        problem = self._shown.problem
        heading = Text.assemble((problem.title, "bold"), (f"  {self.session.reason}", "dim italic"))
        self._statement.update(spaced([heading, rich_blocks(problem.statement)]))
        self._solution.display = False
        self._show_work()

    def _show_work(self) -> None:
        sitting = self.session.sitting
        self._parts.update(self._parts_so_far())
        self._hides.display = sitting.turn is None
        if sitting.turn is None:
            hides = sitting.problem.hides
            answers = {turn.part.key: turn.value for turn in sitting.turns if turn.value is not None}
            self._hides.update(rich_blocks([hides.text, *hides.evidence], answers))
        self._sofar.update(self._session_so_far())
        self._warning.show(self.session.history)
        self._show_question()
        self._show_title()
        self.set_keys(self._keys())

    def _parts_so_far(self) -> RenderableType:
        sitting = self.session.sitting
        turns = list(zip(LETTERS, sitting.turns, strict=False))
        done = [(letter, turn) for letter, turn in turns if turn.credit is not None]
        is_fresh = sitting.turn is None or sitting.turn.feedback is None
        groups = [Group(*(parts.over(*each, is_latest=is_fresh and each is done[-1]) for each in done))] if done else []
        return spaced([*groups, *(parts.in_hand(letter, turn) for letter, turn in turns if turn is sitting.turn)])

    def _session_so_far(self) -> RenderableType:
        rows = [
            Text.assemble(
                (f"{'skipped' if each.score is None else f'{each.score:.0%}':>7}  ", "dim"), each.problem.title
            )
            for each in self.session.past[-8:]
        ]
        problem = self.session.sitting.problem
        return Group(*rows, Text.assemble(("    now  ", "blue"), problem.title), Text(f"{'':9}{problem.id}", "dim"))

    def _show_question(self) -> None:
        sitting = self.session.sitting
        turn = sitting.turn
        self._box.set_class(turn is None, "resting")
        if turn is None:
            self._box.ask(
                None, placeholder=f"Press enter {'to finish' if self.session.is_last else 'for the next problem'}"
            )
        elif sitting.held:
            self._box.ask(None, "your confidence, in percent")
        elif turn.is_rating:
            self._box.ask(None, "letters, all, or none")
        else:
            self._box.progress = turn.progress
            self._box.ask(turn.part)

    def _show_title(self) -> None:
        sitting = self.session.sitting
        problem, (right, done) = sitting.problem, self.session.tally
        place = f" · part {sitting.turns.index(sitting.turn) + 1}/{len(sitting.turns)}" if sitting.turn else ""
        minutes, seconds = divmod(int(time.monotonic() - self.session.started), 60)
        self.set_title(
            f"Practice · {TOPICS.get(problem.topic, problem.title)} · level {problem.level}{place}",
            f"{f'{right} of {done} first try  ' if done else ''}{minutes:02}:{seconds:02}",
        )

    def _keys(self) -> Iterator[Key]:
        turn = self.session.sitting.turn
        if self._sheet.max_scroll_y:
            yield Key("↑↓", "more", "scroll_sheet(12)")
        if turn is None:
            yield Key("enter", "finish" if self.session.is_last else "next", "check")
            yield Key("^s", "solution", f"enter('{SOLUTION}')")
            if experiment_for(self.session.sitting.problem.family):
                yield Key("^l", "lab", f"enter('{LAB}')")
        elif self.session.sitting.held:
            yield from (Key("enter", "check", "check"), Key("^t", "change the answer", f"enter('{BACK}')"))
        else:
            is_derivation = isinstance(turn.part, Derivation)
            yield Key("enter", "check", "check")
            yield Key("^g", "hint", f"enter('{HINT}')")
            yield Key("^n", "next line" if is_derivation else "show me", f"enter('{SHOW}')")
            if turn.progress.lines:
                yield Key("^t", "undo", f"enter('{BACK}')")
            yield Key("^o", "skip", f"enter('{SKIP}')")
        yield from (_HOME, _CARDS, _HELP, page.QUIT)
