"""Less common ways of writing, and what each is read as."""

from dataclasses import replace

import pytest

from drill.grading import Progress, add_line, grade, preview
from problems.kit.expressions import Symbol
from problems.kit.parts import Formula, Number
from tests.drill.grading.batches import derivation

BRIER, MEAN, MEDIAN = "derive-brier-proper", "derive-squared-mean", "derive-absolute-median"
COSTS = "threshold-from-costs"
X = Symbol("x")
SCALES = {
    1e-4: "basis points, bps",
    1e-2: "percent, per cent, pct",
    1e2: "hundred",
    1e3: "thousand, grand",
    1e6: "million, millions, mil, mn, mio",
    1e9: "billion, bn",
}


def first_line(family, line):
    return add_line(derivation(family, 1), Progress(), line)


@pytest.mark.parametrize(("size", "words"), SCALES.items())
def test_a_word_for_a_magnitude_multiplies(size, words):
    part = Number("n", "How much?", 7)
    assert [grade(part, f"3 {word}").value for word in words.split(", ")] == pytest.approx(
        [3 * size for _ in words.split(", ")]
    )


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("x/3 (simplified)", "correct"),
        ("x/3, as usual", "correct"),
        ("x/3 (abc)", "unreadable"),
        ("x/3, ok", "unreadable"),
    ],
)
def test_beside_a_formula_a_long_word_is_a_remark_and_a_short_one_may_be_a_typo(typed, verdict):
    assert grade(Formula("third", "A third of x?", X / 3, [X]), typed).verdict == verdict


@pytest.mark.parametrize(
    ("family", "line", "reading"),
    [
        (BRIER, "2q - 2p = 0 -> q = p", "2·q − 2·p = 0 ⇒ q = p"),
        ("derive-mcc-limit", "FP/TN -> 0", "FP/TN → 0"),
        (MEAN, "E(Y-c)^2 = sigma^2 + (mu-c)^2", "E[(Y − c)²] = σ² + (μ − c)²"),
        (MEAN, "E[Y-c]^2 = (mu-c)^2", "E[Y − c]² = (μ − c)²"),
        (MEDIAN, "∫_c^∞ f(y) dy = 1 - F(c)", "∫[c to ∞] f(Y) dY = 1 − F(c)"),
        (MEDIAN, "∫_{-∞}^c f(y) dy = F(c)", "∫[−∞ to c] f(Y) dY = F(c)"),
        (BRIER, "get 2q - 2p", "2·q − 2·p"),
    ],
)
def test_a_true_line_is_shown_as_it_was_read_and_is_checked(family, line, reading):
    assert preview(derivation(family, 1), line).text == reading
    result, _ = first_line(family, line)
    assert (result.verdict, result.is_remark) == ("correct", False)


@pytest.mark.parametrize("line", ["g(x) = p x", "total = n p"])
def test_a_functions_own_argument_or_a_row_count_is_not_a_typo(line):
    result, _ = first_line(BRIER, line)
    assert (result.verdict, result.is_remark) == ("correct", True)


def test_three_symbols_run_together_are_a_product_even_with_a_vowel_among_them():
    symbols = [Symbol(name) for name in "abx"]
    part = replace(derivation(BRIER, 1), symbols=[*derivation(BRIER, 1).symbols, *symbols])
    assert preview(part, "L = xab").text == "L = x·a·b"


@pytest.mark.parametrize("word", ["clearly", "giving", "get"])
def test_a_word_that_only_leads_in_leaves_the_claim_to_be_checked(word):
    assert first_line(BRIER, f"{word} q = p")[1].reached == ("solution",)
    assert first_line(BRIER, f"{word} q = 1 - p")[0].verdict == "incorrect"


def test_a_symbol_in_the_other_case_may_be_that_symbol_or_a_new_name():
    assert first_line(BRIER, "Q = p")[1].reached == ("solution",)
    assert first_line(BRIER, "Q = 1 - q")[0].verdict == "correct"


@pytest.mark.parametrize(
    ("definition", "later", "verdict"),
    [("let u = 1 - q", "u = 1 - p", "correct"), ("let u = p(1-q)^2 + (1-p)q^2", "u = q^2 + 2pq + p", "incorrect")],
)
def test_a_name_of_the_users_own_can_be_used_again_unless_it_names_the_loss(definition, later, verdict):
    _, progress = first_line(BRIER, definition)
    assert add_line(derivation(BRIER, 1), progress, later)[0].verdict == verdict


def test_each_arrow_in_a_line_about_a_limit_is_checked():
    assert first_line("derive-mcc-limit", "FP/TN -> 0, FN/TN -> 0")[0].verdict == "correct"
    assert first_line("derive-mcc-limit", "FP/TN -> 0, FN/TN -> 1")[0].verdict == "incorrect"


@pytest.mark.parametrize("line", ["roughly, L' = q - p", "ignoring constants, L' = q - p", "for example L' = q - p"])
def test_a_line_that_is_not_meant_exactly_is_not_called_wrong(line):
    result, progress = first_line(BRIER, line)
    assert (result.verdict, progress.reached) == ("correct", ())


@pytest.mark.parametrize(
    ("line", "verdict"),
    [("ship if p > Cfp/(Cfp+Cfn)", "incorrect"), ("against shipping we need p > Cfp/(Cfp+Cfn)", "correct")],
)
def test_naming_the_other_action_reverses_an_inequality_only_if_it_is_the_condition_for_that_action(line, verdict):
    assert add_line(derivation(COSTS, 7183), Progress(), line)[0].verdict == verdict


def test_a_line_about_the_other_action_is_turned_around_before_the_next_is_compared_with_it():
    part = derivation(COSTS, 7183)
    messages = {
        add_line(part, add_line(part, Progress(), first)[1], "p > Cfp/(Cfp + 2Cfn)")[0].message
        for first in ("ship if p Cfn < (1-p)Cfp", "p Cfn > (1-p)Cfp")
    }
    assert len(messages) == 1
