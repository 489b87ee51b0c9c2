"""Finite sums in closed form, and limits."""

from fractions import Fraction
from itertools import pairwise

from drill.grading.algebra.probes import same
from drill.grading.algebra.shapes import symbols_of
from drill.grading.verdicts import UncheckableError
from problems.kit.expressions import Constant, Expr, Symbol, substitute, total

_HIGHEST_DEGREE = 2
# So far out that even 1/√n is lost in the 60 digits at which values are compared.
_FAR = Constant(Fraction(10**100))


def summed(term: Expr, index: Symbol, first: Expr, last: Expr) -> Expr:
    """The sum of a polynomial in the index, by Newton's forward differences."""
    count = last if first == Constant(1) else last - first + 1
    row = [substitute(term, {index: first + step if step else first}) for step in range(_HIGHEST_DEGREE + 2)]
    pieces: list[Expr] = []
    ways = count
    for order in range(1, _HIGHEST_DEGREE + 2):
        pieces.append(ways * row[0])
        row = [later - earlier for earlier, later in pairwise(row)]
        if all(same(difference, Constant(0)) for difference in row):
            return total(*pieces)
        ways = ways * (count - order) / (order + 1)
    raise UncheckableError


def far_out(expression: Expr, variable: Symbol) -> Expr:
    """The limit as the variable grows without bound, to more digits than are compared. It can prove nothing."""
    return substitute(expression, {variable: _FAR})


def is_alike_far_out(left: Expr, right: Expr, variable: Symbol) -> bool:
    """Whether the two have one limit, or grow alike as n + 1 and n do."""
    return variable in symbols_of(left, right) and same(far_out(left, variable), far_out(right, variable))
