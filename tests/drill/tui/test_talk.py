"""A question in words, on screen."""

import asyncio

import pytest
from textual import events

from drill.practice.history import History
from drill.practice.selection import select, select_talk
from drill.practice.session import Session
from drill.practice.typed_commands import LONGEST_ENTRY
from drill.tui.app import DrillApp
from problems import catalog
from problems.kit.keys import slip_texts
from tests.drill.tui.driving import screen_text, settle

NAME = "talk-why-not-accuracy"


@pytest.fixture
def app():
    history = History.open()
    return DrillApp(history, session=Session(history, select_talk([NAME], seed=3)))


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)


async def read_on(pilot):
    """All that is shown, a screen at a time."""
    seen = screen_text(pilot.app)
    while "read on" in screen_text(pilot.app):
        await press(pilot, "enter")
        seen += screen_text(pilot.app)
    return seen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_every_verdict_is_in_view_and_the_model_answer_comes_last(app, size):
    sitting = app.session.sitting
    async with app.run_test(size=size) as pilot:
        await press(pilot, *"[b]one", "ctrl+j", *"two", "enter")
        assert sitting.turns[0].answer == "[b]one\ntwo"
        while sitting.turn.follows:
            asked = sitting.turn
            assert " ".join(asked.part.options[-1].text.split()[-2:]) in screen_text(app)
            assert "Model answer" not in screen_text(app)
            await press(pilot, next(iter(slip_texts(asked.part).values()), "a"), "enter")
            assert str(asked.feedback)[:10] in screen_text(app)
            seen = await read_on(pilot)
        assert all(phrase in seen for phrase in ("Your answer Model answer", "[b]one", "Optional"))
        await press(pilot, "enter")
        assert "What it hides" in screen_text(app)


async def test_words_are_kept_through_a_quit_and_a_skip(app):
    async with app.run_test() as pilot:
        await settle(pilot)
        app.focused.post_message(events.Paste("first\r\nsecond\x1b"))
        await settle(pilot)
        app.focused.post_message(events.Paste("x" * LONGEST_ENTRY))
        await settle(pilot)
    app.session.close()

    again = DrillApp(app.history, session=Session(app.history, select()))
    async with again.run_test() as pilot:
        await settle(pilot)
        assert again.focused.text == "first\nsecond"
        await press(pilot, "ctrl+o")
        assert (again.session.sitting.turns[0].answer, again.session.draft) == ("first\nsecond", "")


async def test_home_leads_to_a_question_in_words():
    history = History(None)
    app = DrillApp(history, session=Session(history, select(["mcc-from-counts"])))
    async with app.run_test() as pilot:
        await press(pilot, "escape", "a")
        assert catalog.is_talk(app.session.sitting.problem.family)
        await press(pilot, "x")
        assert app.session.draft == "x"


async def test_an_answer_typed_ahead_is_not_stranded_in_the_box_that_closes(app):
    def type_ahead(box):
        box.post_message(events.Key("a", "a"))
        # The box is busy while the words are taken, so the last key is still waiting when the follow-up comes.
        box.call_later(asyncio.sleep, 0.3)
        box.post_message(events.Key("enter", None))

    async with app.run_test() as pilot:
        await press(pilot, *"words")
        app.focused.post_message(events.Key("enter", None))
        app.focused.call_later(type_ahead, app.focused)
        for _ in range(3):
            await settle(pilot)
        assert app.session.sitting.entries == ["words", "a"]
