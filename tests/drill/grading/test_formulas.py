import math

import pytest

from drill.grading import check_formula, check_step, grade, preview
from problems import catalog
from problems.kit.expressions import REAL, UNIT, Slip, Symbol
from problems.kit.parts import Formula
from problems.metrics.formulas import FN, FP, PRECISION, RECALL, TP

SHARES = {"p": UNIT, "q": UNIT}
ANYWHERE = {"y": REAL, "c": REAL}


@pytest.mark.parametrize(
    ("typed", "key", "symbols", "verdict"),
    [
        (r"{2pq \over p + q}", "2*p*q/(p+q)", SHARES, "correct"),
        ("2.p.q/(p+q) (harmonic mean)", "2*p*q/(p+q)", SHARES, "correct"),
        ("predict 1 if score > p/(p+q)", "p/(p+q)", SHARES, "correct"),
        ("score < p/(p+q)", "p/(p+q)", SHARES, "unreadable"),
        ("p/(p+q) or pq", "p/(p+q)", SHARES, "unreadable"),
        ("pq; p/(p+q)", "p/(p+q)", SHARES, "unreadable"),
        ("pq = p/(p+q)", "p/(p+q)", SHARES, "unreadable"),
        ("p/2q", "p/(2*q)", SHARES, "unreadable"),
        ("p/2q", "p*q/2", SHARES, "unreadable"),
        ("p/2q", "p+q", SHARES, "incorrect"),
        ("1/2(p+q)", "(p+q)/2", SHARES, "correct"),
        ("ln p/q", "log(p/q)", SHARES, "unreadable"),
        ("-plnq", "-p*log(q)", SHARES, "correct"),
        ("p2", "p**2", SHARES, "unreadable"),
        ("p + q > 0", "p+q", SHARES, "correct"),
        ("p - q > 0", "p-q", SHARES, "unreadable"),
        ("half of p", "p/2", SHARES, "correct"),
        ("half of p + q", "(p+q)/2", SHARES, "unreadable"),
        ("twice p", "2*p", SHARES, "correct"),
        ("max(0,5; p)", "max(1/2, p)", SHARES, "correct"),
        ("p(1-p) at q = p", "p*(1-p)", SHARES, "correct"),
        ("y-c if y > c else 0", "y-c", ANYWHERE, "unreadable"),
        ("y-c for y > c", "Abs(y-c)", ANYWHERE, "unreadable"),
        ("q = 1-p; q = p", "p", SHARES, "unreadable"),
        ("logit(s) = logit(p) + ln(q)", "log(q)", SHARES, "unreadable"),
        ("share = A/B = p/(p+q)", "p/(p+q)", SHARES, "correct"),
        ("share = A/B = q/(p+q)", "p/(p+q)", SHARES, "incorrect"),
        ("share = p/(p+q) = A/(A+B)", "p/(p+q)", SHARES, "unreadable"),
        ("2t = p", "p", SHARES, "unreadable"),
        ("p.^2 ./ q", "p**2/q", SHARES, "correct"),
        ("ceil(p)", "p", SHARES, "unreadable"),
        ("p (add q)", "p", SHARES, "unreadable"),
        ("p + 1e-60", "p", SHARES, "incorrect"),
        ("(y-c)⁺ + (c-y)^+", "Abs(y-c)", ANYWHERE, "correct"),
        ("exp(ln(y))", "y", ANYWHERE, "incorrect"),
        ("min(y, 1000)", "y", ANYWHERE, "incorrect"),
        ("y + ln(1 + e⁻ʸ)", "log(1+exp(y))", ANYWHERE, "correct"),
        ("1/log(k+1,2)", "log(2)/log(k+1)", {"k": (1, math.inf)}, "correct"),
    ],
)
def test_verdicts(typed, key, symbols, verdict):
    assert check_formula(typed, key, symbols).verdict == verdict


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("C_fp", ["Cfp", "c_FP", r"C_{\text{fp}}", "C[fp]", "C fp"]),
        ("τ", ["tau", r"\tau", "𝜏"]),
        ("F(c)", ["F", "F (c)", "F(c*)", "P(Y ≤ c)", "1 - P(Y>c)"]),
        ("R²", ["R2", "R^2", "r**2"]),
        ("balanced accuracy", ["Balanced Accuracy", "balanced_accuracy"]),
        ("ŷ", ["yhat", "y_hat", r"\hat{y}"]),
        ("y_hat", ["ŷ", "y\u0302", "yhat"]),
        ("theta_hat", ["θ\u0302", r"\hat\theta", "thetahat"]),
        ("xbar", ["x\u0304", "x_bar", r"\bar{x}"]),
        ("m_1", ["m1", "m₁", "m_{1}"]),
    ],
)
def test_spellings(name, spellings):
    symbol = Symbol(name, domain=UNIT)
    part = Formula("f", "", symbol, [symbol])
    assert [typed for typed in spellings if grade(part, typed).verdict != "correct"] == []


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("q = p", "(q-p)^2 <= 0", "correct"),
        ("q = p", "0 >= |q-p|", "correct"),
        ("(q-p)^2 <= 0", "q = p", "correct"),
        ("q = p", "(q-p)^2 < 0", "incorrect"),
        ("q = p", "(q-p)^2 >= 0", "incorrect"),
        ("q = p", "(q-p/2)^2 <= 0", "incorrect"),
        ("q > p", "q ∈ (p, 1]", "correct"),
        ("q > p", r"q \in [p, \infty)", "correct"),
        ("q < p", "q in (-inf, p)", "correct"),
        ("q > p", "q ∈ (0, p)", "incorrect"),
        ("q > p", "q ∈ (p, -∞)", "unreadable"),
        ("q > p", "q ∈ {p, 1}", "unreadable"),
        ("q > p", "q ∈ (0, p) or (p, 1)", "unreadable"),
        ("q > p", r"2q &\geq 2p \\", "correct"),
        ("q > p", "q/2 > p/2 (dividing by (1 + 1))", "correct"),
        ("q > p", "q + 1 > p (add 1)", "incorrect"),
        ("q > p", "q > p (add 1) + (2)", "unreadable"),
        ("q > p", "q - p > 0 # so p moves left", "correct"),
        ("q = p", "q <= p", "incorrect"),
        ("q = p", "q = p or q = 1-p", "incorrect"),
        ("|2q-1| = p", "q = (1 ± p)/2", "correct"),
        ("|2q-1| < p", "1-p < 2q < 1+p", "correct"),
        ("|2q-1| < p", "1-p < 2q < 1", "incorrect"),
    ],
)
def test_solution_sets(before, after, verdict):
    assert check_step(before, after, "q", SHARES).verdict == verdict


def test_the_ratio_that_is_asked_for_is_a_label():
    t = Symbol("t", domain=UNIT)
    part = Formula("f", "For what ratio C_fn/C_fp is t best?", (1 - t) / t, [t])
    assert grade(part, "Cfn/Cfp = 1/t - 1").verdict == "correct"
    assert grade(part, "Cfp/Cfn = 1/t - 1").verdict == "unreadable"


def test_says_proved_only_when_it_was():
    assert "proved" in check_formula("ln(p) + ln(q)", "log(p*q)", SHARES).message
    assert "numerically" in check_formula("ln(p^2 + 2pq + q^2)", "2*log(p+q)", SHARES).message


def test_a_wrong_formula_gets_its_slip_or_a_point():
    part = Formula("f", "", PRECISION, [TP, FP, FN, RECALL], [Slip("is-recall", RECALL, "That is recall.")])
    assert grade(part, "tp/(tp+fn)").slip == grade(part, "sensitivity").slip == "is-recall"
    assert grade(part, "TP/FP").message.startswith("At TP = ")
    assert preview(part, "tp/(tp+fp)").text == "TP/(TP + FP)"


@pytest.mark.parametrize(
    "typed", ["(1-p)6", "$6(1-p)", "6 - 6p", "0.79 C_fp", "4.74", "4.7", "(1-p)Cfp = 6(1-p)", "6(1-p) = 4.74"]
)
def test_the_storys_numbers_are_sent_back_for_symbols(typed):
    result = grade(catalog.find("threshold-from-costs").issue(3).parts[0], typed)
    assert (result.verdict, result.free_retry) == ("unreadable", True)
    assert "Use the symbols" in result.message


@pytest.mark.parametrize("typed", ["(1-p)40", "6p", "4.5", "(1-p)Cfp + 0.001", "6/(p-p)", "p^(9^9)"])
def test_what_is_wrong_at_the_storys_numbers_is_not_asked_for_in_symbols(typed):
    result = grade(catalog.find("threshold-from-costs").issue(3).parts[0], typed)
    assert result.verdict != "correct"
    assert "Use the symbols" not in result.message


def test_a_story_may_give_only_some_symbols_or_their_shorthand():
    part = Formula("f", "", PRECISION * FN, [PRECISION, FN], given={PRECISION: 0.8})
    assert [grade(part, typed).verdict for typed in ("0.8FN", "0.8", "0.7FN")] == ["unreadable", *["incorrect"] * 2]


def test_a_slip_is_named_even_if_the_storys_numbers_hide_it():
    p = Symbol("p", domain=UNIT)
    part = Formula("f", "", 1 - p, [p], [Slip("other-class", p, "That is the other class.")], given={p: 0.5})
    assert grade(part, "p").slip == "other-class"


def test_expectations_are_removed_by_linearity():
    y, c, mu, sigma = Symbol("Y", domain=REAL), Symbol("c", domain=REAL), Symbol("μ", domain=REAL), Symbol("σ")
    part = Formula("f", "", sigma**2 + (mu - c) ** 2, [y, c, mu, sigma], moments={y: mu, (y - mu) ** 2: sigma**2})
    answers = ["E[(Y-c)^2]", "Var(Y) + (E[Y]-c)^2", "E[Y^2] - 2cE[Y] + c^2", "E[Y-c]^2", "E[|Y-c|]"]
    assert [grade(part, typed).verdict for typed in answers] == ["correct"] * 3 + ["incorrect"] * 2


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("p < 2q", "q < p/2", "points the wrong way"),
        ("(q-p)(q-1/2) = 0", "q = p", "the previous line is true but"),
        ("q = p", "(q-p)(q-0.999)^2 = 0", "this line is true but"),
        ("q = p", "q = p + 1e-11", "the previous line is true but"),
        ("q > p", "q(2p-1) > p(2p-1)", "does not follow"),
        ("q > p", "q = p", "does not follow"),
        ("q = p", "(q-p)(q-p-1e-6) = 0", "this line is true but"),
        ("q = p", "(q-p)(q-20p+19)^2 = 0", "this line is true but"),
        ("(p+q)^2", "p^2+q^2", "does not follow"),
    ],
)
def test_a_step_that_fails_says_how(before, after, words):
    result = check_step(before, after, "q", SHARES)
    assert result.verdict == "incorrect"
    assert words in result.message
    assert "At " in result.message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("q > p", "p < q < 1"),
        ("q > p", "1/q < 1/p"),
        ("q > p", "e^q > e^p so q > p"),
        ("q = p", "|q - p| = 0"),
        ("q = p", "q^50 = p^50"),
        ("q = p", "q^3 - 3q^2 p + 3q p^2 - p^3 = 0"),
        ("q^2 = p", "q* = √p"),
        ("L'(q) = 2q - 2p = 0", "q = p"),
        ("(p+q)^2", "= p^2 + 2pq + q^2"),
    ],
)
def test_a_step_that_holds(before, after):
    assert check_step(before, after, "q", SHARES).verdict == "correct"


def test_a_callers_mistake_raises():
    with pytest.raises(ValueError, match="cannot be read"):
        check_formula("p", "p + x", SHARES)
    with pytest.raises(ValueError, match="domain"):
        check_formula("p", "p", {"p": (1, 0)})


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("x^2 = a^2", "x = a, x = -a", "correct"),
        ("x^2 = a^2", "x = a and x = 2a", "incorrect"),
        ("x^2 > a^2", "x < -a or x > a", "correct"),
        ("x^2 < a^2", "x > -a => x < a", "incorrect"),
        ("x > -a and x < a", "|x| < a", "correct"),
        ("x > a", "x > a or x > 2a", "unreadable"),
    ],
)
def test_and_and_or_join_the_parts_of_one_solution(before, after, verdict):
    assert check_step(before, after, "x", {"x": (-9, 9), "a": (0, 3)}).verdict == verdict
