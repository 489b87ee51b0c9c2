"""What the learner reads changes only on purpose."""

import pytest

from tests.problems import golden


@pytest.mark.parametrize("name", golden.files())
def test_the_text_is_as_last_reviewed(name):
    stored = golden.files()[name].read_text(encoding="utf-8")
    assert golden.full_text(name) == stored, f"run python -m tests.problems.golden {name}, and read the diff"


def test_no_text_is_left_over():
    assert set(golden.FOLDER.rglob("*.txt")) == set(golden.files().values())
