"""What a coding task is made of."""

import math
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

import numpy as np

from problems.kit.blocks import Block

Arguments: TypeAlias = tuple[Any, ...]
Answer: TypeAlias = float | tuple[float, ...]

# Mostly tiny, so that the first input to fail is one that can be worked by hand.
_DRAWS_BY_SIZE = {0: 20, 1: 100, 2: 300, 3: 300, 4: 100, 5: 60, 6: 60, 8: 60, 10: 60}
_MOST_TINY_CASES, _MOST_OTHER_CASES = 30, 10
_DOCSTRING_WIDTH = 72


@dataclass(frozen=True)
class Mistake:
    """A known wrong program. One that returns a list stands for several, such as one for each order of tied rows.

    Each of those must differ from a right program by this mistake alone. The first mistake that fits is named, so a
    special case is listed before the general one. A `large` mistake shows only in the scale test.
    """

    key: str
    program: Callable[..., Answer | list[Any]]
    message: str
    large: bool = False


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    expected: tuple[float, ...]


@dataclass(frozen=True)
class Level:
    """One level of the tests, with its cases from the smallest up."""

    name: str
    cases: Sequence[Case]


@dataclass(frozen=True, kw_only=True)
class Task:
    """`goal` and `rules` are ASCII, as they go into the starter.

    `draw` makes small arguments of a given size, and `level_of` says in which of `level_names` they belong, if any.
    `draw_large` makes those of the scale test, which grow to `most_rows`.
    """

    name: str
    title: str
    function: str
    parameters: Sequence[str]
    outputs: Sequence[str]
    goal: str
    rules: Sequence[str]
    example: Arguments
    solution: str
    reference: Callable[..., Answer]
    draw: Callable[[Random, int], Arguments]
    level_names: Sequence[str]
    level_of: Callable[..., str | None]
    draw_large: Callable[[np.random.Generator, int], Arguments]
    most_rows: int = 128_000
    speed_advice: str = "One pass over the examples is enough. Look for a sum, a search or a copy inside a loop."
    mistakes: Sequence[Mistake]

    @property
    def signature(self) -> str:
        return f"{self.function}({', '.join(self.parameters)})"

    @property
    def statement(self) -> list[Block]:
        return [f"Write {self.signature}. {self.goal}", *self._all_rules, self.example_text]

    @property
    def example_text(self) -> str:
        return f"For example, {self.call_text(self.example)} returns {answer_text(self.case(self.example).expected)}."

    @property
    def starter(self) -> str:
        goal = textwrap.fill(f'"""{self.goal}', _DOCSTRING_WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 4)
        rules = "\n".join(
            textwrap.fill(rule, _DOCSTRING_WIDTH, initial_indent="    - ", subsequent_indent=" " * 6)
            for rule in self._all_rules
        )
        return f'def {self.signature}:\n{goal}\n\n{rules}\n    """\n    raise NotImplementedError\n'

    @property
    def _all_rules(self) -> list[str]:
        return [
            *self.rules,
            "Use plain Python or numpy; you can treat the inputs as lists or as arrays. The last test has "
            f"{self.most_rows:,} examples, so O(n^2) is too slow.",
        ]

    def call_text(self, arguments: Arguments) -> str:
        named = (f"{name}={value!r}" for name, value in zip(self.parameters, arguments, strict=True))
        return f"{self.function}({', '.join(named)})"

    def case(self, arguments: Arguments) -> Case:
        return Case(arguments, as_tuple(self.reference(*arguments)))

    def large_case(self, rows: int) -> Case:
        return self.case(self.draw_large(np.random.default_rng(rows), rows))

    @cached_property
    def levels(self) -> list[Level]:
        """Every level but the scale test. The inputs are the same on every run."""
        random = Random(self.name)
        cases: dict[str, list[Case]] = {name: [] for name in self.level_names}
        seen: set[str] = set()
        for size, draws in _DRAWS_BY_SIZE.items():
            taken: Counter[str] = Counter()
            for _ in range(draws):
                arguments = self.draw(random, size)
                name = None if repr(arguments) in seen else self.level_of(*arguments)
                seen.add(repr(arguments))
                if name and taken[name] < (_MOST_TINY_CASES if size <= 2 else _MOST_OTHER_CASES):
                    taken[name] += 1
                    cases[name].append(self.case(arguments))
        return [Level(name, found) for name, found in cases.items()]


def as_tuple(answer: Answer) -> tuple[float, ...]:
    return tuple(map(float, answer)) if isinstance(answer, tuple) else (float(answer),)


def answer_text(values: Sequence[float]) -> str:
    shown = ", ".join(f"{value + 0.0:.7g}" for value in values)
    return shown if len(values) == 1 else f"({shown})"


def agree(found: Sequence[float], expected: Sequence[float]) -> bool:
    """To six figures, which allows any order of summing. An undefined value agrees only with another."""
    return len(found) == len(expected) and all(
        math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-7) or (math.isnan(one) and math.isnan(other))
        for one, other in zip(found, expected, strict=True)
    )
