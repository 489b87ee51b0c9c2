import pytest

from problems import coding
from tests.problems.words import faults


@pytest.mark.parametrize("name", coding.names())
def test_a_task_uses_standard_american_terms(name):
    task = coding.find(name)
    messages = [mistake.message for mistake in task.mistakes]
    # Underscores would hide the words of the solution's names.
    solution = task.solution.replace("_", " ")
    texts = [task.title, *task.statement, *task.level_names, task.speed_advice, *messages, solution]
    assert list(faults("\n".join(texts))) == []
