"""The expression tree that authors write formulas in, and that typed answers are read into.

It keeps terms in the order written, so a worked solution shows the formula as people know it. Algebra is sympy's job.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Literal, TypeAlias, Union

Operator: TypeAlias = Literal[
    "+", "-", "*", "/", "^", "negate", "sqrt", "ln", "log2", "log10", "exp", "abs", "sign", "factorial", "max", "min",
    "E",
]  # fmt: skip
Comparison: TypeAlias = Literal["=", "<", "≤", ">", "≥"]
Operand: TypeAlias = Union["Expr", float, Fraction]
Domain: TypeAlias = tuple[float, float]

POSITIVE: Domain = (0, math.inf)
UNIT: Domain = (0, 1)
REAL: Domain = (-math.inf, math.inf)


def _binary(operator: Operator, *, reflected: bool = False) -> Callable[[Expr, Operand], Expr]:
    def method(self: Expr, other: Operand) -> Expr:
        return apply(operator, other, self) if reflected else apply(operator, self, other)

    return method


def _comparing(comparison: Comparison) -> Callable[[Expr, Operand], Relation]:
    return lambda self, other: Relation(self, comparison, as_expression(other))


class Expr:
    """A `Constant`, a `Symbol` or an `Operation`. `str()` prints it in Unicode."""

    __add__, __radd__ = _binary("+"), _binary("+", reflected=True)
    __sub__, __rsub__ = _binary("-"), _binary("-", reflected=True)
    __mul__, __rmul__ = _binary("*"), _binary("*", reflected=True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", reflected=True)
    __pow__, __rpow__ = _binary("^"), _binary("^", reflected=True)
    __lt__, __le__, __gt__, __ge__ = _comparing("<"), _comparing("≤"), _comparing(">"), _comparing("≥")

    # Without this, a numpy scalar on the left would wrap the tree in an object array.
    __array_ufunc__ = None

    def __neg__(self) -> Expr:
        return apply("negate", self)

    def __abs__(self) -> Expr:
        return apply("abs", self)

    def __str__(self) -> str:
        from problems.kit.notation import unicode_of

        return unicode_of(self)


@dataclass(frozen=True)
class Constant(Expr):
    value: float | Fraction


@dataclass(frozen=True)
class Symbol(Expr):
    """An input or, with a definition, shorthand for a formula.

    The name is what is printed: `C_fp`, `τ`, `F(c)`. Aliases are other ways to type it. The domain is an open interval.
    """

    name: str
    definition: Expr | None = field(default=None, hash=False)
    slips: tuple[Slip, ...] = field(default=(), compare=False, repr=False)
    domain: Domain = field(default=POSITIVE, compare=False, repr=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Operation(Expr):
    operator: Operator
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Relation:
    """An equation or an inequality."""

    left: Expr
    comparison: Comparison
    right: Expr

    def __str__(self) -> str:
        return f"{self.left} {self.comparison} {self.right}"

    def __bool__(self) -> bool:
        raise TypeError(f"{self} has no truth value: evaluate its sides first")


Line: TypeAlias = Expr | Relation
Values: TypeAlias = Mapping[Symbol, float]


@dataclass(frozen=True)
class Slip:
    """A wrong answer that people really give, under a permanent key.

    With `convention`, it is right under another valid definition: it is explained and costs nothing.
    """

    key: str
    answer: Operand | Relation
    message: str
    convention: bool = False


def as_expression(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else Constant(operand)


def apply(operator: Operator, *operands: Operand) -> Expr:
    return Operation(operator, tuple(map(as_expression, operands)))


def inputs(names: str, domain: Domain = POSITIVE) -> tuple[Symbol, ...]:
    return tuple(Symbol(name, domain=domain) for name in names.split())


def define(name: str, definition: Operand, *slips: Slip, aliases: tuple[str, ...] = ()) -> Symbol:
    """Name a formula, or a number that the core computed. Whatever is built on it inherits its slips."""
    return Symbol(name, as_expression(definition), slips, REAL, aliases)


def equation(left: Operand, right: Operand) -> Relation:
    return Relation(as_expression(left), "=", as_expression(right))


def total(*terms: Operand) -> Expr:
    return reduce(lambda left, right: left + right, map(as_expression, terms))


def _function(operator: Operator) -> Callable[[Operand], Expr]:
    return lambda operand: apply(operator, operand)


sqrt, exp, expectation = _function("sqrt"), _function("exp"), _function("E")
ln, log2, log10 = _function("ln"), _function("log2"), _function("log10")


def sign(operand: Operand) -> Expr:
    """1, 0 or −1."""
    return apply("sign", operand)


def maximum(*operands: Operand) -> Expr:
    return apply("max", *operands)


def minimum(*operands: Operand) -> Expr:
    return apply("min", *operands)


def symbols_in(line: Line, *, deep: bool = False) -> Iterator[Symbol]:
    """Each symbol as written, repeats included. With `deep`, a definition's own symbols come just before it."""
    match line:
        case Relation(left, _, right):
            yield from symbols_in(left, deep=deep)
            yield from symbols_in(right, deep=deep)
        case Operation(_, operands):
            for operand in operands:
                yield from symbols_in(operand, deep=deep)
        case Symbol(_, definition):
            if deep and definition is not None:
                yield from symbols_in(definition, deep=True)
            yield line


def substitute(expression: Expr, replacements: Mapping[Symbol, Operand]) -> Expr:
    """Replace the symbols as written; definitions are not opened."""
    match expression:
        case Symbol() if expression in replacements:
            return as_expression(replacements[expression])
        case Operation(operator, operands):
            return Operation(operator, tuple(substitute(operand, replacements) for operand in operands))
    return expression


def expand(expression: Expr) -> Expr:
    """Open every definition, so that only inputs remain."""
    match expression:
        case Symbol(_, Expr() as definition):
            return expand(definition)
        case Operation(operator, operands):
            return Operation(operator, tuple(map(expand, operands)))
    return expression


def expand_alike(first: Expr, second: Expr) -> bool:
    """Whether `expand` gives the same for both. It builds neither, and stops at the first difference."""
    if isinstance(first, Symbol) and first.definition is not None:
        return expand_alike(first.definition, second)
    if isinstance(second, Symbol) and second.definition is not None:
        return expand_alike(first, second.definition)
    if isinstance(first, Operation) and isinstance(second, Operation):
        same_shape = first.operator == second.operator and len(first.operands) == len(second.operands)
        return same_shape and all(map(expand_alike, first.operands, second.operands))
    return first == second


def definitions_needed(expression: Expr, known: Values) -> list[Symbol]:
    """The defined symbols that must be worked out, each after those that it is built on."""
    needed: list[Symbol] = []
    for symbol in symbols_in(expression):
        if symbol.definition is not None and symbol not in known:
            needed += [*definitions_needed(symbol.definition, known), symbol]
    return list(dict.fromkeys(needed))
