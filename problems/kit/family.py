"""A family turns a seed into a vetted problem with a reproducible id."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar
from zlib import crc32

from problems.kit.draws import Draw, UnfitError
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol, definitions_needed
from problems.kit.parts import Choice, Moves, Number, Order
from problems.kit.problem import Part, Problem
from problems.kit.vetting import vet

MOST_ATTEMPTS = 2000

T = TypeVar("T")


@dataclass(frozen=True)
class Family:
    name: str
    topic: str
    level: int
    title: str
    kinds: tuple[str, ...]
    write: Callable[[Draw], Problem]

    def issue(self, seed: int) -> Problem:
        problem, draw = first_fit(self.name, seed, lambda draw: vetted(self.write(draw), draw))
        problem_id = f"{self.name}.{seed}.{fingerprint([problem], draw)}"
        return replace(problem, id=problem_id, family=self.name, topic=self.topic, level=self.level, title=self.title)


def family(*, level: int, kinds: str) -> Callable[[Callable[[Draw], Problem]], Family]:
    """Make a family of a function: its name, folder and docstring give the family's name, topic and title.

    `kinds` names the kinds of part that its variants have, so that the catalog can be listed without issuing any.
    """

    def declare(write: Callable[[Draw], Problem]) -> Family:
        topic = write.__module__.rpartition(".")[0].rpartition(".")[2].replace("_", "-")
        title = (write.__doc__ or "").strip()
        return Family(write.__name__.replace("_", "-"), topic, level, title, tuple(kinds.split()), write)

    return declare


def first_fit(name: str, seed: int, write: Callable[[Draw], T]) -> tuple[T, Draw]:
    """Run `write` on fresh draws until nothing turns its numbers down."""
    refusals: Counter[str] = Counter()
    for attempt in range(MOST_ATTEMPTS):
        draw = Draw(f"{name}/{seed}", attempt)
        try:
            return write(draw), draw
        except UnfitError as refusal:
            refusals[str(refusal)] += 1
    raise RuntimeError(f"{name} found no fair variant for seed {seed}: {refusals.most_common(3)}")


def vetted(problem: Problem, draw: Draw) -> Problem:
    """The problem as it is shown, or `UnfitError`."""
    problem = replace(problem, parts=tuple(_prepared(part, problem, draw) for part in problem.parts))
    vet(problem)
    return replace(problem, parts=tuple(_without_repeated_working(problem.parts)))


def _without_repeated_working(parts: Iterable[Part]) -> Iterator[Part]:
    """Tell each number part which of its definitions an earlier part has worked out, to the same value."""
    worked: set[tuple[Symbol, float]] = set()
    for part in parts:
        if not isinstance(part, Number):
            yield part
            continue
        needed = [(symbol, evaluate(symbol, part.given)) for symbol in definitions_needed(part.expression, part.given)]
        repeats = [symbol for symbol, value in needed if (symbol, value) in worked and symbol != part.expression]
        yield replace(part, worked=tuple(repeats)) if repeats else part
        worked.update(needed)


def _prepared(part: Part, problem: Problem, draw: Draw) -> Part:
    """Make the part stand alone, and leave nothing to be learned from the order of its options."""
    label = f"order of {part.key}"
    part = replace(part, given={**problem.given, **part.given})
    match part:
        case Choice(ordered=False):
            return replace(part, options=draw.shuffled(label, part.options))
        case Order():
            return replace(part, items=dict(draw.shuffled(label, list(part.items.items()))))
        case Moves():
            return replace(part, items=dict(draw.shuffled(label, list(part.items.items()))))
    return part


def fingerprint(problems: Iterable[Problem], draw: Draw) -> str:
    numbers: list[float] = []
    for problem in problems:
        numbers += [*problem.given.values(), *(part.value for part in problem.parts if isinstance(part, Number))]
    # Times π, no tidy number sits on a rounding boundary, where its last bit could differ between machines.
    digits = [f"{round(number, 12) * math.pi + 0.0:.5e}" for number in numbers]
    return f"{crc32(repr((sorted(draw.log.items()), digits)).encode()):08x}"
