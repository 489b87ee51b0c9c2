"""The prover is sound: it proves nothing that sympy's exact evaluation refutes.

The claims are identities, and near misses such as √(x²) = x, wrapped in random arithmetic.
"""

import operator
import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

from drill.grading.algebra.proofs import identical, sign_of
from problems.kit.evaluation import fold
from problems.kit.expressions import REAL, UNIT, Constant, Symbol, exp, ln, maximum, minimum, sign, sqrt

X, Y = Symbol("x", domain=REAL), Symbol("y", domain=REAL)
A, P, K, N = Symbol("a"), Symbol("p", domain=UNIT), Symbol("k", domain=(1, 9)), Symbol("n", domain=(-3, 2))
VALUES = {
    X: ("-7/3", "5/4"),
    Y: ("-2/5", "3"),
    A: ("1/6", "7/2"),
    P: ("1/9", "6/7"),
    K: ("8/7", "8"),
    N: ("-5/2", "3/2"),
}
GENERATOR = random.Random(0)
POINTS = [dict(zip(VALUES, map(sympy.Rational, row), strict=True)) for row in product(*VALUES.values())]
POINTS = [POINTS[0], POINTS[-1], *GENERATOR.sample(POINTS, 6)]
SYMPY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negate": operator.neg,
    "sqrt": sympy.sqrt,
    "ln": sympy.log,
    "exp": sympy.exp,
    "abs": sympy.Abs,
    "sign": sympy.sign,
    "max": sympy.Max,
    "min": sympy.Min,
}


def exactly(expression, point):
    """`None` where it, or any part of it, has no real value."""

    def real_only(function):
        def apply(*operands):
            value = None if None in operands else function(*operands)
            return value if value is not None and value.is_real and value.is_finite else None

        return apply

    operations = {name: real_only(function) for name, function in SYMPY.items()}
    value = fold(expression, point, lambda number: sympy.Rational(Fraction(number)), operations)
    return None if value is None else value.evalf(30, chop=1e-25)


def values_of(expression):
    return [value for point in POINTS if (value := exactly(expression, point)) is not None]


def polynomial(generator):
    u, v = generator.sample(list(VALUES), 2)
    return generator.choice([u, u, u**3, u**2, u * v, u - v, u + 1, 1 - u, u**3 + v**2, u**2 + 1, u / v, 2 * u - 3])


def near_identities(u, v):
    return [
        (sqrt(u**2), u),
        (sqrt(u**2), abs(u)),
        (abs(u), u),
        (abs(u**3), u**3),
        (abs(u) ** 3, u**2 * abs(u)),
        (abs(u * v), abs(u) * v),
        (abs(u * v), abs(u) * abs(v)),
        (abs(u + v), abs(u) + abs(v)),
        (sqrt(u**2 * v**2), u * v),
        (sqrt(u**2 + v**2), abs(u) + abs(v)),
        ((u**2) ** Fraction(3, 2), u**3),
        (ln(u**2), 2 * ln(abs(u))),
        (ln(u**2 * v**2), ln(u**2) + ln(v**2)),
        (ln(u**2 + v**2), ln(u**2) + ln(v**2)),
        (exp(ln(u**2) / 2), u),
        (exp(u + v), exp(u) * exp(v)),
        (exp(u * v), exp(u) * exp(v)),
        (maximum(u, 0), u),
        (maximum(u, v) + minimum(u, v), u + v),
        (sign(u), Constant(1)),
        (sign(u) * u, abs(u)),
        ((u + v) ** 3, u**3 + v**3),
    ]


def test_no_refutable_identity_is_proved_and_no_true_one_is_refuted():
    generator, proved, refutable = random.Random(1), 0, 0
    for _ in range(12):
        for left, right in near_identities(polynomial(generator), polynomial(generator)):
            extra = polynomial(generator)
            verdict = identical(left * extra, extra * right)
            differs = any(abs(gap) > 1e-20 for gap in values_of(left - right))
            assert not (verdict is True and differs), (str(left), str(right))
            assert not (verdict is False and not differs), (str(left), str(right))
            proved, refutable = proved + (verdict is True), refutable + differs
    # A prover that never answers would be sound too.
    assert proved > 80
    assert refutable > 80


def test_no_refutable_sign_is_proved():
    generator, proved = random.Random(2), 0
    for _ in range(40):
        u, v = polynomial(generator), polynomial(generator)
        for expression in (u, u * v, u / (v**2 + 1), u + abs(v), u * exp(v), u**3 + v**2, ln(u**2 + 1) * v):
            if (claimed := sign_of(expression)) is not None:
                assert all(claimed * value >= 0 for value in values_of(expression)), str(expression)
                proved += 1
    assert proved > 40


@pytest.mark.parametrize("expression", [X, X**3, X**3 + 1, A * X, X * Y, X**2 * Y + A, N, K - 2, P - Fraction(1, 2)])
def test_what_takes_both_signs_is_given_neither(expression):
    assert sign_of(expression) is None
    assert identical(abs(expression), expression) is not True


@pytest.mark.parametrize(
    ("left", "right"),
    [(ln(A**2), 2 * ln(A)), (ln(6 * A * P), ln(2 * A) + ln(3 * P)), (ln(A**2 + A), ln(A) + ln(A + 1))],
)
def test_the_logarithm_of_a_product_is_proved_to_be_a_sum(left, right):
    assert identical(left, right) is True
