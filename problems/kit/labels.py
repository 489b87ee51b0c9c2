"""How parts are labeled. In the app they are lettered; in exports they are numbered, since options have letters."""

from problems.kit.problem import LETTERS, Part, Problem
from problems.names import look_up


def numbered_parts(problem: Problem, number: int) -> list[tuple[str, Part]]:
    """The parts of problem 2, as 2.1, 2.2 and so on."""
    return [(f"{number}.{position}", part) for position, part in enumerate(problem.parts, 1)]


def part_named(problem: Problem, name: str) -> Part:
    """By its key, its letter, or its position counted from 1. A follow-up has only a key."""
    by_key = {part.key: part for part in problem.askable}
    by_letter = dict(zip(LETTERS, problem.parts, strict=False))
    by_position = {str(position): part for position, part in enumerate(problem.parts, 1)}
    return (by_position | by_letter | by_key).get(name.lower()) or by_key[look_up(name, by_key, "part")]
