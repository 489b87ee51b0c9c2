"""A mock's coding stage can run the task's example, and tells nothing more."""

import pytest

from drill.coding import run_example
from drill.practice.typed_commands import RUN
from problems import coding
from tests.drill.sitting_mocks import feedback_on, hand_in, started

TASK = coding.find("roc-auc")


def written(*body):
    return "\n    ".join([f"def {TASK.signature}:", *body])


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (written("print('so far', 3)", "return 2"), ["got 2.", "| so far 3"]),
        (written("return 1 / 0"), ["ZeroDivisionError", "Line 2: return 1 / 0"]),
        (written("return ("), ["Syntax error"]),
        (TASK.starter, ["not written yet"]),
    ],
)
def test_a_failure_is_explained(source, told):
    first, *details = run_example(TASK, source)
    assert first == "✗ The example fails."
    assert all(phrase in "\n".join(details) for phrase in told)


def test_a_solution_may_expect_arrays_without_importing_numpy():
    labels = TASK.parameters[0]
    [expected] = TASK.case(TASK.example).expected
    [line] = run_example(TASK, written(f"return {expected} + 0 * {labels}.sum()"))
    assert line.startswith("✓ The example returns")


def test_passing_the_example_costs_nothing_and_earns_nothing():
    mock, _ = started()
    assert "coding stage" in feedback_on(mock, RUN).message
    mock.go_to(5)
    task = coding.find(mock.work.stage.task)
    mock.keep_program(f"def {task.signature}:\n    return {task.case(task.example).expected}")
    [ran] = mock.enter(RUN)
    assert (ran.lines[0][0], len(ran.lines), mock.place) == ("✓", 1, (5, 0))
    assert hand_in(mock).stages[5].checked == 0
