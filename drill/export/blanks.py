"""A part as blanks that are matched as text, for a platform whose questions of several answers have no other kind."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal
from itertools import islice, permutations, takewhile
from typing import assert_never

from drill.export.shapes import Menus
from drill.export.tasks import Band, Converted, Essay, Numeric, Pick, Task, Word, decimal
from problems.kit.figures import counted
from problems.kit.keys import answer_format, key_text
from problems.kit.problem import Part
from problems.kit.tolerance import Tolerance

# A band of ±1% holds at most 20 rounded numbers. A wide interval holds too many to list.
_MOST_NUMBERS = 200
_MOST_ORDERINGS = 24
_NOISE = 1e-9
# A relative tolerance gives a key of 0 only a sliver, in which there is nothing else to list.
_SLIVER = 1e-6


def as_blanks(converted: Converted) -> Converted:
    """Each task becomes a `Word` that lists every way to type a right answer, or else the part becomes an essay."""
    part = converted.part
    if converted.is_essay:
        return converted
    blanks = [_blank(task, part) for task in converted.tasks]
    if not all(blank.accepted for blank in blanks):
        change = "A number with too many correct values to list becomes an essay, which you grade"
        return replace(converted, tasks=[Essay.of(part)], change=change)
    if isinstance(converted.tasks[0], Pick | Menus):
        change = "A choice or an ordering is typed into a blank, with no partial credit"
        return replace(converted, tasks=blanks, change=change)
    return replace(converted, tasks=blanks)


def _blank(task: Task, part: Part) -> Word:
    """It accepts nothing if its right answers cannot be listed."""
    match task:
        case Numeric():
            return Word(task.ask + _rounding(task.tolerance), _accepted(task.right, task.tolerance))
        case Word():
            # It reads as a variant whose answer is a number does.
            return replace(task, ask=task.ask + _rounding(task.tolerance))
        case Pick(_, choice) if not choice.several:
            forms = ("{}", "({})", "{})", "{}.")
            return Word(f"Type {answer_format(part)}.", [form.format(key_text(part)) for form in forms])
        case Pick():
            orderings = islice(permutations(key_text(part).split(", ")), _MOST_ORDERINGS)
            return _listed(f"Type {answer_format(part)}, in alphabetical order", orderings)
        case Menus():
            return _listed(f"Type {answer_format(part)}", [key_text(part).split(", ")])
        case Essay():
            return Word(task.ask, [])
        case _:
            assert_never(task)


def _listed(ask: str, orderings: Iterable[Sequence[str]]) -> Word:
    accepted = []
    for ordering in orderings:
        are_letters = all(len(entry) == 1 for entry in ordering)
        separators = [", ", ",", " ", ""] if are_letters else [", ", ",", " "]
        accepted += [separator.join(ordering) for separator in separators]
    return Word(f"{ask}, separated by commas.", list(dict.fromkeys(accepted)))


def _places(tolerance: Tolerance) -> int:
    return max(0, math.ceil(-math.log10(tolerance.absolute) - _NOISE))


def _figures(tolerance: Tolerance) -> int:
    """Enough that rounding uses up at most half of the tolerance."""
    return math.ceil(-math.log10(tolerance.relative) - _NOISE) + 1


def _rounding(tolerance: Tolerance) -> str:
    if tolerance.absolute:
        return f" Round it to {counted(_places(tolerance), 'decimal place')}."
    return f" Round it to {counted(_figures(tolerance), 'significant figure')}." if tolerance.relative else ""


def _accepted(band: Band, tolerance: Tolerance) -> list[str]:
    """Every number in the band that is rounded as asked, and the key at other roundings. Empty if too many."""
    key, margin = Decimal(decimal(band.center)), Decimal(decimal(band.margin))
    if abs(band.center) <= band.margin < _SLIVER:
        key, margin, tolerance = Decimal(0), Decimal(0), Tolerance()
    low, high = key - margin, key + margin
    rounded = list(islice(takewhile(lambda value: value <= high, _rounded_from(low, tolerance)), _MOST_NUMBERS + 1))
    if len(rounded) > _MOST_NUMBERS:
        return []
    keys = [Context(figures, ROUND_HALF_UP).plus(key).normalize() for figures in range(1, 11)]
    keys += [Decimal(f"{key:.{places}f}") for places in range(5)]
    right = (value for value in (*rounded, *keys) if low <= value <= high)
    return list(dict.fromkeys(spelling for value in right for spelling in _spellings(value)))


def _rounded_from(low: Decimal, tolerance: Tolerance) -> Iterator[Decimal]:
    """Upward, without end, each with the zeros that its rounding keeps."""
    if tolerance.absolute:
        step = Decimal(1).scaleb(-_places(tolerance))
        value = low.quantize(step, ROUND_CEILING)
        while True:
            yield value
            value += step
    elif tolerance.relative:
        # The smallest exponent bounds the length of the numbers next to zero.
        context = Context(_figures(tolerance), ROUND_CEILING, Emin=-30)
        value = context.plus(low)
        while True:
            yield value.quantize(Decimal(1).scaleb(value.adjusted() + 1 - context.prec))
            value = context.next_plus(value)


def _spellings(value: Decimal) -> Iterator[str]:
    """With and without trailing zeros, a leading zero, thousands separators and a true minus sign."""
    for sign in "-−" if value < 0 else [""]:
        for size in (abs(value), abs(value).normalize()):
            yield from (f"{sign}{size:f}", f"{sign}{size:,f}")
            if 0 < size < 1:
                yield sign + f"{size:f}".removeprefix("0")
