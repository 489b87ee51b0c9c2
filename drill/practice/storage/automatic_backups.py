"""A copy of the history for each of the last few days on which it changed."""

import os
import sqlite3
from datetime import date
from pathlib import Path

DAYS_KEPT = 7
# A larger history is copied only once a day, as copying it would be a felt pause at every exit.
_QUICK_TO_COPY_BYTES = 20_000_000


def folder_for(history: Path) -> Path:
    return history.parent / "backups"


def stored(history: Path) -> list[Path]:
    """Newest first, by when each was written: a clock that was wrong for a day must not pin that day's copy."""
    return sorted(folder_for(history).glob("automatic-*.db"), key=lambda path: path.stat().st_mtime, reverse=True)


def was_emptied(history: Path) -> bool:
    """SQLite takes a file that was cut down to nothing for a new one."""
    return history.is_file() and history.stat().st_size == 0 and bool(stored(history))


def refresh(connection: sqlite3.Connection, history: Path) -> None:
    """Write today's copy, and drop the oldest."""
    today = folder_for(history) / f"automatic-{date.today()}.db"
    if today.exists() and history.stat().st_size > _QUICK_TO_COPY_BYTES:
        return
    today.parent.mkdir(exist_ok=True)
    draft = today.with_name(f".automatic-{os.urandom(8).hex()}")
    try:
        # Unlike a copy of the bytes, this reads every row, so damage never replaces a good backup.
        connection.execute("VACUUM INTO ?", [str(draft)])
        draft.replace(today)
    finally:
        draft.unlink(missing_ok=True)
    for old in [path for path in stored(history) if path != today][DAYS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
