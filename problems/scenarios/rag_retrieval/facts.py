"""The test set and the model of accuracy that several stages use."""

from collections.abc import Sequence

from problems.kit.blocks import Table, table
from problems.kit.expressions import UNIT, Expr, Slip, Symbol, define, inputs, substitute, total
from problems.scenarios._carried import unless

QUESTIONS, READ, FETCHED = 200, 3, 5
HIT, WITH, WITHOUT, TARGET, DISTRACTED = inputs("h a b T a_5", UNIT)
END_TO_END = HIT * WITH + (1 - HIT) * WITHOUT
NEEDED = (TARGET - WITHOUT) / (WITH - WITHOUT)


def with_own_b(key: Expr) -> Expr:
    """Someone who left b out of the accuracy, or out of the recall needed, goes on as if it were 0."""
    own_b = unless(WITHOUT, END_TO_END, was=HIT * WITH, then=0)
    return substitute(key, {WITHOUT: unless(own_b, NEEDED, was=TARGET / WITH, then=0)})


def hit_rate(ranks: Sequence[int], k: int) -> Symbol:
    alone = Slip(
        "hit-rate-at-rank",
        ranks[k - 1] / QUESTIONS,
        f"You counted only the passages at rank {k}. Recall@{k} counts every rank from 1 through {k}.",
    )
    return define(f"recall@{k}", total(*ranks[:k]) / QUESTIONS, alone)


def rank_table(ranks: Sequence[int]) -> Table:
    return table(["Rank of relevant passage", *range(1, FETCHED + 1), f"Not in top {FETCHED}"], ["Questions", *ranks])
