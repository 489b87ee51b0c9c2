"""The follow-ups in every scenario. Each thread's own keys are checked in `tests/problems/test_follow_ups.py`."""

from collections import defaultdict
from importlib import import_module

import pytest

from drill.render.text import blocks_text, part_text
from problems.kit.parts import Explain
from problems.scenarios._conversations import LEAD_IN
from tests.problems.test_follow_ups import assert_well_formed


@pytest.fixture
def conversations(scenario_name):
    return import_module(f"problems.scenarios.{scenario_name.replace('-', '_')}.conversations").CONVERSATIONS


def parts_of(interview):
    return [part for stage in interview.stages for problem in stage.branches.values() for part in problem.parts]


def answers_in_words(interview):
    return [part for part in parts_of(interview) if isinstance(part, Explain)]


def test_each_answer_in_words_leads_to_two_questions_whatever_the_answers(survey):
    for interview in survey:
        assert [part.key for part in answers_in_words(interview)] == ["questions", "pitch"]
        for part in answers_in_words(interview):
            (opening,) = part.follow_ups
            assert 0 <= opening.idea < len(part.ideas)
            for first in (True, False):
                assert part.next_follow_up([first])
                assert not any(part.next_follow_up([first, second]) for second in (True, False))


def test_no_two_questions_of_an_interview_share_a_key(survey, conversations):
    assert conversations.questions.keys().isdisjoint(conversations.pitch)
    for interview in survey:
        keys = [each.part.key for part in answers_in_words(interview) for each in part.all_follow_ups]
        keys += {part.key for part in parts_of(interview)}
        assert len(set(keys)) == len(keys)


def test_every_listed_thread_is_drawn_with_its_idea(survey, conversations):
    drawn = defaultdict(set)
    for interview in survey:
        for part in answers_in_words(interview):
            drawn[part.key] |= {(opening.part.key, part.ideas[opening.idea]) for opening in part.follow_ups}
    for key, listed in {"questions": conversations.questions, "pitch": conversations.pitch}.items():
        assert 2 <= len(listed) <= 3
        assert drawn[key] == {(thread.name, idea) for thread, idea in listed.items()}


def test_a_thread_reads_as_a_separate_case_and_fits_the_screen(survey, conversations):
    for part in (part for interview in survey for part in answers_in_words(interview)):
        (opening,) = part.follow_ups
        assert opening.part.context[0] == LEAD_IN
        assert_well_formed(opening)
        text = " ".join(part_text("a", each.part) + blocks_text(each.counterexample) for each in opening.tree)
        assert [word for word in conversations.own_words if word in " ".join(text.lower().split())] == []
