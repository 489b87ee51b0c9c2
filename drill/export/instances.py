"""For platforms that cannot grade algebra: a formula's value at a point that tells it from each slip."""

import math
from collections.abc import Iterator, Sequence

from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Operation, Relation, Symbol, Values, as_expression, expand, symbols_in
from problems.kit.figures import exact, listed, rounded
from problems.kit.parts import Formula, Number

_TRIES = 40
_SHARES = (0.15, 0.2, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.8, 0.85)
_OFFSETS = (2, 3, 4, 5, 6, 7, 8, 9, 12)


def numeric_instance(part: Formula, source: str, given: Values) -> Number | None:
    """`source` seeds the point, which keeps the story's `given` values if it can.

    `None` if the formula holds a random term, or no point tells it from its slips.
    """
    random = {symbol for term in part.moments for symbol in symbols_in(term)}
    stated = [symbol for symbol in part.symbols if symbol not in random]
    free = list(dict.fromkeys(each for symbol in stated for each in symbols_in(expand(symbol))))
    if not stated or not _is_function_of(part.answer, free):
        return None
    slips = [
        slip
        for slip in part.slips
        if not isinstance(slip.answer, Relation) and _is_function_of(as_expression(slip.answer), free)
    ]
    own = {symbol: given[symbol] for symbol in free if symbol in given}

    def instances(kept: Values) -> Iterator[Number]:
        caveat = "" if kept == own else ", ignoring the numbers above"
        for attempt in range(_TRIES):
            point = {**Draw(f"{source}/{part.key}", attempt)({symbol: _tidy_values(symbol) for symbol in free}), **kept}
            shown = {symbol: kept.get(symbol, rounded(evaluate(symbol, point), 4)) for symbol in stated}
            values = listed(f"{symbol} = {exact(value)}" for symbol, value in shown.items())
            prompt = f"Find the formula, then give its value at {values}{caveat}."
            if _is_fair(instance := Number(part.key, prompt, part.answer, slips, given=point), shown):
                yield instance

    return _preferred(instances(own)) or _preferred(instances({}))


def _preferred(instances: Iterator[Number]) -> Number | None:
    """Most of these formulas are rates or costs, and a negative one would look like a mistake."""
    instance = None
    for instance in instances:
        if instance.value > 0:
            break
    return instance


def _is_function_of(expression: Expr, free: Sequence[Symbol]) -> bool:
    return all(
        node in free if isinstance(node, Symbol) else node.operator != "E" for node in _nodes(expand(expression))
    )


def _nodes(expression: Expr) -> Iterator[Symbol | Operation]:
    if isinstance(expression, Symbol | Operation):
        yield expression
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _nodes(operand)


def _tidy_values(symbol: Symbol) -> list[float]:
    low, high = symbol.domain
    if high - low < math.inf:
        spread = [low + share * (high - low) for share in _SHARES]
        return [round(value, 6) if high - low < 5 else round(value) for value in spread]
    if high < math.inf:
        return [high - offset for offset in _OFFSETS]
    return [max(low, 0) + offset for offset in _OFFSETS]


def _is_fair(instance: Number, shown: Values) -> bool:
    """It is an ordinary number, the rounded values that are shown lead to it, and no slip does."""
    return (
        1e-4 < abs(instance.value) < 1e9
        and all(map(math.isfinite, shown.values()))
        and instance.accepts(evaluate(instance.expression, {**instance.given, **shown}), widths=0.2)
        and not any(instance.accepts(trap.value, widths=3) for trap in instance.all_traps)
    )
