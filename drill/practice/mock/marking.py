"""Marking the work, in the order of the stages, so that an early error is charged only once."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from drill import grading
from drill.coding import run_tests
from drill.grading import Grade, Progress
from drill.practice.mock.debriefs import PartResult, Reply
from drill.practice.mock.work import Answer, Work
from drill.practice.sitting import RETRY_COST, Turn
from drill.render.verdicts import tone_of
from problems import coding
from problems.kit.derivations import Derivation
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol, Values, symbols_in
from problems.kit.figures import counted, listed
from problems.kit.keys import option_texts
from problems.kit.parts import Explain, Number
from problems.kit.problem import LETTERS, Part
from problems.kit.solutions import solution


@dataclass
class Marker:
    """`errors` holds, for each quantity that the user got wrong, their value and the true one."""

    errors: dict[Symbol, tuple[float, float]] = field(default_factory=dict)

    @classmethod
    def before(cls, works: Sequence[Work], answer: Answer) -> "Marker":
        """A marker that has seen the numbers leading up to this answer. Nothing else is carried forward."""
        marker = cls()
        for work in works:
            for part, earlier in zip(work.problem.parts, work.answers, strict=False):
                if earlier is answer:
                    return marker
                if isinstance(part, Number) and earlier.is_given:
                    marker._remember(part, marker._final(part, earlier, work.stage.stand_ins)[1])
        return marker

    def stage(self, work: Work) -> list[PartResult]:
        parts = work.problem.parts
        answers = work.answers or [Answer() for _ in parts]
        return [self._part(part, answer, work.stage.stand_ins) for part, answer in zip(parts, answers, strict=True)]

    def grade(self, part: Part, typed: str, rescue: Values) -> Grade:
        """An answer may follow from the true values, from the user's own, or from the stage's stand-ins."""
        if not isinstance(part, Number):
            return grading.grade(part, typed)
        own = self._own_values(part)
        direct = grading.grade(part, typed, own)
        stand_ins = {symbol: value for symbol, value in rescue.items() if symbol != part.expression}
        if direct.verdict == "correct" or not stand_ins:
            return direct
        rescued = grading.grade(replace(part, given={**part.given, **stand_ins}), typed, _without(own, stand_ins))
        if rescued.verdict == "correct":
            return replace(rescued, message="It follows from the stand-in.", carried=True)
        return direct if direct.slip or direct.free_retry or not (rescued.slip or rescued.free_retry) else rescued

    def _own_values(self, part: Number) -> dict[Symbol, float]:
        """An error is carried only while the true value stays the same: a follow-up may have changed it."""
        used = self.errors.keys() & symbols_in(part.expression, deep=True)
        return {
            symbol: self.errors[symbol][0]
            for symbol in used
            if math.isclose(self.errors[symbol][1], evaluate(symbol, part.given))
        }

    def _part(self, part: Part, answer: Answer, rescue: Values) -> PartResult:
        shown = PartResult(part.prompt, list(part.context), option_texts(part), solution(part), hints=answer.hints)
        if isinstance(part, Explain):
            return _rated(part, answer, shown)
        if not answer.is_given:
            return shown
        worth = Turn(part, hints=answer.hints).worth
        if isinstance(part, Derivation):
            return _derived(part, answer, shown, worth)
        typed, grade = self._final(part, answer, rescue)
        self._remember(part, grade)
        # Partly right earns what it does in practice, so that guessing does not pay.
        credit = worth * (1 if grade.verdict == "correct" else grade.credit * RETRY_COST)
        return replace(shown, replies=[_reply(typed, grade)], credit=credit)

    def _final(self, part: Part, answer: Answer, rescue: Values) -> tuple[str, Grade]:
        """A draft replaces an entered answer, unless it would have been sent back."""
        for typed in filter(str.strip, [answer.draft, *answer.lines]):
            grade = self.grade(part, typed, rescue)
            if not grade.free_retry:
                break
        return typed, grade

    def _remember(self, part: Part, grade: Grade) -> None:
        if isinstance(part, Number) and isinstance(part.answer, Symbol) and grade.value is not None:
            self.errors.pop(part.answer, None)
            if grade.verdict != "correct" or grade.carried:
                self.errors[part.answer] = (grade.value, part.value)


def line_grades(part: Derivation, lines: Sequence[str]) -> Iterator[tuple[Grade, Progress]]:
    progress = Progress()
    for line in lines:
        grade, progress = grading.add_line(part, progress, line)
        yield grade, progress


def mark_program(work: Work) -> PartResult:
    assert work.stage.task
    task = coding.find(work.stage.task)
    shown = PartResult(task.title, [], [], [], notes=task.starter.splitlines(), model_program=task.solution)
    if not work.source:
        return shown
    report = run_tests(task, work.source)
    causes = {mistake.key: mistake.message for mistake in task.mistakes}
    if report.mistake in causes:
        reply = Reply(work.source, "incorrect", causes[report.mistake], report.mistake)
    else:
        reply = Reply(work.source, "correct" if report.passed else "incorrect", "")
    return replace(shown, replies=[reply], credit=report.credit, notes=list(report.lines))


def _derived(part: Derivation, answer: Answer, shown: PartResult, worth: float) -> PartResult:
    lines = list(filter(str.strip, [*answer.lines, answer.draft]))
    graded = list(line_grades(part, lines))
    progress = graded[-1][1]
    missing = [name for name in part.milestones if name not in progress.reached]
    return replace(
        shown,
        replies=[_reply(line, grade) for line, (grade, _) in zip(lines, graded, strict=True)],
        credit=grading.credit(part, progress) * worth,
        notes=[f"Not reached: {listed(missing)}."] if missing else [],
    )


def _rated(part: Explain, answer: Answer, shown: PartResult) -> PartResult:
    shown = replace(shown, is_checked=False)
    if not answer.is_given:
        return shown
    if answer.ideas is None:
        return replace(shown, replies=[Reply(words_of(answer), "note", "Not rated.")], credit=None)
    message = f"Self-rated: {len(answer.ideas)} of {counted(len(part.ideas), 'idea')}."
    missed = [idea for letter, idea in zip(LETTERS, part.ideas, strict=False) if letter not in answer.ideas]
    return replace(
        shown,
        replies=[Reply(words_of(answer), "note", message)],
        credit=len(answer.ideas) / len(part.ideas) * Turn(part, hints=answer.hints).worth,
        notes=[f"Left out: {idea}" for idea in missed],
    )


def words_of(answer: Answer) -> str:
    """An explanation may be entered a sentence at a time."""
    return " ".join([*answer.lines, answer.draft]).strip()


def _reply(typed: str, grade: Grade) -> Reply:
    tone = tone_of(grade.verdict, free_retry=grade.free_retry)
    return Reply(typed, tone, grade.message, grade.slip if tone == "incorrect" else None)


def _without(values: Mapping[Symbol, float], others: Values) -> dict[Symbol, float]:
    return {symbol: value for symbol, value in values.items() if symbol not in others}
