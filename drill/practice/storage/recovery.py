"""Rebuilding a damaged history from its readable rows and the latest automatic backup."""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from drill.files import write_files
from drill.practice.attempts import Attempt, flaw_in, new_uid
from drill.practice.storage import automatic_backups, schema
from drill.practice.storage.connections import connect, is_sound
from drill.practice.storage.pages import rows_in
from problems.kit.figures import counted

_CHUNK_BYTES = 2**20
_RECOVERY_WAIT_MILLISECONDS = 120_000


def recover(path: Path) -> str:
    """Keep the damaged file, and put a sound one in its place. Returns what to tell the user."""
    with _alone(path):
        if not automatic_backups.was_emptied(path) and is_sound(path):
            # Another copy of the program got here first.
            return ""
        rebuilt = path.with_name(f".rebuilt-{new_uid()}")
        try:
            from_file, from_backup = _rebuild(path, rebuilt)
            kept = _keep(path)
            rebuilt.replace(path)
        finally:
            rebuilt.unlink(missing_ok=True)
    added = f", and {from_backup:,} more from an automatic backup" if from_backup else ""
    return (
        f"Your history was damaged and has been rebuilt: {counted(from_file, 'attempt')} recovered from the file"
        f"{added}. The damaged file is kept as {kept}."
    )


def sound_rows(path: Path) -> Iterator[tuple[str, list[Any]]]:
    """Each row of a history file that is whole and makes sense, with the name of its table."""
    for rowid, values in rows_in(path):
        if table := _table_of(values):
            # An attempt's position is its rowid.
            yield table, [rowid, *values[1:]] if table == "attempts" else values


def _table_of(values: list[Any]) -> str | None:
    match values:
        case [None, *fields] if len(fields) == len(schema.ATTEMPT_COLUMNS) and not flaw_in(Attempt(*fields)):
            return "attempts"
        case [str(), str(body), str(), int() | float()] if _is_json(body):
            return "records"
        case [str(), str(body)] if _is_json(body):
            return "notes"
        case [str(), str(), int() | float(), str(), None, None]:
            return "bookmarks"
        case [str(), str(), int() | float(), str(), bytes(state), bytes(given)] if _unpacks(state) and _unpacks(given):
            return "bookmarks"
    return None


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _unpacks(packed: bytes) -> bool:
    try:
        zlib.decompress(packed)
    except zlib.error:
        return False
    return True


def _rebuild(damaged: Path, rebuilt: Path) -> tuple[int, int]:
    """Returns how many attempts came from the damaged file, and how many more from the backup."""
    with closing(connect(rebuilt)) as connection:
        schema.migrate(connection, rebuilt)
        with schema.transaction(connection):
            from_file = _copy(damaged, connection)
            # Only the latest: an older one may hold answers that the user has since reset.
            from_backup = sum(_copy(backup, connection) for backup in automatic_backups.stored(damaged)[:1])
            connection.execute("REPLACE INTO notes VALUES (?, ?)", [schema.EDITION, json.dumps(new_uid())])
    return from_file, from_backup


def _copy(source: Path, connection: sqlite3.Connection) -> int:
    added: Counter[str] = Counter()
    for table, values in sound_rows(source):
        marks = ", ".join("?" * len(values))
        added[table] += connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", values).rowcount
    return added["attempts"]


def _keep(damaged: Path) -> Path:
    kept = damaged.with_name(f"history-damaged-{datetime.now():%Y-%m-%d-%H%M%S}-{new_uid()[:4]}.db")
    with damaged.open("rb") as file:
        write_files({kept: iter(partial(file.read, _CHUNK_BYTES), b"")})
    return kept


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """One copy of the program recovers at a time. The damaged file may be past locking, so an empty one is locked."""
    with closing(connect(path.with_suffix(".lock"))) as lock:
        lock.execute(f"PRAGMA busy_timeout = {_RECOVERY_WAIT_MILLISECONDS}")
        with schema.transaction(lock, "EXCLUSIVE"):
            yield
