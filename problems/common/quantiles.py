"""A quantile as an expression in its level, so that a wrong level can be carried forward."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from problems.kit.expressions import Expr, maximum, sign, total

# A cumulative weight that equals the level, floating-point noise aside, does not exceed it.
_NOISE = 1e-9


def first_exceeding(level: Expr, values: Sequence[float], weights: Sequence[float] | None = None) -> Expr:
    """The smallest of the `values` whose cumulative weight exceeds `level`. By default, each of n values weighs 1/n."""
    shares = [1 / len(values)] * len(values) if weights is None else weights
    ordered, ordered_shares = zip(*sorted(zip(values, shares, strict=True)), strict=True)
    steps = (
        (following - value) * maximum(sign(level + _NOISE - cumulative), 0)
        for (value, following), cumulative in zip(pairwise(ordered), accumulate(ordered_shares), strict=False)
        if following > value
    )
    return total(ordered[0], *steps)
