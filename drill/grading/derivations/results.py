"""The answer that a statement gives, right or wrong, so that later parts can be graded against it."""

from drill.grading.algebra.shapes import expectations_in, symbols_of
from drill.grading.derivations.chains import Chain
from drill.grading.derivations.meanings import Side
from drill.grading.derivations.routes import Route, Solution
from problems.kit.expressions import Expr


def result_in(route: Route, chain: Chain, *, is_wrong: bool) -> Expr | None:
    """`None` unless it gives the unknown, or the quantity asked for, alone and in the question's symbols."""
    if not chain.sides or not (is_wrong or chain.holds):
        return None
    if route.solution:
        sides = _solved(route.solution, chain) if is_wrong or any(each.stops for each in chain.findings) else []
    else:
        sides = _asked_for(route, chain, is_wrong=is_wrong)
    return next(filter(None, (_in_symbols(route, side) for side in reversed(sides) if not side.is_label)), None)


def _solved(solution: Solution, chain: Chain) -> list[Side]:
    first, *rest = chain.sides
    if first.value == solution.subject:
        return [side for side in rest if solution.subject not in symbols_of(side.value)]
    is_mirrored = bool(rest) and rest[-1].value == solution.subject
    return [first] if is_mirrored and solution.subject not in symbols_of(first.value) else []


def _asked_for(route: Route, chain: Chain, *, is_wrong: bool) -> list[Side]:
    wanted, first = route.result, chain.sides[0]
    sides = [side for side in chain.sides if wanted is not route.limit or route.variable not in symbols_of(side.value)]
    if not is_wrong:
        return [side for side in sides if route.equivalent(wanted.opened, side.value)]
    order = route.order_of(first.value) if first.order is None else first.order
    is_bare = order is None and not chain.links
    return sides if order == wanted.order or is_bare else []


def _in_symbols(route: Route, side: Side) -> Expr | None:
    is_constant = route.solution is not None and not symbols_of(route.solution.value)
    if not (symbols_of(side.value) or is_constant):
        # It has the story's numbers put in.
        return None
    declared = set(route.part.symbols) - set(route.random)
    forms = (form for form in (side.written, side.value) if not expectations_in(form))
    return next((form for form in forms if set(symbols_of(form)) <= declared), None)
