"""An experiment in use: where its controls stand, and what that shows."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from problems.kit.figures import capitalized
from problems.lab.experiment import Change, Experiment, Reading


@dataclass(frozen=True)
class Outcome:
    """`before` is the reading that the sentence compares with."""

    reading: Reading
    before: Reading
    sentence: str


class Trial:
    """Moving a control computes nothing. Any run of moves costs one reading, when the outcome is next asked for."""

    def __init__(self, experiment: Experiment, seed: int = 0) -> None:
        self.experiment = experiment
        self._read = lru_cache(maxsize=4)(experiment.set_up(np.random.default_rng(seed)))
        self.reset()

    def reset(self) -> None:
        self.settings = {control.key: control.start for control in self.experiment.controls}
        self.at_start = self._read(**self.settings)
        self._outcome = Outcome(self.at_start, self.at_start, self.experiment.things_to_try[0])
        self._unread_move: tuple[str, float] | None = None

    def move(self, key: str, value: float) -> None:
        if value == self.settings[key]:
            return
        if self._unread_move is None or self._unread_move[0] != key or self._unread_move[1] == value:
            self._unread_move = key, self.settings[key]
        self.settings[key] = value

    @property
    def outcome(self) -> Outcome:
        if self._unread_move:
            key, old = self._unread_move
            before, after = self._read(**self.settings | {key: old}), self._read(**self.settings)
            sentence = self.experiment.narrate(Change(key, old, self.settings, before.figures, after.figures))
            self._outcome, self._unread_move = Outcome(after, before, capitalized(sentence)), None
        return self._outcome
