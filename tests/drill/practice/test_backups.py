import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from drill.cli import cli
from drill.errors import UserError
from drill.practice import backups
from drill.practice.history import History
from drill.practice.learner import cache, caught_up
from drill.practice.mock.opening import paused_mocks
from drill.practice.selection import select
from drill.practice.session import Session
from drill.practice.settings import change_settings, load_settings
from drill.practice.snapshots import past_problems
from tests.drill.playing import fill_disk, result, solve
from tests.drill.sitting_mocks import started

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def history():
    history = History.open()
    change_settings(history, theme="light")
    solve(Session(history, select(["mcc-from-counts"])))
    return history


def test_a_backup_restores_whole_and_only_once(history, tmp_path):
    backups.back_up(history, tmp_path / "b.json")
    elsewhere = History(tmp_path / "other.db")
    assert [backups.restore(elsewhere, tmp_path / "b.json") for _ in range(2)] == [3, 0]
    assert (elsewhere.attempts(), elsewhere.records()) == (history.attempts(), history.records())
    assert load_settings(elsewhere).theme == "light"


def test_a_reset_keeps_a_backup_and_the_settings(history):
    learner = caught_up(history)
    path = backups.reset(history)
    cache(history, learner)
    assert (caught_up(history).graded, load_settings(history).theme) == (0, "light")
    backups.restore(history, path)
    assert caught_up(history).graded == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_is_read(history, tmp_path, encoding):
    path = backups.reset(history)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding=encoding, newline="\r\n")
    assert backups.restore(history, path) == 3


@pytest.mark.parametrize(
    "harm",
    [
        {"score": 7},
        {"day": "May"},
        {"at": "now"},
        {"outcome": "won"},
        {"family": None},
        {"extra": 1},
    ],
)
def test_a_damaged_backup_adds_nothing(history, harm):
    path = backups.reset(history)
    document = json.loads(path.read_text())
    document["attempts"][-1].update(harm)
    path.write_text(json.dumps(document))
    with pytest.raises(UserError, match=f"nothing was restored.*{next(iter(harm))}"):
        backups.restore(history, path)
    assert history.attempts() == []


def test_a_backup_never_replaces_the_history(history):
    with pytest.raises(UserError, match="the history itself"):
        backups.back_up(history, history.path, force=True)
    assert len(History.open().attempts()) == 3


def test_a_backup_rescues_answers_that_a_full_disk_kept_out(history, tmp_path):
    fill_disk(history)
    history.save([result("ndcg", 1, typed="1" * 9000)])
    assert len(history.attempts()) == 3
    assert backups.back_up(history, tmp_path / "b.json") == 4


def test_a_reset_keeps_the_paused_mock(history):
    mock, _ = started(history=history)
    backups.reset(history)
    assert [paused.uid for paused in paused_mocks(history)] == [mock.uid]


def test_looking_at_the_settings_does_not_stop_a_restore_from_bringing_them(history, tmp_path, monkeypatch):
    backups.back_up(history, tmp_path / "b.json")
    monkeypatch.setenv("METRIC_DRILL_HOME", str(tmp_path / "new"))
    assert "dark" in CliRunner().invoke(cli, ["settings"]).output
    backups.restore(History.open(), tmp_path / "b.json")
    assert load_settings(History.open()).theme == "light"


def test_a_history_in_format_1_opens_whole(data_home):
    shutil.copy(DATA / "history-1.db", data_home / "history.db")
    history = History.open()
    assert caught_up(history).graded == 11
    assert [past.result for past in past_problems(history, limit=9)] == ["100%", "83%"]
    assert load_settings(history).theme == "light"
