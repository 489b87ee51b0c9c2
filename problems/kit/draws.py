"""Randomness that depends only on the family, the seed and a label, so that adding a draw shifts no other."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from problems.kit.expressions import Symbol

T = TypeVar("T")


class UnfitError(Exception):
    """These numbers do not make a fair question; the family is run again with others."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UnfitError(reason)


@dataclass(frozen=True)
class Draw:
    """One attempt at a variant. A label gives the same result each time that it is used in the same `scope`."""

    source: str
    attempt: int = 0
    log: dict[str, object] = field(default_factory=dict)
    scope: str = ""

    def __call__(self, ranges: Mapping[Symbol, Sequence[float]]) -> dict[Symbol, float]:
        """One value for each symbol."""
        return {symbol: self.pick(symbol.name, values) for symbol, values in ranges.items()}

    @property
    def steady(self) -> "Draw":
        """Draws that stay the same through every attempt.

        Use them for the story and for which judgment is right, or vetting will favor the easiest case.
        """
        return Draw(self.source, -1, self.log, self.scope)

    @property
    def shared(self) -> "Draw":
        """Steady draws that a problem's follow-ups get too, so that they can speak of the same story."""
        return Draw(self.source, -1, self.log)

    @property
    def for_wording(self) -> "Draw":
        """Draws that change no number or key, such as which lesson closes the problem. They are no part of its id."""
        return Draw(self.source, -1)

    def revised(self, revision: int) -> None:
        """Change every id, for a fix that alters a key, such as the right letter, while the draws stay the same."""
        self.log["revision"] = revision

    def pick(self, label: str, options: Sequence[T]) -> T:
        return self.picks(label, options, 1)[0]

    def picks(self, label: str, options: Sequence[T], count: int) -> list[T]:
        """With replacement."""
        return self._chosen(label, options, [int(share * len(options)) for share in self.uniforms(label, count)])

    def sample(self, label: str, options: Sequence[T], count: int) -> list[T]:
        """Without replacement, in random order."""
        remaining = list(range(len(options)))
        positions = [remaining.pop(int(share * len(remaining))) for share in self.uniforms(label, count)]
        return self._chosen(label, options, positions)

    def shuffled(self, label: str, options: Sequence[T]) -> list[T]:
        return self.sample(label, options, len(options))

    def flip(self, label: str) -> bool:
        return self.pick(label, (False, True))

    def uniforms(self, label: str, count: int) -> list[float]:
        # `random()` from a string seed is the one stream that Python promises to keep; numpy promises none.
        generator = random.Random(f"{self.source}/{self.attempt}/{self.scope}{label}")
        shares = [generator.random() for _ in range(count)]
        self.log[label] = shares[:1]
        return shares

    def normals(self, label: str, count: int) -> list[float]:
        from statistics import NormalDist

        return list(map(NormalDist().inv_cdf, self.uniforms(label, count)))

    def _chosen(self, label: str, options: Sequence[T], positions: list[int]) -> list[T]:
        chosen = [options[position] for position in positions]
        # Numbers are logged by value and the rest by position, so that rewording a story keeps its ids.
        self.log[label] = [
            float(option) if isinstance(option, int | float) else position
            for option, position in zip(chosen, positions, strict=True)
        ]
        return chosen


def steps(first: float, last: float, step: float) -> list[float]:
    """An inclusive range of tidy decimals: `steps(0.05, 0.95, 0.05)`."""
    return [round(first + index * step, 10) for index in range(round((last - first) / step) + 1)]
