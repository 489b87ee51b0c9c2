"""Right answers that were once sent back. Each keeps the wording that it answered, so problems may be reworded."""

import pytest

from drill.grading import grade
from problems import catalog
from problems.kit.parts import Choice, Moves, Number, Option
from problems.kit.problem import LETTERS
from tests.drill.grading.samples import load


def part_of(sample):
    if "options" in sample:
        return Choice("c", sample["prompt"], [Option(text, text == sample["key"], "") for text in sample["options"]])
    if "items" in sample:
        return Moves("m", "", sample["items"])
    if "value" in sample:
        return Number("n", "", sample["value"])
    return catalog.rebuild(sample["id"]).parts[LETTERS.index(sample["part"])]


@pytest.mark.parametrize("sample", load("refused-answers.jsonl"), ids=lambda sample: sample["typed"])
def test_it_is_right(sample):
    assert grade(part_of(sample), sample["typed"]).verdict == "correct"
