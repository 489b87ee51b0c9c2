"""Sentences that give the loss for one outcome, such as `if y = 1, the loss is (1 − q)²`."""

from collections.abc import Sequence

from drill.grading.algebra.probes import same
from drill.grading.algebra.shapes import symbols_of
from drill.grading.derivations.chains import Chain
from drill.grading.derivations.routes import Route
from drill.grading.derivations.rules import Link
from drill.grading.verdicts import Grade, wrong
from problems.kit.expressions import Constant, Expr, substitute


def objection_in_one_case(route: Route, chain: Chain, others: Sequence[Chain]) -> Grade | None:
    """Only a sentence with one condition and one claim is judged, so that the two surely belong together."""
    if len(others) != 1 or len(chain.links) != 1 or len(others[0].links) != 1 or chain.statement.role != "claim":
        return None
    (claim,), (condition,) = chain.links, others[0].links
    if claim.left.order != 0 or not claim.is_equation or chain.holds:
        return None
    is_its_condition = others[0].statement.role == "condition" and "unless" not in chain.statement.words
    if is_its_condition and _is_mistaken(route, condition, claim.right.value):
        return wrong(f"That is not the loss when {condition.relation}.")
    return None


def _is_mistaken(route: Route, condition: Link, given: Expr) -> bool:
    """Whether it is the loss of the other label or, for an outcome on one side of c, another formula in its symbols."""
    loss, subject, bound = route.row_loss, condition.left.value, condition.right.value
    if loss is None:
        return False
    if route.coin and subject == route.coin.variable and condition.is_equation and isinstance(bound, Constant):
        return same(substitute(loss, {route.coin.variable: 1 - bound}), given)
    if route.split and {subject, bound} == {route.split.variable, route.split.at} and not condition.is_equation:
        is_below = (condition.comparison in "<≤") == (subject == route.split.variable)
        truth, given = (route.split.on_side(each, is_below=is_below) for each in (loss, given))
        return set(symbols_of(given)) == set(symbols_of(truth)) and not same(truth, given)
    return False
