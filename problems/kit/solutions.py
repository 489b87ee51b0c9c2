"""Worked solutions: the author's working, then each formula with this variant's numbers put in."""

from collections.abc import Iterator
from typing import assert_never

from problems.kit.blocks import Block, Math, table
from problems.kit.derivations import Derivation, Step
from problems.kit.evaluation import evaluate
from problems.kit.expressions import (
    Constant,
    Expr,
    Operation,
    Relation,
    Symbol,
    Values,
    definitions_needed,
    substitute,
    symbols_in,
)
from problems.kit.figures import MINUS, exact, rounded
from problems.kit.keys import key_of, key_text, lettered
from problems.kit.parts import Choice, Construct, Explain, Formula, Interval, Moves, Number, Order
from problems.kit.problem import Part


def solution(part: Part) -> list[Block]:
    return [*part.working, *_closing(part)]


def answer_summary(part: Part) -> str:
    """The key on one line, for reading rather than typing."""
    return key_of(part).readable


def answer_line(part: Part) -> str:
    """The last line of a solution whose calculation does not end in the key."""
    return f"Answer: {answer_summary(part)}."


def step_math(step: Step) -> Math:
    line = step.line
    if step.sign and isinstance(line, Expr):
        line = Relation(line, step.sign, Constant(0))
    return Math((Symbol(step.label), line) if step.label else (line,))


def _closing(part: Part) -> Iterator[Block]:
    match part:
        case Number(answer=Interval()):
            yield answer_line(part)
        case Number():
            yield from _calculation(part)
        case Formula():
            yield Math((part.answer,))
        case Derivation():
            for step in part.steps:
                yield from (step.why, step_math(step))
        case Choice():
            yield from _verdicts(part)
        case Order():
            yield table(["Lowest first", "Value"], *sorted(part.items.items(), key=lambda item: item[1]))
        case Moves():
            rows = zip(part.items.items(), part.directions, strict=True)
            yield table(["", "Before", "After", "Moves"], *([name, *change, way] for (name, change), way in rows))
        case Construct():
            yield f"One of many answers: {key_text(part).replace('-', MINUS)}."
            yield table(
                ["", "Needed", "Reached"],
                *([c.name, f"{c.comparison} {exact(c.bound)}", c.measured(part.example)] for c in part.conditions),
            )
        case Explain():
            yield part.model_answer
        case _:
            assert_never(part)


def _verdicts(part: Choice) -> Iterator[str]:
    """The right options first, and each reason once."""
    by_reason: dict[str, list[str]] = {}
    for letter, option in sorted(lettered(part), key=lambda pair: not pair[1].right):
        by_reason.setdefault(option.why, []).append(f"({letter}) is {'right' if option.right else 'wrong'}")
    for why, verdicts in by_reason.items():
        yield f"{'; '.join(verdicts)}. {why}"


def _calculation(part: Number) -> Iterator[Block]:
    """Each definition in the order that it is needed, then the answer."""
    known = {**part.given, **dict.fromkeys(part.worked, 0.0)}
    for symbol in definitions_needed(part.expression, known):
        if symbol.definition and (symbol == part.expression or isinstance(symbol.definition, Operation)):
            yield _chain([symbol], symbol.definition, part.given)
    if isinstance(part.expression, Operation):
        yield _chain([], part.expression, part.given)
    elif not (isinstance(part.expression, Symbol) and part.expression.definition):
        yield answer_line(part)


def _chain(names: list[Expr], formula: Expr, given: Values) -> Math:
    """name = formula = the formula with numbers in = value, less any side that repeats the one before."""
    numbers = {symbol: given.get(symbol, _shown(evaluate(symbol, given))) for symbol in symbols_in(formula)}
    working = [formula, substitute(formula, numbers)] if isinstance(formula, Operation) else []
    sides = [*names, *working, Constant(_shown(evaluate(formula, given)))]
    return Math(tuple({str(side): side for side in sides}.values()))


def _shown(value: float) -> float:
    return float(f"{value:.1f}") if abs(value) >= 1000 else rounded(round(value, 14) * (1 + 1e-15), 4)
