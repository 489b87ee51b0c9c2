"""Opening the history, and what is left open in it."""

import pytest

from drill.practice.history import History
from drill.practice.opening import opened_history
from drill.practice.resuming import SITTING
from drill.practice.selection import select
from drill.practice.session import Session
from drill.practice.storage.errors import StorageError
from tests.drill.playing import result, solve


def test_only_practice_goes_on_without_a_history(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("METRIC_DRILL_HOME", str(tmp_path / "file" / "home"))
    told = []
    with pytest.raises(StorageError, match="METRIC_DRILL_HOME"), opened_history(told.append) as history:
        history.attempts()
    with opened_history(told.append, for_practice=True) as history:
        history.save([attempt := result("ndcg", 1)])
        assert history.attempts() == [attempt]
    assert "not being saved" in told[0]


def test_a_finished_problem_is_no_longer_left_open():
    session = Session(history := History(None), select(["mcc-from-counts"]))
    session.enter("7")
    assert len(history.bookmarks(SITTING)) == 1
    solve(session)
    assert history.bookmarks(SITTING) == []
