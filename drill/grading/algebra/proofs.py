"""Exact proofs in sympy's polynomial rings, where every step can be counted and so none can hang.

An expression becomes a ratio of polynomials. Each logarithm, root, exponential and absolute value is broken into
simplest pieces, and each piece is one more variable. A result holds wherever the expressions are defined.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from sympy import ZZ, factorint
from sympy.polys.polyerrors import HeuristicGCDFailed
from sympy.polys.rings import ring

from drill.grading.algebra.precise import as_fraction
from problems.kit.expressions import POSITIVE, REAL, Constant, Domain, Expr, Operation, Symbol

T = TypeVar("T")
Polynomial = Any

_RING, *_VARIABLES = ring("x:24", ZZ)
_ONE = _RING.one
_BUDGET = 30_000  # products of two terms; about 50 ms
_HIGHEST_POWER = 40
_MOST_BITS = 4000
_LARGEST_GCD = 30_000  # bits of the one integer that sympy packs a polynomial into


class _OutOfReachError(Exception):
    pass


class _Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial = _ONE


def _attempt(proof: Callable[["_Algebra"], T]) -> T | None:
    try:
        return proof(_Algebra())
    except (_OutOfReachError, HeuristicGCDFailed):
        return None


def identical(first: Expr, second: Expr) -> bool | None:
    """`None` if neither that nor its opposite was proved."""
    return _attempt(lambda algebra: algebra.vanishes(algebra.convert(first - second).top))


def sign_of(expression: Expr) -> int | None:
    """1 or −1, if it is proved to keep that sign over the domain, apart from points where it is 0."""
    return _attempt(lambda algebra: algebra.sign_of(algebra.convert(expression)))


class _Algebra:
    def __init__(self) -> None:
        self.work = 0
        self.variables: dict[Hashable, Polynomial] = {}
        self.domains: list[Domain] = []
        self.squares: dict[int, Polynomial] = {}
        self.has_functions = False

    def variable(self, key: Hashable, domain: Domain, square: Polynomial = None) -> Polynomial:
        self.has_functions |= not isinstance(key, Symbol)
        if key not in self.variables:
            if len(self.domains) == len(_VARIABLES):
                raise _OutOfReachError
            if square is not None:
                self.squares[len(self.domains)] = square
            self.variables[key] = _VARIABLES[len(self.domains)]
            self.domains.append(domain)
        return self.variables[key]

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left is _ONE or right is _ONE:
            return right if left is _ONE else left
        self.work += len(left) * len(right)
        if self.work > _BUDGET:
            raise _OutOfReachError
        product = left * right
        if any(int(coefficient).bit_length() > _MOST_BITS for coefficient in product.values()):
            raise _OutOfReachError
        return product

    def add(self, left: _Ratio, right: _Ratio) -> _Ratio:
        if left.bottom == right.bottom:
            return _Ratio(left.top + right.top, left.bottom)
        top = self.times(left.top, right.bottom) + self.times(right.top, left.bottom)
        return _Ratio(top, self.times(left.bottom, right.bottom))

    def multiply(self, left: _Ratio, right: _Ratio) -> _Ratio:
        return _Ratio(self.times(left.top, right.top), self.times(left.bottom, right.bottom))

    def power(self, base: _Ratio, exponent: int) -> _Ratio:
        if abs(exponent) > _HIGHEST_POWER or (exponent < 0 and not base.top):
            raise _OutOfReachError
        factor = base if exponent >= 0 else _Ratio(base.bottom, base.top)
        return reduce(self.multiply, [factor] * abs(exponent), _Ratio(_ONE))

    def convert(self, expression: Expr) -> _Ratio:
        match expression:
            case Constant(value):
                return _constant(as_fraction(value))
            case Symbol():
                return _Ratio(self.variable(expression, expression.domain))
            case Operation("+", (left, right)):
                return self.add(self.convert(left), self.convert(right))
            case Operation("-", (left, right)):
                return self.add(self.convert(left), _negated(self.convert(right)))
            case Operation("negate", (operand,)):
                return _negated(self.convert(operand))
            case Operation("*", (left, right)):
                return self.multiply(self.convert(left), self.convert(right))
            case Operation("/", (left, right)):
                return self.multiply(self.convert(left), self.power(self.convert(right), -1))
            case Operation("^", (base, exponent)):
                return self.raised(base, self.convert(exponent))
            case Operation("sqrt", (operand,)):
                return self.size(operand, Fraction(1, 2))
            case Operation("abs", (operand,)):
                return self.size(operand, Fraction(1))
            case Operation("sign", (operand,)):
                return self.convert(operand / abs(operand))
            case Operation("exp", (operand,)):
                return self.exponential(self.convert(operand))
            case Operation("ln", (operand,)):
                return self.logarithm(operand)
            case Operation("log2" | "log10" as name, (operand,)):
                return self.multiply(self.logarithm(operand), self.power(self.logarithm(Constant(int(name[3:]))), -1))
            case Operation("max" | "min" as name, operands):
                return reduce(lambda left, right: self.extreme(name, left, right), map(self.convert, operands))
        raise _OutOfReachError

    def extreme(self, name: str, left: _Ratio, right: _Ratio) -> _Ratio:
        gap = self.size_of(self.pieces(self.add(left, _negated(right))), Fraction(1))
        doubled = self.add(self.add(left, right), gap if name == "max" else _negated(gap))
        return self.multiply(doubled, _constant(Fraction(1, 2)))

    def raised(self, base: Expr, exponent: _Ratio) -> _Ratio:
        power = _as_constant(exponent)
        if power is not None and power.denominator == 1:
            return self.power(self.convert(base), int(power))
        if power is not None and power.denominator == 2:
            return self.size(base, power)
        return self.exponential(self.multiply(exponent, self.logarithm(base)))

    def factors(self, expression: Expr) -> list[tuple[Polynomial, int]]:
        """Polynomials, and the powers of them whose product has the same size as the expression."""
        match expression:
            case Operation("*" | "/" as operator, (left, right)):
                sign = 1 if operator == "*" else -1
                return self.factors(left) + [(factor, sign * power) for factor, power in self.factors(right)]
            case Operation("^", (base, Constant(whole))) if whole == int(whole):
                return [(factor, int(whole) * power) for factor, power in self.factors(base)]
        return self.pieces(self.convert(expression))

    def pieces(self, ratio: _Ratio) -> list[tuple[Polynomial, int]]:
        return [*_pieces(ratio.top), *((factor, -power) for factor, power in _pieces(ratio.bottom))]

    def size(self, expression: Expr, exponent: Fraction) -> _Ratio:
        return self.size_of(self.factors(expression), exponent)

    def size_of(self, factors: list[tuple[Polynomial, int]], exponent: Fraction) -> _Ratio:
        result = _Ratio(_ONE)
        for factor, power in factors:
            sign = self.sign(factor)
            size = factor * sign if sign else self.variable(("abs", factor), POSITIVE, self.times(factor, factor))
            whole, half = divmod(int(2 * exponent * power), 2)
            result = self.multiply(result, self.power(_Ratio(size), whole))
            if half:
                result = self.multiply(result, _Ratio(self.variable(("root", factor), POSITIVE, size)))
        return result

    def logarithm(self, expression: Expr) -> _Ratio:
        """Of the expression's size."""
        match expression:
            case Operation("exp", (operand,)):
                return self.convert(operand)
            case Operation("sqrt", (operand,)):
                return self.logarithm(operand ** Fraction(1, 2))
            case Operation("^", (base, exponent)):
                return self.multiply(self.convert(exponent), self.logarithm(base))
            case Operation("*", (left, right)):
                return self.add(self.logarithm(left), self.logarithm(right))
            case Operation("/", (left, right)):
                return self.add(self.logarithm(left), _negated(self.logarithm(right)))
        logarithms = (power * self.variable(("ln", factor), REAL) for factor, power in self.factors(expression))
        return _Ratio(sum(logarithms, _RING.zero))

    def exponential(self, exponent: _Ratio) -> _Ratio:
        if not exponent.bottom.is_ground:
            return _Ratio(self.variable(("exp", *exponent), POSITIVE))
        result = _Ratio(_ONE)
        for monomial, coefficient in exponent.top.items():
            share = Fraction(int(coefficient), int(exponent.bottom.LC))
            piece = self.variable(("exp", monomial, share.denominator), POSITIVE)
            result = self.multiply(result, self.power(_Ratio(piece), share.numerator))
        return result

    def vanishes(self, polynomial: Polynomial) -> bool | None:
        for index, square in reversed(self.squares.items()):
            polynomial = sum(
                (
                    self.times(
                        coefficient * _VARIABLES[index] ** (degree % 2), self.power(_Ratio(square), degree // 2).top
                    )
                    for degree, coefficient in _by_degree(polynomial, index).items()
                ),
                _RING.zero,
            )
        # Pieces may be tied in ways that are not recorded, so only a plain ratio can be proved to differ.
        return True if not polynomial else None if self.has_functions else False

    def sign_of(self, ratio: _Ratio) -> int | None:
        room = math.prod(max(degrees) + 1 for degrees in zip(ratio.top.degrees(), ratio.bottom.degrees(), strict=True))
        bits = max(10, *(int(polynomial.max_norm()).bit_length() for polynomial in ratio))
        if not ratio.top or room * bits > _LARGEST_GCD or len(ratio.top) + len(ratio.bottom) > 200:
            return None
        top, bottom = map(self.sign, ratio.top.cancel(ratio.bottom))
        return top * bottom if top and bottom else None

    def sign(self, polynomial: Polynomial) -> int | None:
        """With each domain carried over to the positive numbers, coefficients of one sign settle it."""
        for index, domain in enumerate(self.domains):
            if domain == POSITIVE or polynomial.degree(index) <= 0:
                continue
            terms = _by_degree(polynomial, index)
            if domain == REAL:
                if any(degree % 2 for degree in terms):
                    return None
                continue
            top, bottom = map(_Ratio, _from_positive(domain, _VARIABLES[index]))
            polynomial = sum(
                (
                    self.times(
                        coefficient, self.multiply(self.power(top, degree), self.power(bottom, max(terms) - degree)).top
                    )
                    for degree, coefficient in terms.items()
                ),
                _RING.zero,
            )
        signs = {1 if coefficient > 0 else -1 for coefficient in polynomial.values()}
        return signs.pop() if len(signs) == 1 else None


def _from_positive(domain: Domain, positive: Polynomial) -> tuple[Polynomial, Polynomial]:
    """A ratio that covers the domain as the variable covers the positive numbers: (low + high·u)/(1 + u)."""
    ends = [as_fraction(end) if math.isfinite(end) else None for end in domain]
    scale = math.prod(end.denominator for end in ends if end is not None)
    low, high = (None if end is None else int(end * scale) for end in ends)
    if low is None or high is None:
        return (high - positive if low is None else low + positive), _RING(scale)
    return low + high * positive, scale * (1 + positive)


def _by_degree(polynomial: Polynomial, index: int) -> dict[int, Polynomial]:
    degrees = {monomial[index] for monomial in polynomial}
    if len(degrees) > _HIGHEST_POWER:
        raise _OutOfReachError
    return {degree: polynomial.coeff_wrt(index, degree) for degree in degrees}


def _pieces(polynomial: Polynomial) -> Iterator[tuple[Polynomial, int]]:
    """Its whole-number content as primes, the variables common to its terms, and what is left, up to sign."""
    content, rest = polynomial.primitive() if polynomial else (0, polynomial)
    if not 0 < content < 10**9:
        raise _OutOfReachError
    yield from ((_RING(prime), power) for prime, power in factorint(int(content)).items())
    common = tuple(map(min, zip(*rest, strict=True)))
    yield from ((variable, power) for variable, power in zip(_VARIABLES, common, strict=True) if power)
    if len(rest) > 1:
        yield rest.quo_term((common, ZZ(1 if rest.LC > 0 else -1))), 1


def _constant(value: Fraction) -> _Ratio:
    return _Ratio(_RING(value.numerator), _RING(value.denominator) if value.denominator > 1 else _ONE)


def _as_constant(ratio: _Ratio) -> Fraction | None:
    is_constant = ratio.top.is_ground and ratio.bottom.is_ground
    return Fraction(int(ratio.top.LC), int(ratio.bottom.LC)) if is_constant else None


def _negated(ratio: _Ratio) -> _Ratio:
    return _Ratio(-ratio.top, ratio.bottom)
