import copy
import types
import warnings

import pytest

from drill.coding import harness, run_tests, testing
from drill.coding.program import Outcome, Program
from problems import coding
from tests.drill.coding.solutions import SAMPLES

WRONG = [(name, key, source) for name, sample in SAMPLES.items() for key, source in sample.wrong()]


class ProgramInThisProcess(Program):
    """Saves starting a Python for each of a hundred wrong programs."""

    def __enter__(self):
        self.module = types.ModuleType("solution")
        return self

    def __exit__(self, *_):
        pass

    def load(self):
        return Outcome(**harness._load(self._source, self._function, self.module))

    def call(self, arguments, *, as_arrays, seconds=None):
        arguments = [harness._as_array(each) if as_arrays else copy.copy(each) for each in arguments]
        with warnings.catch_warnings(action="ignore"):
            try:
                return Outcome(**harness._call(getattr(self.module, self._function), arguments))
            except Exception as error:
                return Outcome(**harness._failure(error))


@pytest.mark.parametrize("name", coding.names())
def test_the_model_solution_passes(name):
    report = run_tests(coding.find(name), coding.find(name).solution)
    assert (report.passed, report.credit, report.mistake) == (True, 1, None), report.lines


@pytest.mark.usefixtures("short_scale_test")
@pytest.mark.parametrize("name", coding.names())
def test_a_different_right_solution_passes(name, monkeypatch, is_long_run):
    if not is_long_run:
        monkeypatch.setattr(testing, "Program", ProgramInThisProcess)
    report = run_tests(coding.find(name), SAMPLES[name].right)
    assert (report.passed, report.credit, report.mistake) == (True, 1, None), report.lines


@pytest.mark.parametrize(("name", "key", "source"), WRONG, ids=[f"{name}/{key}" for name, key, _ in WRONG])
def test_a_wrong_solution_fails_and_its_mistake_is_named(name, key, source, monkeypatch):
    monkeypatch.setattr(testing, "Program", ProgramInThisProcess)
    report = run_tests(coding.find(name), source)
    assert (report.passed, report.mistake) == (False, key), report.lines
    assert report.credit < 1


@pytest.mark.parametrize("name", coding.names())
def test_every_known_mistake_has_a_wrong_solution(name):
    known = {mistake.key for mistake in coding.find(name).mistakes}
    assert len(known) >= 3
    assert known <= {key for key, _ in SAMPLES[name].wrong()}


def test_a_failure_shows_the_smallest_input_and_earns_the_levels_before_it():
    report = run_tests(coding.find("roc-auc"), dict(SAMPLES["roc-auc"].wrong())["ties-as-wins"])
    assert report.credit == 1 / 4
    assert [line[0] for line in report.lines] == ["✓", "✗", " ", " ", " ", "·", "1"]
    assert report.lines[2].count(",") == 3  # Two rows.
    assert report.lines[3].strip() == "Expected 0.5, got 1."
    assert "counted a tie as a correctly ranked pair" in report.lines[4]


@pytest.mark.parametrize("name", coding.names())
def test_an_unknown_mistake_is_not_given_a_name(name, monkeypatch):
    monkeypatch.setattr(testing, "Program", ProgramInThisProcess)
    task = coding.find(name)
    for value in (0, 0.5, 1, 'float("nan")'):
        report = run_tests(task, f"def {task.signature}: return [{value}] * {len(task.outputs)}")
        assert (report.credit, report.mistake) == (0, None)


def test_plain_python_that_divides_by_zero_is_not_rescued_by_arrays():
    task = coding.find("precision-recall-f1")
    report = run_tests(task, task.solution.replace(' if denominator else float("nan")', ""))
    assert (report.mistake, report.line) == ("divides-by-zero", 6)


@pytest.mark.usefixtures("short_scale_test")
def test_arrays_are_given_to_code_that_needs_them_without_importing_numpy():
    source = "def r2(y, p):\n    return 1 - ((y - p) ** 2).mean() / (y.var() or float('nan'))"
    assert run_tests(coding.find("r2"), source).passed


@pytest.mark.usefixtures("short_scale_test")
def test_lists_are_given_to_code_that_needs_them_though_it_imports_numpy():
    task = coding.find("pinball")
    assert run_tests(task, "import numpy\n" + task.solution.replace("len(y_true) == 0", "not y_true")).passed


def test_keeping_the_first_of_equal_costs_is_not_taken_for_splitting_ties(monkeypatch):
    monkeypatch.setattr(testing, "Program", ProgramInThisProcess)
    source = """
def cheapest_threshold(y_true, y_score, c_fp, c_fn):
    def cost(t):
        return sum(c_fn * (s < t) if y else c_fp * (s >= t) for y, s in zip(y_true, y_score))
    return min(((t, cost(t)) for t in y_score), key=lambda r: r[1])
"""
    assert run_tests(coding.find("cost-sweep"), source).mistake == "any-of-equals"
