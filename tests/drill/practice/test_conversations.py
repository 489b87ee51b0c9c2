"""An answer in words, and the interviewer's follow-ups to it."""

import json
from itertools import cycle
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

from drill.cli import cli
from drill.practice.events import Compared, Countered, Feedback, FollowedUp, Recorded
from drill.practice.history import History
from drill.practice.review import review_blocks
from drill.practice.selection import select, select_talk
from drill.practice.session import Session
from drill.practice.sitting import Sitting
from drill.practice.snapshots import past_problems
from drill.practice.typed_commands import SHOW, SKIP
from drill.render.text import blocks_text
from problems import catalog
from problems.kit.keys import key_text, slip_texts
from problems.kit.problem import LETTERS
from problems.mistakes import mistake_for
from tests.drill.playing import solve

NAME = "talk-why-not-accuracy"


@pytest.fixture
def sitting():
    return Sitting(catalog.find(NAME).issue(1))


def wrong_letter(part):
    return next(letter for letter, option in zip(LETTERS, part.options, strict=False) if not option.right)


def answer_follow_ups(sitting, answer=key_text):
    events = []
    while sitting.turn and sitting.turn.follows:
        events += sitting.enter(answer(sitting.turn.part))
    return events


def test_words_lead_to_a_follow_up_and_not_to_the_model_answer(sitting):
    (part,) = sitting.problem.parts
    recorded, followed = sitting.enter("Class imbalance.\nUse recall.")
    assert (recorded.attempt.outcome, recorded.attempt.typed) == ("answered", "Class imbalance.\nUse recall.")
    assert followed == FollowedUp(part.follow_ups[0].part)
    assert (sitting.labels, sitting.is_rating) == (["a", "a1"], False)


def test_a_right_answer_goes_deeper_and_a_wrong_one_is_countered_and_gets_an_easier_question(sitting):
    opening, other = sitting.problem.parts[0].follow_ups[0], Sitting(sitting.problem)
    for each in (sitting, other):
        each.enter("My words")
    assert sitting.enter(key_text(opening.part))[2:] == [FollowedUp(opening.deeper.part)]
    assert other.enter(wrong_letter(opening.part))[2:] == [
        Countered(opening.counterexample),
        FollowedUp(opening.easier.part),
    ]


@pytest.mark.parametrize(("rating", "outcome"), [("all", "self-rated"), ("", "skipped"), (SKIP, "skipped")])
def test_the_score_is_the_follow_ups_alone_and_rating_is_optional(sitting, rating, outcome):
    sitting.enter("idk")
    assert answer_follow_ups(sitting, wrong_letter)[-1] == Compared(sitting.problem.parts[0], "idk")
    assert sitting.is_rating
    last = sitting.enter(rating)[-1].attempt
    assert (last.outcome, last.score, sitting.turn, sitting.is_skipped) == (outcome, 0, None, False)


@pytest.mark.parametrize("typed", ["", "  ", SKIP, SHOW])
def test_no_words_still_lead_to_the_follow_ups_and_leave_nothing_to_rate(sitting, typed):
    assert [type(event) for event in sitting.enter(typed)] == [FollowedUp]
    *_, compared, recorded = answer_follow_ups(sitting)
    assert (compared.words, recorded.attempt.score, sitting.turn) == ("", 1, None)


def test_a_shown_follow_up_earns_nothing_and_leads_to_the_easier_one(sitting):
    sitting.enter("")
    assert [type(event) for event in sitting.enter(SHOW)] == [Feedback, Recorded, Countered, FollowedUp]
    assert sitting.turn.part.key.endswith("-easier")


def test_a_conversation_resumes_counts_toward_mastery_and_is_reviewed():
    first = Session(History.open(), select_talk([NAME]))
    first.enter("My own words")
    first.enter(key_text(first.sitting.turn.part))
    second = Session(History.open(), select())
    assert second.sitting.turn.part.key == first.sitting.turn.part.key
    answer_follow_ups_in(second)
    second.enter("")
    text = blocks_text(review_blocks(past_problems(second.history, limit=1)[0]))
    expected = ["You: My own words", second.sitting.turns[2].part.prompt, second.sitting.problem.hides.text]
    assert [each for each in expected if each not in text] == []
    assert "skipped" not in text
    solve(Session(History.open(), select_talk([NAME], seed=5)))
    assert second.learner.skills[NAME].is_mastered


def answer_follow_ups_in(session):
    while session.sitting.turn.follows:
        session.enter(key_text(session.sitting.turn.part))


def test_a_fluent_bluffer_scores_low():
    random, scores = Random(0), []
    for seed, name in zip(range(100), cycle(filter(catalog.is_talk, catalog.names()))):
        sitting = Sitting(catalog.find(name).issue(seed))
        sitting.enter(sitting.turn.part.model_answer)
        answer_follow_ups(sitting, lambda part: random.choice(LETTERS[: len(part.options)]))
        sitting.enter("all")
        assert len(sitting.turns) in (3, 4), name
        scores.append(sitting.score)
    assert fmean(scores) < 0.4


def test_a_plain_round_names_a_misconception_and_ends_with_the_model_answer():
    (part,) = catalog.find(NAME).issue(3).parts
    opening = part.follow_ups[0]
    slip, letter = next(iter(slip_texts(opening.part).items()))
    later = [key_text(each.part) for each in (opening.easier, *part.follow_ups[1:])]
    arguments = ["talk", NAME, "--seed", "3", "--count", "1", "--plain"]
    output = CliRunner().invoke(cli, arguments, input="\n".join(["My words", letter, *later, "", ""])).output
    shown = ["follows up", "Incorrect.", blocks_text(opening.counterexample), "Correct.", "You: My words"]
    shown += [part.model_answer, "What it hides", mistake_for(slip).title]
    assert sorted(shown, key=output.index) == shown


def test_a_script_can_read_and_check_every_follow_up():
    runner = CliRunner()
    shown = json.loads(runner.invoke(cli, ["show", NAME, "--seed", "1", "--json"]).output)
    follow_ups = shown["parts"][0]["follow_ups"]
    assert len(follow_ups) >= 3
    printed = [runner.invoke(cli, ["show", shown["id"], *flags]).output for flags in ([], ["--solution"])]
    assert {(part["prompt"] in printed[0], part["prompt"] in printed[1]) for part in follow_ups} == {(False, True)}
    for part in follow_ups:
        answers = [part["answer"], *(slip["answer"] for slip in part["slips"])]
        codes = [runner.invoke(cli, ["check", shown["id"], part["key"], each]).exit_code for each in answers]
        assert codes == [0] + [1] * len(part["slips"])


def test_talk_takes_only_questions_in_words():
    assert all(map(catalog.is_talk, select_talk(["confusion"]).families))
    result = CliRunner().invoke(cli, ["talk", "mcc-from-counts", "--plain"])
    assert (result.exit_code, "no talk question" in result.output) == (2, True)
