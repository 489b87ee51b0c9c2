"""A derivation, line by line. Any true line is accepted, and marks go to the milestones that it shows."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from drill.grading.algebra.effort import ONE_LINE, limited
from drill.grading.derivations.glossary import Glossary
from drill.grading.derivations.judge import Judge, MistakeError
from drill.grading.derivations.milestones import wanted
from drill.grading.derivations.pages import START, Definition, KeptLine, Progress, Tail
from drill.grading.derivations.routes import Route
from drill.grading.reading.characters import LONGEST_LINE, refuse_if_long
from drill.grading.reading.working.finder import read_working
from drill.grading.reading.working.lines import Working
from drill.grading.reading.working.notation import Call, Name
from drill.grading.verdicts import Grade, UnreadableError, quoted, right, wrong
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Constant, Relation
from problems.kit.figures import listed

MOST_LINES = 40


def credit(part: Derivation, progress: Progress) -> float:
    return len(progress.reached) / len(part.milestones)


def take_back(part: Derivation, progress: Progress) -> Progress:
    entries = progress.entries[:-1]
    results = (entry.result for entry in reversed(entries) if entry.result is not None)
    return replace(progress, entries=entries, result=next(results, None))


def show_next(part: Derivation, progress: Progress) -> tuple[Step, Progress]:
    """The next reference line on the way to the first open milestone; once finished, the last line again."""
    if progress.finished:
        return part.steps[-1], progress
    target = next(index for index, step in enumerate(part.steps) if step.milestone not in (None, *progress.covered))
    passed = [entry.position for entry in progress.entries if entry.position < target]
    passed += [index for index, step in enumerate(part.steps[:target]) if step.milestone]
    index = max(passed, default=START) + 1
    step, route = part.steps[index], Route(part)
    stops = tuple(stop.index for stop in route.matching(route.stop(index).opened))
    names = (step.milestone,) if step.milestone else ()
    finishes = set(part.milestones) <= {*progress.covered, *names}
    line = step.line
    tail = Tail(line.right, line.left, line.comparison) if isinstance(line, Relation) else Tail(line)
    entry = KeptLine(str(step), ((line, stops),), names, index, finishes, tails=(tail,))
    # Once the result has been shown, an earlier wrong one is no longer the user's answer.
    result = None if step is part.result else progress.result
    return step, Progress((*progress.entries, entry), progress.shown.union(names), result)


def add_line(part: Derivation, progress: Progress, typed: str) -> tuple[Grade, Progress]:
    """A line that is refused is not kept. The grade's `credit` is that of the whole derivation so far."""
    try:
        if len(progress.entries) >= MOST_LINES:
            raise UnreadableError(f"A derivation can have at most {MOST_LINES} lines. Take some back.")
        result, after = _checked(part, progress, typed)
    except UnreadableError as error:
        return replace(error.grade, credit=credit(part, progress)), progress
    return replace(result, credit=credit(part, after)), after


def _read(part: Derivation, progress: Progress, typed: str) -> Working:
    return read_working(typed, Glossary(part, progress.definitions).setting(progress.mentioned))


@limited()
def _checked(part: Derivation, progress: Progress, typed: str) -> tuple[Grade, Progress]:
    working, judge = _read(part, progress, typed), Judge(Route(part), progress)
    try:
        entry = judge.judge(working)
    except MistakeError as mistake:
        after = replace(progress, result=judge.result or progress.result)
        return replace(mistake.grade, reads_as=working.preview()), after
    after = replace(progress, entries=(*progress.entries, entry), result=entry.result or progress.result)
    if not judge.checked:
        return replace(right(_why_unchecked(working, entry)), reads_as=entry.text, is_remark=True), after
    message = f"{_praise(entry, progress, judge)} {_advice(part, after)}".strip()
    return replace(right(message), reads_as=entry.text), after


def _why_unchecked(working: Working, entry: KeptLine) -> str:
    if entry.definitions:
        names = listed(dict.fromkeys(quoted(each.name) for each in entry.definitions))
        return f"Later lines can use {names}. A definition is not checked."
    if working.statements:
        return "That line is kept, but it could not be checked. It earns nothing and costs nothing."
    return "That is kept as a remark. Remarks are not checked."


def _praise(entry: KeptLine, progress: Progress, judge: Judge) -> str:
    basis = "proved" if judge.proofs and all(judge.proofs) else "checked numerically"
    if names := [name for name in entry.milestones if name not in progress.shown]:
        return f"That earns credit for {listed(f'“{name}”' for name in names)} ({basis})."
    return f"That is true ({basis})." if judge.proofs else "That is part of the derivation."


def _advice(part: Derivation, progress: Progress) -> str:
    """Once the user has the result, or a line that equals it and earned nothing, what is left to write."""
    still_open = [step for step in part.steps if step.milestone not in (None, *progress.covered)]
    if part.result in still_open:
        entry = progress.entries[-1]
        stops = {index for _, indices in entry.said for index in indices}
        is_near = not entry.milestones and part.steps.index(part.result) in stops
        still_open = [step for step in still_open if is_near and part.steps.index(step) in stops][:1]
    return f"Still to show: {'; '.join(wanted(part, step) for step in still_open)}." if still_open else ""


def _typed_lines(typed: str) -> list[tuple[int, str]]:
    """Each line that is not blank, with the position at which it starts."""
    refuse_if_long(typed, MOST_LINES * LONGEST_LINE // 8)
    lines, start = [], 0
    for line in typed.splitlines(keepends=True):
        if line.strip():
            lines.append((start, line.rstrip()))
        start += len(line)
    return lines or [(0, "")]


def _as_read(progress: Progress, working: Working) -> Progress:
    """The page with one more line, of which only the names are known."""
    names = []
    for statement in working.statements:
        match statement.members[0].expression if statement.signs else None:
            case Call(function=Name(name), argument=argument) if argument == working.setting.variable:
                names.append(Definition(name, Constant(0), is_function=True))
            case Name(name) | Call(name):
                names.append(Definition(name, Constant(0)))
    entry = KeptLine(working.preview(), definitions=tuple(names), mentioned=working.mentioned)
    return Progress((*progress.entries, entry))


def unmarked(part: Derivation, lines: Iterable[str]) -> Progress:
    """The lines as read and not judged, so that a preview knows their names without telling which are right."""
    progress = Progress()
    for line in lines:
        with suppress(UnreadableError):
            progress = _as_read(progress, _read(part, progress, line))
    return progress


def preview_derivation(part: Derivation, typed: str, progress: Progress) -> str:
    before = len(progress.entries)
    for _, line in _typed_lines(typed):
        progress = _as_read(progress, _read(part, progress, line))
    return "\n".join(progress.lines[before:])


@limited(4 * ONE_LINE)
def grade_derivation(part: Derivation, typed: str) -> Grade:
    progress, lines = Progress(), _typed_lines(typed)
    for count, (start, line) in enumerate(lines, 1):
        result, progress = add_line(part, progress, line)
        if result.verdict != "correct":
            message = f"Line {count}: {result.message}" if len(lines) > 1 else result.message
            position = None if result.position is None else start + result.position
            return replace(result, message=message, position=position, expression=progress.result)
    if missing := [name for name in part.milestones if name not in progress.reached]:
        result = wrong(f"No line is false, but the derivation is incomplete. Still to show: {listed(missing)}.")
    else:
        result = right("No line is false, and every milestone is shown.")
    return replace(
        result, credit=credit(part, progress), reads_as="\n".join(progress.lines), expression=progress.result
    )
