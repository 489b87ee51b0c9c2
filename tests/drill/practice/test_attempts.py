from dataclasses import replace

import pytest

from drill.practice.attempts import counted_once, flaw_in
from tests.drill.playing import result

SOUND = result("ndcg", 1)


@pytest.mark.parametrize(
    ("name", "sound", "flawed"),
    [
        ("typed", [""], [None, 7]),
        ("slip", [None, "a-key"], [7]),
        ("outcome", ["shown"], ["right"]),
        ("day", ["2030-05-01"], ["20300501", "1999-12-31", "9999-01-01", "2030-02-30", None]),
        *((name, [None, 0, 1], [-0.1, 1.1, "1", float("nan")]) for name in ("credit", "score", "confidence")),
        *((name, [0, 2e9], [None, -1, float("inf")]) for name in ("at", "seconds", "hints", "level")),
    ],
)
def test_a_value_that_no_attempt_could_have_is_found(name, sound, flawed):
    assert {flaw_in(replace(SOUND, **{name: value})) for value in sound} == {None}
    assert {flaw_in(replace(SOUND, **{name: value})) for value in flawed} == {name}


def test_a_second_result_for_a_part_or_a_sitting_is_kept_but_not_counted():
    new = [SOUND, replace(SOUND, part="b"), result("ndcg", 1)]
    counted = [(attempt.credit, attempt.score) for attempt in counted_once(new, stored=[SOUND])]
    assert counted == [(None, None), (1, None), (1, 1)]
