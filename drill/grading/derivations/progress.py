"""A derivation, line by line. Any true line is accepted, and marks go to the milestones that it shows."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from drill.grading.algebra.effort import ONE_LINE, limited
from drill.grading.algebra.shapes import length, shape, symbols_of
from drill.grading.derivations.certainty import certainty
from drill.grading.derivations.claims import Judge, RefusedError
from drill.grading.derivations.labels import is_understood
from drill.grading.derivations.milestones import earned, wanted
from drill.grading.derivations.routes import START, Claim, Route, read
from drill.grading.reading.characters import LONGEST_LINE, plain, refuse_if_long
from drill.grading.reading.statements import Reading, Statement
from drill.grading.verdicts import Grade, UnreadableError, quoted, right, wrong
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Expr, Line
from problems.kit.figures import listed

MOST_LINES = 40
_LONGEST_NAMED = 20


@dataclass(frozen=True)
class _Entry:
    """One accepted line. `said` holds its claims, each with the indices of the steps that it is equivalent to."""

    text: str
    said: tuple[tuple[Line, tuple[int, ...]], ...]
    milestones: tuple[str, ...]
    position: int
    finishes: bool
    names: tuple[tuple[str, Expr], ...] = ()


@dataclass(frozen=True)
class Progress:
    """`shown` names the milestones that were given away. They earn nothing, even if taken back and typed again."""

    entries: tuple[_Entry, ...] = ()
    shown: frozenset[str] = frozenset()
    result: Expr | None = None

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(entry.text for entry in self.entries)

    @property
    def covered(self) -> tuple[str, ...]:
        """The milestones on the page, whether earned or shown."""
        return tuple(name for entry in self.entries for name in entry.milestones)

    @property
    def reached(self) -> tuple[str, ...]:
        return tuple(name for name in self.covered if name not in self.shown)

    @property
    def names(self) -> dict[str, Expr]:
        """What the user has labelled, for later lines to use."""
        return dict(pair for entry in self.entries for pair in entry.names)

    @property
    def finished(self) -> bool:
        return any(entry.finishes for entry in self.entries)


def credit(part: Derivation, progress: Progress) -> float:
    return len(progress.reached) / len(part.milestones)


def take_back(part: Derivation, progress: Progress) -> Progress:
    return replace(progress, entries=progress.entries[:-1])


def show_next(part: Derivation, progress: Progress) -> tuple[Step, Progress]:
    """The next reference line on the way to the first open milestone; once finished, the last line again."""
    if progress.finished:
        return part.steps[-1], progress
    target = _target(part, progress)
    passed = [entry.position for entry in progress.entries if entry.position < target]
    passed += [index for index, step in enumerate(part.steps[:target]) if step.milestone]
    index = max(passed, default=START) + 1
    step, route = part.steps[index], Route(part)
    stops = tuple(stop.index for stop in route.matching(route.stop(index).opened))
    names = (step.milestone,) if step.milestone else ()
    entry = _Entry(str(step), ((step.line, stops),), names, index, _finishes(part, progress, names))
    return step, Progress((*progress.entries, entry), progress.shown.union(names))


def _target(part: Derivation, progress: Progress) -> int:
    is_open = (index for index, step in enumerate(part.steps) if step.milestone not in (None, *progress.covered))
    return next(is_open, len(part.steps) - 1)


def _finishes(part: Derivation, progress: Progress, names: tuple[str, ...]) -> bool:
    return set(part.milestones) <= {*progress.covered, *names}


def add_line(part: Derivation, progress: Progress, typed: str) -> tuple[Grade, Progress]:
    """A refused line leaves the progress as it was. The grade's `credit` is that of the whole derivation so far."""
    try:
        if len(progress.entries) >= MOST_LINES:
            raise UnreadableError(f"A derivation may have {MOST_LINES} lines at most. Take some back.")
        result, after = _checked(part, progress, typed)
    except UnreadableError as error:
        return replace(error.grade, credit=credit(part, progress)), progress
    return replace(result, credit=credit(part, after)), after


@limited()
def _checked(part: Derivation, progress: Progress, typed: str) -> tuple[Grade, Progress]:
    reading, route = read(part, typed, progress.names), Route(part)
    # A condition must itself be true here, unless it only says which limit is taken.
    is_checked = reading.condition and not reading.condition.endswith("∞")
    supposed = read(part, reading.condition, progress.names).statements if is_checked else []
    result, after = _attempt(route, progress, [*supposed, *reading.statements], reading)
    reading.ask_if_it_matters(result, lambda rival: _attempt(route, progress, rival, reading)[0])
    return replace(result, reads_as=str(reading)), after


def _attempt(route: Route, progress: Progress, statements: list[Statement], reading: Reading) -> tuple[Grade, Progress]:
    said = [claim for entry in progress.entries for claim in entry.said]
    earlier = [Claim(line, [route.stop(index) for index in indices]) for line, indices in said]
    if route.part.start is not None:
        earlier.insert(0, Claim(route.part.start, route.matching(route.stop(START).opened)))
    target = route.stop(_target(route.part, progress))
    claims: list[Claim] = []
    try:
        for statement in statements:
            claims += Judge(route, [*earlier, *claims], target).claims(statement)
        basis = certainty(route, claims)
    except RefusedError as refusal:
        if len(statements) > 1 and not any(each.links or each.label for each in statements):
            raise UnreadableError("An arrow between two expressions cannot be checked. Write an equation.", 0) from None
        return refusal.grade, progress
    entry = replace(_entry(route, progress, str(reading), earlier, claims), names=(*_reached(claims), *_names(reading)))
    after = replace(progress, entries=(*progress.entries, entry))
    return right(f"{_praise(route, reading, entry, progress, basis)} {_advice(route.part, after)}".strip()), after


def _reached(claims: list[Claim]) -> Iterator[tuple[str, Expr]]:
    """The route's own labels, such as L′(q) and L′, may be used once the user has written what they equal."""
    for written, stops in claims:
        if isinstance(written, Expr) and length(written) <= _LONGEST_NAMED:
            for label in (plain(stop.step.label) for stop in stops if stop.step.label):
                yield from ((label, written), (label.partition("(")[0], written))


def _names(reading: Reading) -> tuple[tuple[str, Expr], ...]:
    labelled = [(each.label, each.members[0]) for each in reading.statements if each.label and each.opening == "="]
    return tuple((label, value) for label, value in labelled if symbols_of(value) and length(value) <= _LONGEST_NAMED)


def _entry(route: Route, progress: Progress, text: str, earlier: list[Claim], claims: list[Claim]) -> _Entry:
    names: list[str] = []
    position = START
    for count, claim in enumerate(claims):
        marked = earned(route, claim, [*earlier, *claims[:count]], {*progress.covered, *names})
        if marked and marked.step.milestone:
            names.append(marked.step.milestone)
        alike = [stop for stop in claim.stops if stop is marked or shape(stop.step.line) == shape(claim.written)]
        position = max([position, *(stop.index for stop in alike or claim.stops[:1])])
    said = tuple((written, tuple(stop.index for stop in stops)) for written, stops in claims)
    return _Entry(text, said, tuple(names), position, _finishes(route.part, progress, tuple(names)))


def _praise(route: Route, reading: Reading, entry: _Entry, progress: Progress, basis: str) -> str:
    if names := [name for name in entry.milestones if name not in progress.shown]:
        return f"That earns the mark for {listed(f'“{name}”' for name in names)} ({basis})."
    label = reading.statements[-1].label
    if not any(stops for _, stops in entry.said) and not is_understood(route, label):
        return f"That expression is part of the working. The name {quoted(label)} is your own, and is not checked."
    is_fragment = not (label or any(stops for _, stops in entry.said) or reading.statements[-1].links)
    return "That is part of the working." if is_fragment and entry.said else f"That holds ({basis})."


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


def unmarked(part: Derivation, lines: Iterable[str]) -> Progress:
    """The lines as read and not judged, so that a preview knows their names without telling which are right."""
    progress = Progress()
    for line in lines:
        with suppress(UnreadableError):
            names = _names(reading := read(part, line, progress.names))
            names += tuple((label.partition("(")[0], value) for label, value in names if label[0] != "(")
            progress = Progress((*progress.entries, _Entry(str(reading), (), (), START, False, names)))
    return progress


def preview_derivation(part: Derivation, typed: str, progress: Progress) -> str:
    names, lines = progress.names, []
    for _, line in _typed_lines(typed):
        lines.append((reading := read(part, line, names)).preview())
        names.update(_names(reading))
    return "\n".join(lines)


@limited(2 * ONE_LINE)
def grade_derivation(part: Derivation, typed: str) -> Grade:
    progress, lines = Progress(), _typed_lines(typed)
    for count, (start, line) in enumerate(lines, 1):
        result, progress = add_line(part, progress, line)
        if result.verdict != "correct":
            message = f"Line {count}: {result.message}" if len(lines) > 1 else result.message
            position = None if result.position is None else start + result.position
            return replace(result, message=message, position=position)
    if missing := [name for name in part.milestones if name not in progress.reached]:
        result = wrong(f"Every line holds. Still to show: {listed(missing)}.")
    else:
        result = right("Every line holds, and every milestone is shown.")
    return replace(result, credit=credit(part, progress), reads_as="\n".join(progress.lines))
