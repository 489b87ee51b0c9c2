"""Ways to write a later key in terms of earlier results, so that one mistake costs one part."""

from dataclasses import replace

from problems.kit.expressions import Expr, Operand, Relation, Values, maximum, sign
from problems.kit.parts import Choice

_SAME_WITHIN = 0.01


def decided_by(call: Choice, first_wins_if: Relation, given: Values) -> Choice:
    """A choice of two, which follows the user's own results in an inequality."""
    second_wins_if = Relation(first_wins_if.right, first_wins_if.comparison, first_wins_if.left)
    first, second = call.options
    options = [replace(first, right_if=[first_wins_if]), replace(second, right_if=[second_wins_if])]
    return replace(call, options=options, given=given)


def unless(usual: Expr, earlier: Expr, *, was: Expr, then: Operand) -> Expr:
    """`usual`, or `then` if the user's `earlier` result was that mistake, which they would now repeat."""
    made_it = _is_positive(_SAME_WITHIN * abs(was) - abs(earlier - was))
    return usual + made_it * (then - usual)


def _is_positive(amount: Expr) -> Expr:
    return maximum(sign(amount), 0)
