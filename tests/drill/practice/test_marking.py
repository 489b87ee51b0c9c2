"""Grading against the user's own earlier work, and against a mock's stand-in values."""

import pytest

from drill.practice.marking import Marker
from problems.kit.expressions import UNIT, Slip, Symbol, define
from problems.kit.parts import Formula, Number

P, K = Symbol("p", domain=UNIT), Symbol("k")
GIVEN = {P: 0.2, K: 3}
SHARE = define("share", K * P)
FIRST = Number("share", "The share?", SHARE, given=GIVEN)
ODDS = Number("odds", "Its odds?", SHARE / (1 - SHARE), given=GIVEN)
NEAR = Number("near", "Its distance from 100?", 100 - SHARE, given=GIVEN)


def marker_after(*answers):
    marker = Marker()
    for part, typed in answers:
        marker.remember(part, typed, marker.grade(part, typed))
    return marker


def test_an_answer_that_follows_from_an_earlier_one_says_so():
    grade = marker_after((FIRST, "0.25")).grade(ODDS, "1/3")
    assert (grade.verdict, grade.carried) == ("correct", True)
    assert "follows from your earlier answer" in grade.message


def test_an_answer_that_follows_from_a_stand_in_says_so():
    grade = Marker().grade(ODDS, "1/3", {SHARE: 0.25})
    assert (grade.verdict, grade.carried, grade.message) == ("correct", True, "That follows from the stand-in value.")


def test_the_true_answer_is_plainly_right_even_if_it_also_follows_from_other_values():
    for grade in (marker_after((FIRST, "0.25")).grade(NEAR, "99.4"), Marker().grade(NEAR, "99.4", {SHARE: 0.25})):
        assert (grade.verdict, grade.carried) == ("correct", False)


def test_a_stand_in_does_not_answer_the_question_that_it_stands_in_for():
    assert Marker().grade(FIRST, "0.25", {SHARE: 0.25}).verdict == "incorrect"


def test_an_answer_that_was_sent_back_is_not_carried():
    assert marker_after((FIRST, "0.25"), (FIRST, "3 +*")).grade(ODDS, "1/3").carried


def test_an_answer_that_follows_but_is_rounded_too_much_costs_no_attempt():
    assert marker_after((FIRST, "0.25")).grade(ODDS, "0.3").free_retry


@pytest.mark.parametrize(("typed", "slip"), [("0.6", "odds-are-share"), ("0.9", None)])
def test_a_mistake_about_the_true_values_is_still_named(typed, slip):
    odds = Number("odds", "Its odds?", ODDS.answer, [Slip("odds-are-share", SHARE, "That is the share.")], given=GIVEN)
    assert marker_after((FIRST, "0.25")).grade(odds, typed).slip == slip


def test_a_formula_that_is_only_an_input_does_not_replace_that_input_elsewhere():
    marker = marker_after((Formula("best", "The best prediction?", P, [P]), "p/2"))
    named = Number("twice", "Twice the best prediction?", 2 * define("best", P) + P, given=GIVEN)
    assert marker.grade(named, "0.4").carried
    assert marker.grade(FIRST, "0.3").verdict == "incorrect"
