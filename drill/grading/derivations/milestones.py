"""Which milestone a true line shows. Equivalence is not enough, or echoing the question would earn full marks."""

from collections.abc import Collection, Hashable, Sequence

from drill.grading.algebra.shapes import expectations_in, nodes, shape, symbols_of, terms, tiers
from drill.grading.derivations.pages import START, Work
from drill.grading.derivations.routes import Claim, Route, Stop
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import Constant, Expr, Line, Operation, Relation, Symbol, expand, symbols_in
from problems.kit.figures import listed


def earned(route: Route, claim: Claim, earlier: Sequence[Claim], covered: Collection[str]) -> Stop | None:
    written, stops = claim
    if is_echo(claim, earlier):
        return None
    rewritten = [other.written for other in earlier if other.stops[:1] == stops[:1]]
    marked = [stop for stop in stops if stop.step.milestone]
    fitting = [stop for stop in marked if _look(stop.step.line) == _look(written)]
    fitting = fitting or [stop for stop in marked if _has_form(route, written, stop, stops)]
    # A longer line that passed as simplified turns out, once bettered, to have been a step on the way.
    bettered = [
        line
        for line in rewritten
        for stop in fitting
        if stop.step.form == "simplified" and _size(line) > _size(written) and _has_form(route, line, stop, stops)
    ]
    for line in bettered if fitting else [written]:
        fitting += [stop for stop in marked if stop.step.form == "any" and _moves_on(route, line, stop, stops)]
    return next((stop for stop in fitting if stop.step.milestone not in covered), None)


def is_echo(claim: Claim, earlier: Sequence[Claim]) -> bool:
    """Whether it repeats an earlier line, or the start, which is among the earlier claims."""
    return _look(claim.written) in (_look(other.written) for other in earlier if other.stops[:1] == claim.stops[:1])


def passed_on_the_way(route: Route, reached: Stop, work: Collection[Work], covered: Collection[str]) -> list[str]:
    """The open milestones before this one that the user's own steps have stood in for."""
    alike = route.matching(reached.opened) if isinstance(reached.opened, Expr) else []
    passed = []
    for stop in route.stops:
        is_open = stop.step.milestone not in covered and stop is not route.result
        if stop.index < reached.index and stop.step.milestone and is_open:
            is_a_stage = isinstance(stop.opened, Relation) or stop in alike or reached is route.limit
            stand_ins = {"slope", "condition", "square"} if stop.order else {"loss"}
            if (work and is_a_stage) or (stop.order < 2 and stand_ins.intersection(work)):
                passed.append(stop.step.milestone)
    return passed


def _look(line: Line) -> Hashable:
    """A shape alone does not tell a/(b/c) from a·c/b."""
    return shape(line), isinstance(line, Expr) and tiers(line)


def _has_form(route: Route, written: Line, stop: Stop, equivalents: list[Stop]) -> bool:
    model = stop.step.line
    if stop.step.form == "solved":
        return isinstance(written, Relation) and _is_solved(route, written)
    if stop.step.form == "any" or not _is_within(written, model):
        return False
    if before := [other.step.line for other in equivalents if other.step.milestone and other.index < stop.index]:
        return _is_simpler(written, model, before[-1])
    # Whatever the route itself passes through on the way is not simple enough.
    passed = [other.step.line for other in equivalents if other.index < stop.index]
    limits = [_size(line) - 1 for line in passed if _is_within(line, model) and _size(line) > _size(model)]
    return _size(written) <= min([_size(model) + max(2, _size(model) // 2), *limits])


def _is_simpler(written: Line, model: Line, before: Line) -> bool:
    """For a line that must be told from an equal one, `before`, which has a mark of its own."""
    random = symbols_of(*expectations_in(before))
    if set(symbols_of(before)) - {*symbols_of(model), *random}:
        # The step is there to be rid of a symbol, and any form will do.
        return True
    if isinstance(written, Relation) or isinstance(model, Relation):
        return _size(written) <= _size(model) * 3 // 2
    # Shorthand may be written out, as sigmoid(z) for p.
    is_as_plain = terms(written) <= terms(model) and tiers(written) <= tiers(expand(model))
    return is_as_plain and _size(written) <= _size(model) * 3 // 2


def _is_solved(route: Route, written: Relation) -> bool:
    subject = route.solution.subject if route.solution else route.part.unknown
    sides = (written.left, written.right), (written.right, written.left)
    return any(side == subject and subject not in symbols_of(other) for side, other in sides)


def _is_within(written: Line, model: Line) -> bool:
    """Whether it uses no symbol and no expectation that the model lacks."""
    has_its_expectations = {*map(shape, expectations_in(written))} <= {*map(shape, expectations_in(model))}
    return has_its_expectations and set(symbols_of(written)) <= set(symbols_in(model, deep=True))


def _moves_on(route: Route, written: Line, stop: Stop, equivalents: list[Stop]) -> bool:
    """A rewriting of the start must at least be rid of what this step is rid of, and be ready for a limit after it."""
    if equivalents[0].index != START:
        return True
    following = route.part.steps[stop.index + 1 :][:1]
    if any(step.by == "limit" for step in following) and _grows(written, route.part.unknown):
        return False
    return not (_features(equivalents[0].step.line) - _features(stop.step.line)) & _features(written)


def _features(line: Line) -> set[object]:
    powers = {node.operator for node in nodes(line) if isinstance(node, Operation)} & {"exp", "^"}
    return {*symbols_of(line), *powers}


def _grows(line: Line, unknown: Symbol | None) -> bool:
    """Whether the unknown stands anywhere but in a divisor."""
    match line:
        case Operation("/", (top, _)):
            return _grows(top, unknown)
        case Operation("^", (_, Operation("negate", _))):
            return False
        case Operation("^", (_, Constant(power))) if power < 0:
            return False
        case Operation(_, operands):
            return any(_grows(operand, unknown) for operand in operands)
    return line == unknown


def wanted(part: Derivation, step: Step) -> str:
    """What to write for a milestone, without giving it away."""
    line = step.line
    if step.form == "solved":
        advice = f"solve for {part.unknown}"
    elif isinstance(line, Relation):
        advice = f"write the {'equation' if line.comparison == '=' else 'inequality'} that your result comes from"
    else:
        advice = f"write {step.label or 'the expression'}"
        if step.form == "simplified":
            advice += f" in its simplest form, using only {listed(symbol.name for symbol in symbols_of(line))}"
        elif any(other.form == "simplified" for other in part.steps[part.steps.index(step) + 1 :]):
            advice = "show a step that leads to your result"
    return f"for “{step.milestone}”, {advice}"


def _size(line: Line) -> int:
    return len(list(symbols_in(line)))
