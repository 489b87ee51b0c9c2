"""An answer just inside the stated tolerance is right, and one just outside it is not."""

import pytest

from drill.grading import check_number, grade
from drill.practice.marking import Marker
from problems.kit.carrying import number_results
from problems.kit.expressions import Slip, define, inputs
from problems.kit.parts import Interval, Number
from problems.kit.tolerance import Tolerance

pytestmark = [
    pytest.mark.parametrize(("widths", "is_inside"), [(0.99, True), (-0.99, True), (1.01, False), (-1.01, False)]),
    # The margins are worked out here, so that the rule that grades is not its own oracle.
    pytest.mark.parametrize(
        ("tolerance", "margin"),
        [
            (Tolerance(relative=0.01), lambda key: 0.01 * abs(key)),
            (Tolerance(absolute=0.005), lambda key: 0.005),
            (Tolerance(relative=0.02, absolute=0.01), lambda key: max(0.02 * abs(key), 0.01)),
        ],
        ids=["relative", "absolute", "either"],
    ),
]


@pytest.fixture
def near(margin, widths):
    return lambda key: f"{key + widths * margin(key):.9f}"


@pytest.mark.parametrize("key", [0.25, -40, 27300])
def test_a_number(key, tolerance, near, is_inside):
    assert (grade(Number("n", "", key, tolerance=tolerance), near(key)).verdict == "correct") == is_inside
    assert (check_number(near(key), key, tolerance.relative, tolerance.absolute).verdict == "correct") == is_inside


def test_each_end_of_an_interval(tolerance, near, is_inside):
    part = Number("n", "", Interval(2, 5), tolerance=tolerance)
    assert (grade(part, f"[{near(2)}, 5]").verdict == "correct") == is_inside
    assert (grade(part, f"[2, {near(5)}]").verdict == "correct") == is_inside


def test_a_point_beyond_an_interval(tolerance, near, widths, is_inside):
    part = Number("n", "", Interval(2, 5, any_point=True), tolerance=tolerance)
    assert (grade(part, near(5 if widths > 0 else 2)).verdict == "correct") == is_inside


def test_a_carried_value(tolerance, near, is_inside):
    hits, rows = inputs("hits rows")
    share = define("share", hits / rows)
    part = Number("odds", "", share / (1 - share), given={hits: 1, rows: 5}, tolerance=tolerance)
    result = Marker(number_results(Number("share", "", share, given=part.given), 0.4)).grade(part, near(0.4 / 0.6))
    assert (result.verdict == "correct", result.carried) == (is_inside, is_inside)


def test_a_known_mistake(tolerance, near, is_inside):
    part = Number("n", "", 3, [Slip("doubled", 6, "Halve it.")], tolerance=tolerance)
    assert (grade(part, near(6)).slip == "doubled") == is_inside
