"""A quantile as an expression in its level, so that a wrong level can be carried forward."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from problems.kit.expressions import Expr, maximum, sign, total

# A cumulative weight that equals the level, floating-point noise aside, does not exceed it.
_NOISE = 1e-9


def first_exceeding(level: Expr, values: Sequence[float], weights: Sequence[float]) -> Expr:
    """The first of the sorted `values` whose cumulative weight exceeds `level`."""
    steps = (
        (following - value) * maximum(sign(level + _NOISE - cumulative), 0)
        for (value, following), cumulative in zip(pairwise(values), accumulate(weights), strict=False)
    )
    return total(values[0], *steps)
