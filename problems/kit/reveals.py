"""What it hides: the closing lesson of a problem, with claims that are computed from its own numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from problems.kit.blocks import Block, Table, table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol, Values
from problems.kit.parts import direction

# The value of each metric, by name, in each of several cases, by name.
Scores: TypeAlias = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Reveal:
    """`claims` maps each thing that `text` asserts to whether it holds here. One false claim, and it is not issued."""

    text: str
    evidence: Sequence[Block]
    claims: Mapping[str, bool]

    @property
    def is_true(self) -> bool:
        return all(self.claims.values())


def one_of(draw: Draw, usual: Reveal, *others: Reveal) -> Reveal:
    """One of several lessons, so that a repeat teaches something new.

    Only the `usual` one must be true of every variant. Any other is drawn only where its own claims hold, so adding one
    changes no id.
    """
    if not usual.is_true:
        return usual
    return draw.for_wording.pick("lesson", [lesson for lesson in (usual, *others) if lesson.is_true])


def measured(metrics: Sequence[Symbol], values: Values) -> dict[str, float]:
    return {metric.name: evaluate(metric, values) for metric in metrics}


def score_table(scores: Scores) -> Table:
    """A row for each case and a column for each metric."""
    return table(["", *next(iter(scores.values()))], *([case, *row.values()] for case, row in scores.items()))


def _change(scores: Scores, metric: str) -> str:
    first, second = scores.values()
    return direction(first[metric], second[metric])


def blind_spot(text: str, scores: Scores, *, same: str, moves: str) -> Reveal:
    """Two cases that one metric cannot tell apart, though another can."""
    claims = {
        f"{same} is unchanged": _change(scores, same) == "same",
        f"{moves} changes": _change(scores, moves) != "same",
    }
    return Reveal(text, [score_table(scores)], claims)


def reversal(text: str, scores: Scores, *, first: Mapping[str, str], evidence: Sequence[Block] = ()) -> Reveal:
    """Two cases that the metrics rank differently. `first` says where the first case stands: "higher" or "lower"."""
    claims = {
        f"the first case has the {standing} {metric}": _change(scores, metric)
        == {"higher": "down", "lower": "up"}[standing]
        for metric, standing in first.items()
    }
    return Reveal(text, [score_table(scores), *evidence], claims)
