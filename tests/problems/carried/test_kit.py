"""The rules of carrying, on parts made for the purpose and on the families that need each."""

import pytest

from drill.practice.marking import Marker
from problems import catalog
from problems.kit.expressions import UNIT, Slip, Symbol, define
from problems.kit.parts import Choice, Formula, Moves, Number, Option, Order
from problems.kit.tolerance import EXACT
from tests.problems.carried.following import assert_carries

P, K = Symbol("p", domain=UNIT), Symbol("k")
GIVEN = {P: 0.2, K: 3}
SHARE = define("share", K * P, Slip("share-inverted", K / P, "You divided."))
FIRST = Number("share", "The share?", SHARE, given=GIVEN)
ODDS = Number("odds", "Its odds?", SHARE / (1 - SHARE), given=GIVEN)


def verdict(*answers):
    """Of the last of several answers, each a part and its text."""
    marker = Marker()
    for part, typed in answers:
        marker.remember(part, typed, grade := marker.grade(part, typed))
    return grade.verdict


@pytest.mark.parametrize(
    ("first", "odds", "expected"),
    [
        ("0.25", "1/3", "correct"),
        ("0.25", "1.5", "correct"),
        ("0.25", "0.4", "incorrect"),
        ("15", "15/(1 - 15)", "correct"),
        ("14", "14/(1 - 14)", "incorrect"),
        ("0.005", "0.005/0.995", "incorrect"),
        ("0.5", "1", "incorrect"),
        ("0.605", "0.605/0.395", "incorrect"),
    ],
    ids=["own", "true", "neither", "a slip", "out of range", "far off", "trivial", "within tolerance is no error"],
)
def test_a_number_is_carried_when_it_is_wrong_plausible_and_leaves_work(first, odds, expected):
    assert verdict((FIRST, first), (ODDS, odds)) == expected


def test_a_count_of_one_is_carried_and_may_follow():
    count = define("count", K + 1)
    first, second = (Number("n", "?", key, given=GIVEN, tolerance=EXACT) for key in (count, count - 1))
    assert [verdict((first, typed), (second, follows)) for typed, follows in ("10", "21")] == ["correct"] * 2


def test_a_corrected_answer_replaces_the_wrong_one():
    assert verdict((FIRST, "0.25"), (FIRST, "0.6"), (ODDS, "1/3")) == "incorrect"


def test_copying_a_wrong_answer_does_not_answer_the_same_question():
    assert verdict((FIRST, "0.25"), (Number("again", "Again?", SHARE + 0, given=GIVEN), "0.25")) == "incorrect"


def test_a_formula_is_carried_through_two_numbers():
    formula = Formula("formula", "The share?", K * P, [K, P])
    assert verdict((formula, "k*p/2"), (FIRST, "0.3"), (ODDS, "3/7")) == "correct"
    assert verdict((formula, "k*p/2"), (ODDS, "3/7")) == "correct"


def test_a_number_is_carried_into_a_choice_an_order_and_directions():
    options = [
        Option("Act", True, "Yes.", right_if=[SHARE > 0.5]),
        Option("Wait", False, "No.", right_if=[SHARE <= 0.5]),
    ]
    choice = Choice("choice", "Which?", options, given=GIVEN)
    order = Order("order", "Rank.", {"share": 0.6, "half": 0.5}, builds_on={"share": SHARE}, given=GIVEN)
    moves = Moves("moves", "Which way?", {"share": (0.5, 0.6)}, builds_on={"share": (0.5, SHARE)}, given=GIVEN)
    for part, typed in ((choice, "b"), (order, "a, b"), (moves, "down")):
        assert [verdict((FIRST, first), (part, typed)) for first in ("0.25", "0.7")] == ["correct", "incorrect"]


def test_a_choice_is_carried_into_a_number():
    options = [Option("Scaled", True, "Yes."), Option("Raw", False, "No.", implies={SHARE: P})]
    choice = Choice("choice", "Which?", options, given=GIVEN)
    assert [verdict((choice, picked), (ODDS, "0.25")) for picked in "ba"] == ["correct", "incorrect"]


def test_a_formula_is_carried_to_each_value_that_it_is_used_at():
    problem = catalog.find("ips-estimate").issue(1)
    weighted = sum(
        clicks / look**2 for clicks, look in zip(problem.data["clicks"], problem.data["propensities"], strict=True)
    )
    assert_carries(problem.parts, ("weight", "w = 1/theta^2"), ("estimate", str(weighted / 1000)))


def test_a_derived_result_is_carried_into_a_formula():
    parts = catalog.find("derive-squared-mean").issue(1).parts
    assert_carries(parts, (parts[0].key, "c = 2*mu"), ("floor", "sigma^2 + mu^2"))
