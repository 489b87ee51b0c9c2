"""What a chain that is not wrong amounts to: claims that can earn marks, working, names, and a result."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from drill.grading.algebra.probes import same
from drill.grading.algebra.shapes import expectations_in, length, shape, symbols_of
from drill.grading.derivations.chains import Chain
from drill.grading.derivations.meanings import Side
from drill.grading.derivations.pages import Definition, Tail, Work
from drill.grading.derivations.routes import Claim, Route, Stop
from drill.grading.reading.statements import MIRRORED
from drill.grading.reading.working.notation import Call, Derivative, Name
from problems.kit.expressions import Expr, Operation, Relation, Symbol, expectation, symbols_in

_AGAIN = re.compile(r"second|2nd|again|twice|more|curvature|convex|hessian|″|''")
_LONGEST_NAMED = 60


def claims_in(route: Route, chain: Chain) -> list[Claim]:
    """Only what is written out can earn a mark: `L′(q) = 0` is true, but does not show the derivative."""
    groups = chain.groups()
    claims = [
        Claim(side.written, stops)
        for group in groups
        if (stops := stops_of(route, chain, group))
        for side in group
        if _is_written_out(route, side)
    ]
    breaks = [(link, finding) for link, finding in chain.judged if finding.kind != "equal"]
    for (link, finding), (before, after) in zip(breaks, pairwise(groups), strict=True):
        comparison = MIRRORED[link.comparison] if finding.is_reversed else link.comparison
        for left, right in product(before[::-1], after) if finding.stops else ():
            if _is_written_out(route, left) and _is_written_out(route, right):
                claims.append(Claim(Relation(left.written, comparison, right.written), list(finding.stops)))
    return [*claims, *_solutions_in(route, chain), *([] if claims else _curvatures_in(route, chain))]


def _curvatures_in(route: Route, chain: Chain) -> Iterator[Claim]:
    """The sign of the second derivative matters only at the solution, so its value there is enough."""
    stops = [stop for stop in route.stops if stop.order == 2]
    if (
        stops
        and isinstance(curvature := stops[0].opened, Expr)
        and chain.holds
        and any(side.order == 2 for side in chain.sides)
    ):
        values = (side for side in chain.sides if not side.leans and same(route.at_solution(curvature), side.value))
        yield from (Claim(side.written, stops) for side in values)


def _is_written_out(route: Route, side: Side) -> bool:
    is_unopened = bool(route.coin or route.split) and bool(expectations_in(side.written))
    return not (side.leans or is_unopened)


def stops_of(route: Route, chain: Chain, group: list[Side]) -> list[Stop]:
    """The reference expressions that a run of equal sides stands for. It is not enough to have the same value."""
    stops = route.matching(group[0].value)
    if orders := {side.order for side in group if side.order is not None}:
        return [stop for stop in stops if stop.order in orders]
    if any(isinstance(side.typed, Derivative | Call) for side in group):
        # dp/dz happens to equal the second derivative of log loss.
        return []
    label = " ".join([*chain.statement.words, *(str(side.typed) for side, _ in chain.strangers)])
    is_first = group[0] is chain.sides[0]
    may_be_second = is_first and (not label or _AGAIN.search(label) is not None)
    return [stop for stop in stops if may_be_second or (stop.order < 2 and length(group[0].written) + len(group) > 2)]


def _solutions_in(route: Route, chain: Chain) -> Iterator[Claim]:
    """`F = 1 − F = 1/2`, and the solution alone or under a name of the user's own."""
    if route.solution is None or route.condition is None or not chain.sides or not chain.holds:
        return
    first, last = chain.sides[0], chain.sides[-1]
    is_equation = len(chain.links) > 1 and all(link.is_equation for link in chain.links)
    is_unnamed = all(finding.kind in ("equal", "instance") for finding in chain.findings) and length(first.value) > 2
    value = last if is_equation and first.value == route.solution.subject else first if is_unnamed else None
    if value and not value.leans and same(route.solution.value, value.value):
        written = Relation(route.solution.subject, "=", value.written)
        yield Claim(written, route.matching(route.opened_relation(written)))


def work_in(route: Route, chain: Chain) -> Iterator[Work]:
    """The true working in it that is not among its claims."""
    for link, finding in chain.judged:
        is_spelled_out = not (link.left.is_label and (link.right.is_label or length(link.right.written) < 2))
        if (finding.kind == "instance" and link.has_unknown and link.left.value != route.part.unknown) or (
            finding.stops
            and is_spelled_out
            and not all(_is_written_out(route, each) for each in (link.left, link.right))
        ):
            yield "condition"
        elif finding.holds and link.left.leans and not link.left.is_label and length(link.right.written) > 2:
            yield "piece"
    for side in chain.sides[chain.inherited :]:
        if isinstance(side.typed, Derivative) and isinstance(side.typed.of, Operation) and side.order:
            yield from ["slope" if side.order > 1 else "loss"] * (not expectations_in(side.typed.of))
        if length(side.written) < 2 and not (side.leans and not side.is_label):
            continue
        order = route.order_of(side.value)
        if order is None and not route.matching(side.value):
            yield from ["piece"] * _is_piece(route, side.value)
        elif not _is_written_out(route, side) and not _restates_loss(route, side):
            yield "slope" if order else "loss"
        elif order == 0 and route.has_derivative and list(symbols_in(side.written)).count(route.variable) == 1:
            yield from ["square"] * (not expectations_in(side.written))


def _restates_loss(route: Route, side: Side) -> bool:
    return route.row_loss is not None and shape(side.written) == shape(expectation(route.row_loss))


def _is_piece(route: Route, value: Expr) -> bool:
    used = set(symbols_of(value))
    pieces = (piece for piece in route.pieces() if len(used) > 1 and set(symbols_of(piece)) & used)
    return any(same(piece, value) or same(piece, -value) for piece in pieces)


def definitions_in(route: Route, chain: Chain) -> Iterator[Definition]:
    for stranger, equal in chain.strangers:
        if " " in str(stranger.typed) and stranger.typed != chain.statement.members[0].expression:
            continue
        if equal and "is" in chain.statement.signs and length(equal.written) < 2:
            # `a miss is L` is talk, not a name for later use.
            continue
        if equal and length(equal.value) <= _LONGEST_NAMED and symbols_of(equal.value) != symbols_of(stranger.value):
            match stranger.typed:
                case Call(function=Name(name), argument=argument) if argument == route.variable:
                    yield Definition(name, equal.written, is_function=True)
                case Name(name) | Call(name):
                    yield Definition(name, equal.written)
    if chain.statement.subject is None or not chain.links or chain.links[0].left.typed != chain.statement.subject:
        return
    link, finding = chain.judged[0]
    subject, name = link.left, chain.statement.subject.name
    is_firm = chain.statement.role == "definition" or not (
        chain.statement.role == "loose" or chain.statement.is_qualified
    )
    if (
        length(link.right.value) > _LONGEST_NAMED
        or link.right.is_label
        or (subject.value == route.variable and finding.holds)
    ):
        return
    if finding.holds and subject.order is None and subject.is_label:
        yield Definition(name, link.right.written, certainty=subject.certainty if finding.kind == "equal" else "own")
    elif finding.kind in ("false", "assumed") and is_firm and not subject.order and symbols_of(link.right.value):
        is_free = subject.certainty != "formal" or chain.statement.role == "definition"
        yield from [Definition(name, link.right.written)] * (
            is_free and (finding.kind == "false" or subject.order is None)
        )


def tail_of(chain: Chain) -> Tail | None:
    if not chain.sides:
        return None
    groups = chain.groups()
    breaks = [(link, finding) for link, finding in chain.judged if finding.kind != "equal"]
    if breaks and breaks[-1][1].stops and not breaks[-1][1].is_reversed:
        return Tail(groups[-1][-1].written, groups[-2][0].written, breaks[-1][0].comparison)
    return Tail(chain.sides[-1].written)


def result_in(route: Route, chain: Chain, *, is_wrong: bool) -> Expr | None:
    """The answer that it gives, right or wrong, if it gives one in the question's symbols."""
    if not chain.sides or (chain.statement.role == "loose" and not chain.holds):
        return None
    first, *rest = chain.sides
    candidates: list[Side] = []
    if route.solution:
        if first.value == route.solution.subject:
            candidates = rest
        elif rest and rest[-1].value == route.solution.subject:
            candidates = [first]
        is_meant = is_wrong or (chain.holds and any(finding.stops for finding in chain.findings))
        candidates = [side for side in candidates if is_meant and route.solution.subject not in symbols_of(side.value)]
    else:
        wanted = route.result
        order = first.order if first.order is not None else route.order_of(first.value)
        if order == wanted.order or (order is None and ((is_wrong and not rest) or same(first.value, wanted.opened))):
            is_limit = wanted is route.limit
            sides = (
                chain.sides
                if is_wrong
                else [side for side in chain.sides if route.equivalent(wanted.opened, side.value)]
            )
            candidates = [side for side in sides if not (is_limit and route.part.unknown in symbols_of(side.value))]
    return next(filter(None, (_in_symbols(route, side) for side in reversed(candidates) if not side.is_label)), None)


def _in_symbols(route: Route, side: Side) -> Expr | None:
    declared: set[Symbol] = set(route.part.symbols) - set(route.random)
    is_numeric = not symbols_of(side.value) and route.solution is not None and bool(symbols_of(route.solution.value))
    is_numeric = is_numeric or (not symbols_of(side.value) and route.solution is None)
    forms = (form for form in (side.written, side.value) if not expectations_in(form) and not is_numeric)
    return next((form for form in forms if set(symbols_of(form)) <= declared), None)
