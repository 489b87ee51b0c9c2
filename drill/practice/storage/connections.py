"""Connecting to a history file, and checking it for damage."""

import sqlite3
from contextlib import closing
from pathlib import Path

from drill.practice.storage.errors import SQLITE_ERRORS, may_be_damage
from drill.practice.storage.schema import has_its_tables

LOCK_WAIT_SECONDS = 5


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, the database lives in memory."""
    # The app grades and saves in a worker thread, one answer at a time.
    connection = sqlite3.connect(
        path or ":memory:", timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = _text
    return connection


def _text(stored: bytes) -> str:
    """One bad byte must spoil one character, and not every query that meets it."""
    return stored.decode(errors="replace")


def is_sound(path: Path) -> bool:
    """Read every page and index. It raises if a lock or the disk keeps it from finding out."""
    try:
        with closing(connect(path)) as connection:
            return has_its_tables(connection) and connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except SQLITE_ERRORS as error:
        if may_be_damage(error):
            return False
        raise
