"""Each part as the nearest things that a learning platform can grade."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias, assert_never

from drill.export.answers import instruction, slip_message
from drill.export.instances import numeric_instance
from drill.export.shapes import Ends, Menus, Quantity, Selection, Written, shape_of
from problems.kit.figures import listed
from problems.kit.keys import number_format
from problems.kit.labels import numbered_parts
from problems.kit.parts import Choice, Number
from problems.kit.problem import Part, Problem
from problems.kit.tolerance import EXACT, Tolerance

_WORDS = {"nan": ("undefined", "not defined", "nan"), "inf": ("infinite", "infinity", "inf", "∞")}
_WORDS["-inf"] = tuple(f"{minus}{word}" for minus in "-−" for word in _WORDS["inf"])


@dataclass(frozen=True)
class Band:
    """Every number within `margin` of `center`."""

    center: float
    margin: float
    feedback: str = ""

    def overlaps(self, other: "Band") -> bool:
        return abs(self.center - other.center) <= self.margin + other.margin


@dataclass(frozen=True)
class Numeric:
    """No slip overlaps the right answer."""

    ask: str
    right: Band
    slips: Sequence[Band]
    tolerance: Tolerance


@dataclass(frozen=True)
class Word:
    """`tolerance` is that of the number which another variant may have in its place."""

    ask: str
    accepted: Sequence[str]
    tolerance: Tolerance = EXACT


@dataclass(frozen=True)
class Pick:
    ask: str
    choice: Choice


@dataclass(frozen=True)
class Essay:
    ask: str

    @classmethod
    def of(cls, part: Part) -> "Essay":
        return cls(f"Answer in writing ({instruction(part)}).")


Task: TypeAlias = Numeric | Word | Pick | Menus | Essay


@dataclass(frozen=True)
class Converted:
    """`change` says, for the teacher, what became of a part that is no longer asked as it is in the app."""

    label: str
    part: Part
    tasks: Sequence[Task]
    change: str = ""

    @property
    def is_essay(self) -> bool:
        return isinstance(self.tasks[0], Essay)


def convert(problem: Problem, number: int) -> list[Converted]:
    """`number` is the problem's place in the quiz."""
    return [Converted(label, part, *_tasks(part, problem)) for label, part in numbered_parts(problem, number)]


def decimal(value: float, figures: int = 13) -> str:
    """With no exponent, which not every importer reads."""
    return f"{Decimal(f'{value + 0.0:.{figures}g}'):f}"


class Changes:
    """Collects what was changed in which parts, to tell the teacher once."""

    def __init__(self) -> None:
        self._places: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def note(self, change: str, label: str) -> None:
        if change:
            self._places[change][label] = None

    def notices(self) -> Iterable[str]:
        for change, labels in self._places.items():
            yield f"{change} ({'part' if len(labels) == 1 else 'parts'} {listed(labels)})."


def _tasks(part: Part, problem: Problem) -> tuple[list[Task], str]:
    shape = shape_of(part)
    match shape:
        case Quantity(bounds=None):
            return [_quantity_task(shape)], "An undefined or infinite answer is typed as a word"
        case Quantity():
            return [_quantity_task(shape)], ""
        case Ends(lower, upper):
            ends = {"lower": _quantity_task(lower), "upper": _quantity_task(upper)}
            labeled: list[Task] = [
                replace(task, ask=f"The {end} end of the interval. {task.ask}") for end, task in ends.items()
            ]
            return labeled, "An interval is entered as two numbers, one for each end"
        case Selection(choice):
            return [Pick("Select all that apply." if choice.several else "Select one.", choice)], ""
        case Menus():
            return [shape], "An ordering is graded row by row, with partial credit"
        case Written():
            if shape.formula and (instance := numeric_instance(shape.formula, problem.id, problem.given)):
                task = _numeric(instance)
                change = "A formula is graded by its value at one point"
                return [replace(task, ask=f"{instance.prompt} {task.ask}")], change
            return [Essay.of(part)], f"{shape.name} becomes an essay, which you grade with a rubric"
        case _:
            assert_never(shape)


def _quantity_task(quantity: Quantity) -> Numeric | Word:
    part = quantity.number
    if math.isfinite(part.value):
        return _numeric(part)
    # Where the prompt itself offers the word, nothing here need set this variant apart from one with a number.
    words = _WORDS[str(part.value)]
    ask = _ask(part) if words[0] in part.prompt else "Give a decimal number, or a word if there is no finite answer."
    return Word(ask, words, part.tolerance)


def _ask(part: Number) -> str:
    return f"Give {number_format(part, 'decimal number')}."


def _numeric(part: Number) -> Numeric:
    bounds = Quantity(part).bounds
    assert bounds is not None
    center = sum(bounds) / 2
    tolerance = part.tolerance
    if not (tolerance.relative or tolerance.absolute) and not tolerance.accepts(round(center, 4), center):
        # The app would take 1/3 here, but a platform takes only decimals.
        return _numeric(replace(part, tolerance=Tolerance(absolute=0.0001)))
    right = Band(center, (bounds[1] - bounds[0]) / 2)
    slips = [Band(trap.value, tolerance.margin(trap.value), slip_message(trap.slip)) for trap in part.traps]
    apart = [slip for slip in slips if math.isfinite(slip.center) and not slip.overlaps(right)]
    return Numeric(_ask(part), right, apart, tolerance)
