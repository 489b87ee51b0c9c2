from dataclasses import replace

import pytest

from drill.grading import Progress, add_line, credit, grade, preview, show_next, take_back
from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import REAL, UNIT, Constant, Slip, Symbol, equation, expectation, inputs, ln
from tests.problems.reference_derivations import faults

P, Q = inputs("p q", UNIT)
A, B = inputs("A B")
Y, C, MU = inputs("Y c μ", REAL)
SIGMA = Symbol("σ")

THRESHOLD = Derivation(
    "threshold",
    "",
    [
        Step((1 - P) * A < P * B, "", "setup", milestone="set-up", slips=[Slip("swap", (1 - P) * B < P * A, "Swap.")]),
        Step(A < P * (A + B), ""),
        Step(P > A / (A + B), "", milestone="solution", form="solved"),
    ],
    [P, A, B],
    P,
)
MEAN = Derivation(
    "mean",
    "",
    [
        Step(SIGMA**2 + (MU - C) ** 2, "", milestone="loss", form="simplified", label="L(c)"),
        Step(2 * (C - MU), "", "derivative", milestone="derivative", label="L′(c)"),
        Step(equation(C, MU), "", "zero", milestone="solution", form="solved"),
        Step(Constant(2), "", "derivative", milestone="curvature", label="L″(c)", sign=">"),
    ],
    [Y, C, MU, SIGMA],
    C,
    start=expectation((Y - C) ** 2),
    moments={Y: MU, Y**2: MU**2 + SIGMA**2},
)
LOG_LOSS = Derivation(
    "log-loss",
    "",
    [
        Step(-P * ln(Q) - (1 - P) * ln(1 - Q), "", "setup", milestone="loss", label="L(q)"),
        Step((1 - P) / (1 - Q) - P / Q, "", "derivative", milestone="derivative", label="L′(q)"),
        Step(equation(Q, P), "", "zero", milestone="solution", form="solved"),
    ],
    [P, Q],
    Q,
)


def after(part, *lines):
    progress = Progress()
    for line in lines:
        result, progress = add_line(part, progress, line)
        assert result.verdict == "correct", f"{line}: {result.message}"
    return progress


@pytest.mark.parametrize(
    ("part", "lines"),
    [
        (THRESHOLD, ["cost of blocking = (1-p)A", "block if A - pA < pB", "A + B > 0", "⇒ p >= 1/(1 + B/A)"]),
        (THRESHOLD, ["1. (1-p)A = pB", "t* = A/(A+B)"]),
        (MEAN, ["E[Y^2 - 2cY + c^2]", "= mu^2 + sigma^2 - 2c mu + c^2", "dL/dc = -2E[Y-c] = 0", "c* = E[Y]", "2 > 0"]),
        (MEAN, ["σ² + (c-μ)²", "2c - 2μ = 0 so c = μ", "L(μ) = σ²", "d²L/dc² = 2 > 0, so it is a minimum"]),
        (
            LOG_LOSS,
            ["-ln(q^p (1-q)^(1-p))", "L' = (q-p)/(q-q^2)", "L'(q) = 0", "L''(q) = p/q² + (1-p)/(1-q)²", "p = q"],
        ),
    ],
)
def test_the_users_own_route_earns_every_mark(part, lines):
    assert after(part, *lines).finished
    assert grade(part, "\n".join(lines)).verdict == "correct"


@pytest.mark.parametrize(
    ("part", "lines", "reached"),
    [
        (MEAN, ["E[(Y-c)^2]", "E[(c-Y)^2]"], ()),
        (MEAN, ["c = μ"], ("solution",)),
        (THRESHOLD, ["p > A/(A+B)", "p > A/(A+B)", "p > 1/(1+B/A)"], ("solution",)),
        (THRESHOLD, ["(1-p)A < pB", "A < p(A+B)"], ("set-up",)),
        (LOG_LOSS, ["L'(q) = 0", "q - p = 0"], ()),
    ],
)
def test_echoing_or_jumping_earns_only_what_it_shows(part, lines, reached):
    assert after(part, *lines).reached == reached
    result = grade(part, "\n".join(lines))
    assert (result.verdict, result.credit) == ("incorrect", len(reached) / len(part.milestones))


@pytest.mark.parametrize(
    ("part", "lines", "words"),
    [
        (THRESHOLD, ["(1-p)A < pB", "A < p(B-A)"], "the previous line is true but this line is false"),
        (THRESHOLD, ["(1-p)A < pB", "p < A/(A+B)"], "points the wrong way"),
        (THRESHOLD, ["(1-p)B < pA"], "Swap."),
        (LOG_LOSS, ["q(1-p) = p(1-q)", "(q-p)(2q-1) = 0"], "this line is true but"),
        (MEAN, ["L'(c) = σ² + (c-μ)²"], "not the first derivative"),
        (MEAN, ["L'(c) = μ - c = 0"], "not the first derivative"),
        (MEAN, ["= (μ-c)²"], "the previous line is"),
        (MEAN, ["L''(c) = 2 < 0"], "inequality is false"),
        (MEAN, ["E[Y^2] = μ^2"], "not equal"),
    ],
)
def test_a_false_line_is_refused_with_its_reason(part, lines, words):
    progress = after(part, *lines[:-1])
    result, unchanged = add_line(part, progress, lines[-1])
    assert (result.verdict, unchanged.entries) == ("incorrect", progress.entries)
    assert words in result.message


def test_a_shown_milestone_earns_nothing_even_if_taken_back():
    step, progress = show_next(THRESHOLD, Progress())
    assert (step, progress.lines) == (THRESHOLD.steps[0], (str(step),))
    progress = take_back(THRESHOLD, progress)
    for line in (str(step), "p > A/(A+B)"):
        _, progress = add_line(THRESHOLD, progress, line)
    assert (progress.finished, progress.reached, credit(THRESHOLD, progress)) == (True, ("solution",), 0.5)
    assert not take_back(THRESHOLD, progress).finished


@pytest.mark.parametrize("part", [THRESHOLD, MEAN, LOG_LOSS])
def test_showing_every_line_walks_the_route(part):
    progress, shown = Progress(), []
    while not progress.finished:
        step, progress = show_next(part, progress)
        shown.append(step)
    assert (shown, credit(part, progress)) == (part.steps, 0)


def test_show_next_goes_on_from_the_users_line():
    assert show_next(THRESHOLD, after(THRESHOLD, "A - pA < pB", "A < p(B+A)"))[0] == THRESHOLD.steps[2]
    assert show_next(THRESHOLD, after(THRESHOLD, "p > A/(A+B)"))[0] == THRESHOLD.steps[0]


def test_preview():
    assert preview(MEAN, "L'(c) = 2(c-mu) = 0").text == "L′(c) = 2·(c − μ) = 0"


@pytest.mark.parametrize(
    ("part", "index", "change"),
    [
        (THRESHOLD, 2, {"line": P < A / (A + B)}),
        (MEAN, 0, {"line": 2 * SIGMA**2 + (MU - C) ** 2}),
        (MEAN, 2, {"line": equation(C, -MU)}),
        (MEAN, 3, {"line": Constant(1)}),
        (MEAN, 3, {"sign": "<"}),
    ],
)
def test_a_fault_in_a_reference_is_found(part, index, change):
    assert faults(part) == []
    steps = [replace(step, **change) if at == index else step for at, step in enumerate(part.steps)]
    (fault,) = faults(replace(part, steps=steps))
    assert fault.startswith(f"Step {index + 1},")
