"""The user's history: attempts and records, which are only added to, and notes and bookmarks, which are replaced."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, TypeAlias, TypeVar

from drill.practice.attempts import Attempt, Record, counted_once, flaw_in, new_uid
from drill.practice.storage.bookmarks import Bookmark
from drill.practice.storage.database import Database, history_path
from drill.practice.storage.errors import StorageError
from drill.practice.storage.schema import ATTEMPT_COLUMNS, EDITION

Item: TypeAlias = Attempt | Record
T = TypeVar("T")

# What reading a stored document raises when it is not in the shape that it was written in.
MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, RecursionError)

_INSERT = f"INSERT OR IGNORE INTO attempts ({', '.join(ATTEMPT_COLUMNS)}) VALUES (:{', :'.join(ATTEMPT_COLUMNS)})"
_SELECT = f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts"
# Rows are read this many at a time, so that a long history never has to fit in memory.
_BATCH = 500


class History:
    """`warning` says why answers are not being saved, while that is so. They wait, and are saved once they can be.

    `notices` lists the damage that has been met. A history that `carries_on` reads from memory while its file cannot be
    read, where any other raises `StorageError`.
    """

    def __init__(self, path: Path | None, *, carries_on: bool = False) -> None:
        self.path, self._carries_on = path, carries_on
        self.warning = ""
        self.notices: list[str] = []
        self.waiting: list[Item] = []
        self._waiting_bookmarks: list[Bookmark] = []
        self._told: set[str] = set()
        self._lock = RLock()
        self._file = self._readable = Database(path, self.report)
        self.note(EDITION)
        if carries_on:
            self._file.check_in_background()

    @classmethod
    def open(cls) -> "History":
        return cls(history_path())

    @classmethod
    def open_for_practice(cls) -> "History":
        """A history that cannot be opened, or that fails later, does not stop practice."""
        return cls(history_path(), carries_on=True)

    @property
    def is_in_memory(self) -> bool:
        """Whether the file cannot be read for now, so that only this run's answers are known."""
        return self._readable is not self._file

    def report(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def news(self) -> list[str]:
        """The notices and the warning, each only the first time that it is asked for."""
        fresh = [message for message in (*self.notices, self.warning) if message and message not in self._told]
        self._told.update(fresh)
        return fresh

    def save(self, items: Iterable[Item] = (), bookmark: Bookmark | None = None) -> None:
        """Commit at once. If that fails, set `warning`, and keep everything to try again with the next save."""
        items = list(items)
        with self._lock:
            self.waiting += items
            if bookmark and bookmark not in self._waiting_bookmarks:
                self._waiting_bookmarks.append(bookmark)
            try:
                self._file.write(self._write_waiting)
            except StorageError as error:
                self._warn(error)
                if self.is_in_memory:
                    self.add(items)
                return
            for each in self._waiting_bookmarks:
                each.note_stored()
            self.waiting, self._waiting_bookmarks, self.warning, self._readable = [], [], "", self._file
            self._file.wait_for_locks(briefly=False)

    def add(self, items: Iterable[Item | Bookmark], notes: Mapping[str, object] | None = None) -> int:
        """Commit all or nothing, or raise. Items that are already stored are skipped; returns the attempts added."""
        with self.exclusively():
            return self._readable.write(lambda connection: _insert(connection, items, notes or {}))

    @contextmanager
    def exclusively(self, *, to_write: bool = True) -> Iterator[None]:
        """One transaction, during which no other copy of the program can write."""
        with self._lock, self._readable.held(to_write=to_write):
            self._carries_on, carried_on = False, self._carries_on
            try:
                yield
            finally:
                self._carries_on = carried_on

    def clear(self, *, kinds: Sequence[str], bookmarks: str) -> None:
        """Forget every attempt, the records of these kinds, and the bookmarks of that kind."""

        def forget(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM attempts")
            connection.executemany("DELETE FROM records WHERE kind = ?", [[kind] for kind in kinds])
            connection.execute("DELETE FROM bookmarks WHERE kind = ?", [bookmarks])
            _insert(connection, [], {EDITION: new_uid()})

        with self._lock:
            self._readable.write(forget)
            self.waiting = []

    def note(self, name: str) -> Any:
        """What was last noted under this name, or `None` if there is nothing or it is damaged."""
        rows = self._query("SELECT body FROM notes WHERE name = ?", name)
        try:
            return json.loads(rows[0][0]) if rows else None
        except MISSHAPEN:
            return None

    def has_note(self, name: str) -> bool:
        return bool(self._query("SELECT 1 FROM notes WHERE name = ? AND body != 'null'", name))

    def last_position(self) -> int:
        return int(self._query("SELECT coalesce(max(position), 0) FROM attempts")[0][0])

    def attempts(self) -> list[Attempt]:
        return list(self.each_attempt())

    def each_attempt(self, *, after: int = 0, through: int = 2**62) -> Iterator[Attempt]:
        """Those stored between two positions, oldest first."""
        order = "ORDER BY at, position"
        found = self._query(f"SELECT rowid FROM attempts WHERE rowid > ? AND rowid <= ? {order}", after, through)
        return self._sound(self._in_batches(_SELECT, found, order))

    def attempts_in(self, sitting: str) -> list[Attempt]:
        return list(self._sound(self._query(f"{_SELECT} WHERE sitting = ? ORDER BY position", sitting)))

    def records(self, kind: str | None = None) -> list[Record]:
        return list(self.read_records(lambda record: record, kind))

    def read_records(
        self, read: Callable[[Record], T], kind: str | None = None, *, limit: int = -1, skip: int = 0
    ) -> Iterator[T]:
        """Newest first. A record that `read` cannot make sense of is reported and skipped."""
        where, arguments = ("WHERE kind = ?", [kind]) if kind else ("", [])
        order = "ORDER BY at DESC, rowid DESC"
        found = self._query(f"SELECT rowid FROM records {where} {order} LIMIT ? OFFSET ?", *arguments, limit, skip)
        return self._read_each(read, self._in_batches("SELECT * FROM records", found, order))

    def record(self, uid: str, read: Callable[[Record], T]) -> T | None:
        return next(self._read_each(read, self._query("SELECT * FROM records WHERE uid = ?", uid)), None)

    def records_under(self, uid: str, read: Callable[[Record], T]) -> list[T]:
        """Those whose uid is this one, a slash and more, oldest first."""
        query = "SELECT * FROM records WHERE uid > ? AND uid < ? ORDER BY at, rowid"
        return list(self._read_each(read, self._query(query, f"{uid}/", f"{uid}0")))

    def bookmarks(self, kind: str) -> list[Bookmark]:
        """Those that are not over, the latest first, including any that are waiting to be saved."""
        with self._lock:
            rows = self._query("SELECT * FROM bookmarks WHERE kind = ? AND state IS NOT NULL", kind)
            found = {row[0]: Bookmark.as_stored(*row) for row in rows}
            found.update((each.uid, each) for each in self._waiting_bookmarks if each.kind == kind)
        return sorted((each for each in found.values() if each.state), key=lambda each: each.at, reverse=True)

    def close(self) -> None:
        with self._lock:
            if self.waiting or self._waiting_bookmarks:
                self._file.wait_for_locks(briefly=False)
                self.save()
            self._file.close()

    def _write_waiting(self, connection: sqlite3.Connection) -> None:
        attempts = [item for item in self.waiting if isinstance(item, Attempt)]
        stored = [
            Attempt(*row)
            for sitting in {attempt.sitting for attempt in attempts}
            for row in connection.execute(f"{_SELECT} WHERE sitting = ?", [sitting])
        ]
        records = [item for item in self.waiting if isinstance(item, Record)]
        _insert(connection, [*records, *counted_once(attempts, stored)], {})
        for bookmark in self._waiting_bookmarks:
            bookmark.write(connection)

    def _warn(self, error: StorageError) -> None:
        self.warning = f"Answers are not being saved. {error}"
        self._file.wait_for_locks(briefly=True)

    def _query(self, query: str, *arguments: object) -> list[Any]:
        with self._lock:
            try:
                return self._readable.read(lambda connection: connection.execute(query, arguments).fetchall())
            except StorageError as error:
                if not self._carries_on or self.is_in_memory:
                    raise
                self._warn(error)
            self._readable = Database(None, self.report)
            self.add(self.waiting, {EDITION: new_uid()})
            return self._query(query, *arguments)

    def _in_batches(self, select: str, rowids: list[tuple[int]], order: str) -> Iterator[Any]:
        for start in range(0, len(rowids), _BATCH):
            batch = [rowid for (rowid,) in rowids[start : start + _BATCH]]
            yield from self._query(f"{select} WHERE rowid IN ({', '.join('?' * len(batch))}) {order}", *batch)

    def _sound(self, rows: Iterable[Any]) -> Iterator[Attempt]:
        for row in rows:
            attempt = Attempt(*row)
            if flaw_in(attempt):
                self.report(f"A damaged answer in your history was skipped: {attempt.uid!r}.")
            else:
                yield attempt

    def _read_each(self, read: Callable[[Record], T], rows: Iterable[Any]) -> Iterator[T]:
        for kind, body, uid, at in rows:
            try:
                found = read(Record(kind, dict(json.loads(body)), uid, at))
            except MISSHAPEN:
                self.report(f"A damaged record in your history was skipped: {uid!r}.")
            else:
                yield found


def _insert(connection: sqlite3.Connection, items: Iterable[Item | Bookmark], notes: Mapping[str, object]) -> int:
    added = 0
    for item in items:
        match item:
            case Attempt():
                added += connection.execute(_INSERT, vars(item)).rowcount
            case Record(kind, body, uid, at):
                connection.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?)", [kind, _json(body), uid, at])
            case Bookmark():
                item.merge(connection)
    connection.executemany("REPLACE INTO notes VALUES (?, ?)", [(name, _json(body)) for name, body in notes.items()])
    return added


def _json(body: object) -> str:
    return json.dumps(body, separators=(",", ":"))
