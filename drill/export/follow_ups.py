"""Follow-ups as ordinary parts, for formats that cannot choose a question by the last answer."""

from collections.abc import Iterator
from dataclasses import replace

from problems.kit.parts import Explain
from problems.kit.problem import Part, Problem


def with_follow_ups(problem: Problem) -> Problem:
    """After each answer in words come the follow-ups that someone who got them all right would be asked."""
    return replace(problem, parts=tuple(each for part in problem.parts for each in (part, *_hardest_route(part))))


def without_follow_ups(problem: Problem) -> Problem:
    added = {each.key for part in problem.parts for each in _hardest_route(part)}
    return replace(problem, parts=tuple(part for part in problem.parts if part.key not in added))


def _hardest_route(part: Part) -> Iterator[Part]:
    were_right: list[bool] = []
    while isinstance(part, Explain) and (follow_up := part.next_follow_up(were_right)):
        yield follow_up.part
        were_right.append(True)
