import pytest

from drill.render.text import blocks_text, math_text
from problems.kit.blocks import display
from problems.kit.expressions import Constant, Symbol, maximum
from problems.kit.parts import Choice, Option
from problems.kit.solutions import solution


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        (Constant(100000) * 0.00125 - 7960.1234, "100,000·0.00125 − 7,960.1234"),
        (Symbol("recall@1000") / Symbol("n_1000") + 999, "recall@1000/n_1000 + 999"),
        (maximum(1200, 300), "max(1200, 300)"),
    ],
)
def test_displayed_math_separates_thousands_where_a_comma_cannot_mislead(expression, shown):
    assert math_text(display(expression)) == shown


def test_options_with_one_reason_share_a_sentence():
    options = [Option("w", False, "One."), Option("x", True, "One."), Option("y", False, "One.")]
    assert blocks_text(solution(Choice("c", "", [*options, Option("z", False, "Two.")]))).split("\n\n") == [
        "Option (b) is correct, and options (a) and (c) are incorrect. One.",
        "Option (d) is incorrect. Two.",
    ]
