import sqlite3
from pathlib import Path

import pytest

from drill.practice.storage.errors import StorageError, explained, may_be_damage


def sqlite_error(name):
    error = sqlite3.OperationalError("the cause")
    error.sqlite_errorname = name
    return error


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (sqlite_error("SQLITE_FULL"), "Free some space"),
        (sqlite_error("SQLITE_IOERR_WRITE"), "Free some space"),
        (sqlite_error("SQLITE_BUSY"), "Another program has locked history.db"),
        (sqlite_error("SQLITE_READONLY"), "Cannot use history.db: the cause. Set METRIC_DRILL_HOME"),
        (PermissionError(13, "Permission denied"), "Cannot use history.db: Permission denied. Set METRIC_DRILL_HOME"),
    ],
)
def test_the_advice_fits_the_cause(error, advice):
    with pytest.raises(StorageError, match=advice), explained(Path("history.db")):
        raise error


def test_a_full_disk_a_lock_or_a_permission_is_not_taken_for_damage():
    names = ["SQLITE_FULL", "SQLITE_LOCKED", "SQLITE_CANTOPEN", "SQLITE_CORRUPT", "SQLITE_NOTADB"]
    assert [name for name in names if may_be_damage(sqlite_error(name))] == ["SQLITE_CORRUPT", "SQLITE_NOTADB"]
