"""Binomial coefficients, factorials and signs, in numbers and in formulas."""

import math

import pytest

from drill.grading import check_formula, check_number
from problems.kit.evaluation import evaluate
from problems.kit.expressions import REAL, Symbol, sign

PASS_AT_3 = 1 - math.comb(7, 3) / math.comb(10, 3)
COUNTS = {"n": (10, 50), "k": (1, 5)}


@pytest.mark.parametrize(
    "typed",
    [
        "1 - C(7,3)/C(10,3)",
        "pass@3 = 1 - C(10-3, 3)/C(10, 3) = 0.708",
        "1 - comb(7,3)/math.comb(10, 3)",
        "1 - scipy.special.binom(7,3)/nCr(10,3)",
        r"1 - \frac{\binom{7}{3}}{\dbinom{10}{3}}",
        r"1 - {7 \choose 3}/{10 \choose 3}",
        "1 - 7 choose 3 / 10 choose 3",
        "1 - (10-3 choose 3)/(10 choose 3)",
        "1 - choose(7,3)/choose(10,3)",
        "1 - 7C3/10C3",
        r"1 - \frac{7C3}{{}^{10}C_{3}}",
        "1 - ₇C₃/₁₀C₃",
        "1 - (7!/(3!4!))/(10!/(3! 7!))",
        "1 - 7!*7!/(4!*10!)",
        "1 - factorial(7)^2/(factorial(4)*factorial(10))",
        "0.708!",
    ],
)
def test_counting_is_read_in_a_number(typed):
    assert check_number(typed, PASS_AT_3).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "key"),
    [("5!", 120), ("240!", 240), ("C(2,3)", 0), ("200!/(198! 2!)", 19900), ("C(100,100)", 1), ("7 choose 3", 35)],
)
def test_edge_cases(typed, key):
    assert check_number(typed, key, rel_tol=1e-9).verdict == "correct"


def test_an_exclamation_is_never_marked_wrong_as_a_factorial():
    assert check_number("5!", 5).verdict != "incorrect"


@pytest.mark.parametrize("typed", ["C(10^14, 10^13)", "99999999!/2", "((9!)!)!", "C(7.5, 3)", "C(-7, 3)", "comb(7)"])
def test_what_is_huge_or_meaningless_is_sent_back(typed):
    assert check_number(typed, 1).verdict == "unreadable"


@pytest.mark.parametrize(
    ("typed", "key", "verdict"),
    [
        ("C(n+1, 2)", "n(n+1)/2", "correct"),
        ("(n+1 choose 2)", "n(n+1)/2", "correct"),
        ("n choose 2", "n(n+1)/2", "incorrect"),
        ("n!/(2!(n-2)!)", "n(n-1)/2", "correct"),
        (r"\binom{n}{k}", "n!/(k!(n-k)!)", "correct"),
        ("C(n, k)", "n!/(n-k)!", "incorrect"),
        ("sign(k - n)", "-1", "correct"),
    ],
)
def test_counting_is_read_in_a_formula(typed, key, verdict):
    assert check_formula(typed, key, COUNTS).verdict == verdict


def test_sign():
    x = Symbol("x", domain=REAL)
    assert [evaluate(sign(x - 1), {x: value}) for value in (-2, 1, 3)] == [-1, 0, 1]
    assert str(sign(x - 1)) == "sign(x − 1)"
