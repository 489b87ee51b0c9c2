"""The test set and the model of accuracy that several stages use."""

from collections.abc import Sequence

from problems.kit.blocks import Table, table
from problems.kit.expressions import UNIT, Slip, Symbol, define, inputs, total

QUESTIONS, READ, FETCHED = 200, 3, 5
HIT, WITH, WITHOUT, TARGET, DISTRACTED = inputs("h a b T a_5", UNIT)
END_TO_END = HIT * WITH + (1 - HIT) * WITHOUT


def hit_rate(ranks: Sequence[int], k: int) -> Symbol:
    alone = Slip(
        "hit-rate-at-rank",
        ranks[k - 1] / QUESTIONS,
        f"You counted only the passages at rank {k}. Recall@{k} counts every rank from 1 through {k}.",
    )
    return define(f"recall@{k}", total(*ranks[:k]) / QUESTIONS, alone)


def rank_table(ranks: Sequence[int]) -> Table:
    return table(["Rank of relevant passage", *range(1, FETCHED + 1), f"Not in top {FETCHED}"], ["Questions", *ranks])
