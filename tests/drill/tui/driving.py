"""Driving the app without a terminal."""

import re
import time


async def settle(pilot):
    """Until the screen has dealt with all that is queued, including an answer that is being graded in a thread."""
    for _ in range(2):
        await pilot.pause()


async def enter(pilot, text):
    await settle(pilot)
    pilot.app.focused.value = text
    await pilot.press("enter")
    await settle(pilot)


def screen_text(app, joiner=" "):
    """By default on one line, so that a phrase is found wherever it wraps."""
    text = joiner.join(strip.text for strip in app.screen._compositor.render_strips())
    return " ".join(re.sub("[│▁-▇]", " ", text).split()) if joiner == " " else text


async def reach(pilot, phrase):
    deadline = time.monotonic() + 60
    while phrase not in screen_text(pilot.app) and time.monotonic() < deadline:
        await pilot.pause(0.1)
    assert phrase in screen_text(pilot.app)
