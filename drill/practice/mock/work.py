"""What the candidate has put down so far. It holds no verdicts: those are worked out from it at the end."""

import ast
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from problems import coding
from problems.kit.blocks import Block
from problems.kit.interviews import Stage
from problems.kit.problem import Problem

Form: TypeAlias = Literal["standard", "easier", "harder"]


@dataclass
class Answer:
    """`lines` holds the one entered answer, or a derivation's lines. `draft` was typed but not entered.

    `ideas` are the letters that the user checked off when rating an explanation.
    """

    lines: list[str] = field(default_factory=list)
    draft: str = ""
    hints: int = 0
    ideas: list[str] | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.lines or self.draft.strip())

    @property
    def words(self) -> str:
        """An explanation may be entered a sentence at a time."""
        return " ".join([*self.lines, self.draft]).strip()


@dataclass
class Work:
    """One stage. Its `form` is settled when it is first opened, and until then it has no answers.

    `source` is a coding stage's program once it has been edited, and `file` is where `--plain` reads it from.
    `offers_stand_ins` is set once the user has come to it without an earlier result that it builds on.
    """

    stage: Stage
    pace: float
    form: Form | None = None
    answers: list[Answer] = field(default_factory=list)
    seconds: float = 0
    source: str = ""
    file: str = ""
    offers_stand_ins: bool = False

    def open(self, form: Form) -> None:
        self.form = form
        self.answers = [Answer() for _ in self.problem.parts]

    @property
    def problem(self) -> Problem:
        stage = self.stage
        return {"easier": stage.easier, "harder": stage.harder}.get(self.form or "") or stage.problem

    @property
    def statement(self) -> list[Block]:
        note = self.problem.stand_in_note if self.offers_stand_ins else ""
        return [*self.problem.statement, *filter(None, [note])]

    @property
    def program(self) -> str:
        assert self.stage.task
        return self.source or coding.find(self.stage.task).starter

    def edited(self, source: str) -> str:
        """The source, or nothing if it is still the starter."""
        assert self.stage.task
        return "" if source.split() in ([], coding.find(self.stage.task).starter.split()) else source

    def write(self, source: str) -> None:
        """From the app's editor, which leaves any file behind."""
        if self.edited(source) != self.source:
            self.source, self.file = self.edited(source), ""

    @property
    def syntax_error(self) -> str:
        """All that is said of a program before the end. It is only parsed, never run."""
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(self.source)
        except SyntaxError as error:
            return f"a syntax error at line {error.lineno or 1}"
        except (ValueError, RecursionError, MemoryError):
            return "a syntax error"
        return ""

    @property
    def size(self) -> int:
        """How many questions it has. A program counts as one."""
        return len(self.problem.parts) or 1

    @property
    def given(self) -> int:
        return sum(answer.is_given for answer in self.answers) + bool(self.source)

    @property
    def status(self) -> str:
        if self.form is None:
            return "not opened"
        if self.syntax_error:
            return "syntax error"
        if self.given == self.size:
            return "answered"
        return f"{self.given} of {self.size} answered" if self.given else "no answer"

    @property
    def is_complete(self) -> bool:
        return self.given == self.size and not self.syntax_error

    @property
    def written(self) -> list[object]:
        """What the user has put down or used up, as against where they have looked and for how long."""
        touched = [(place, answer) for place, answer in enumerate(self.answers) if answer != Answer()]
        return [self.source, *((place, *vars(answer).values()) for place, answer in touched)]

    def stored(self) -> dict[str, Any]:
        kept = {name: getattr(self, name) for name in ("form", "seconds", "source", "file", "offers_stand_ins")}
        return {**kept, "answers": [vars(answer) for answer in self.answers]}

    def restore(self, stored: dict[str, Any]) -> None:
        answers = [_restored(**answer) for answer in stored["answers"]]
        vars(self).update(stored, answers=answers)
        if self.form and len(answers) != len(self.problem.parts):
            raise ValueError("the answers do not match the questions")


def _restored(lines: Sequence[str], draft: str, hints: int, ideas: Sequence[str] | None) -> Answer:
    return Answer(list(lines), draft, hints, None if ideas is None else list(ideas))
