import pytest

from problems import coding


@pytest.fixture
def short_scale_test(monkeypatch, is_long_run):
    """For a test that is not about speed: a solution is run on thousands of rows, not on over a hundred thousand."""
    if not is_long_run:
        for task in map(coding.find, coding.names()):
            # A task is frozen, and a copy would have to draw its cases again.
            monkeypatch.setitem(vars(task), "most_rows", 2000)
