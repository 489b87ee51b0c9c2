"""The history file, opened on demand. It is checked before the first write, and recovered if it is damaged."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import TypeVar

from drill.errors import UserError
from drill.practice.storage import automatic_backups, schema
from drill.practice.storage.connections import LOCK_WAIT_SECONDS, connect, is_sound
from drill.practice.storage.errors import SQLITE_ERRORS, StorageError, explained, may_be_damage
from drill.resources import data_folder

T = TypeVar("T")

_BRIEF_WAIT_SECONDS = 0.02
# Long enough for the first screen to be drawn, and shorter than anyone takes to answer.
_CHECK_DELAY_SECONDS = 1


def history_path() -> Path:
    return data_folder() / "history.db"


class Database:
    """Every method raises `StorageError` when the file cannot be used, and tries the file afresh the next time.

    `report` is told of a recovery. With no path, the database lives in memory.
    """

    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self.path, self._report = path, report
        self._connection: sqlite3.Connection | None = None
        self._is_checked = path is None
        self._early_check: Timer | None = None
        self._wait_seconds: float = LOCK_WAIT_SECONDS
        self._is_written = False

    def check_in_background(self) -> None:
        """Check soon, so that neither the launch nor the first answer waits for it."""
        if self.path and self._connection and not self._is_checked:
            self._early_check = Timer(_CHECK_DELAY_SECONDS, self._check_quietly, [self.path])
            self._early_check.daemon = True
            self._early_check.start()

    def wait_for_locks(self, *, briefly: bool) -> None:
        """Once a lock has outlasted one wait, each later answer must not wait for it again."""
        self._wait_seconds = _BRIEF_WAIT_SECONDS if briefly else LOCK_WAIT_SECONDS
        if self._connection:
            self._connection.execute(f"PRAGMA busy_timeout = {self._wait_seconds * 1000:.0f}")

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return self._tried_twice(lambda: query(self._opened()))

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Commit all of the change or none of it."""

        def commit() -> T:
            with self._transaction("IMMEDIATE") as connection:
                return change(connection)

        return self._tried_twice(commit)

    @contextmanager
    def held(self, *, to_write: bool) -> Iterator[None]:
        """One transaction on a checked file, during which no other copy of the program can write."""
        # Read first, so that a connection to a file that has been replaced is dropped.
        self.read(lambda connection: self._check())
        with explained(self.path), self._transaction("IMMEDIATE" if to_write else "DEFERRED"):
            yield

    def close(self) -> None:
        if self._early_check:
            self._early_check.cancel()
        if self.path and self._connection and self._is_written:
            try:
                automatic_backups.refresh(self._connection, self.path)
            except (OSError, *SQLITE_ERRORS) as error:
                self._report(f"Today's automatic backup could not be written: {error}.")
        self._is_written = False
        self._disconnect()

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        self._opened()
        self._check()
        connection = self._opened()
        with schema.transaction(connection, mode):
            yield connection
        self._is_written |= connection.total_changes > 0

    def _tried_twice(self, action: Callable[[], T]) -> T:
        """The second try is on a recovered file: recovered here, or by another copy since this one opened it."""
        with explained(self.path):
            try:
                return action()
            except SQLITE_ERRORS as error:
                is_moved = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED"
                is_nested = self._connection is not None and self._connection.in_transaction
                if not self.path or is_nested or not (is_moved or may_be_damage(error)):
                    raise
            self._disconnect()
            self._is_checked = False
            self._check()
            return action()

    def _opened(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = self._connected()
        return self._connection

    def _connected(self) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if automatic_backups.was_emptied(self.path):
                self._recover(self.path)
        connection = connect(self.path)
        try:
            connection.execute(f"PRAGMA busy_timeout = {self._wait_seconds * 1000:.0f}")
            if not schema.is_current(connection, self.path):
                self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self.path and not self._is_checked and not is_sound(self.path):
            raise sqlite3.DatabaseError("the file is damaged")
        self._is_checked = True
        schema.migrate(connection, self.path)

    def _check_quietly(self, path: Path) -> None:
        # Whatever goes wrong is met again, and dealt with, by the check before the first write.
        with suppress(OSError, *SQLITE_ERRORS):
            if is_sound(path):
                self._is_checked = True

    def _end_early_check(self) -> None:
        """Call it off if it has not started, and otherwise wait for it."""
        if self._early_check:
            self._early_check.cancel()
            self._early_check.join()
            self._early_check = None

    def _check(self) -> None:
        self._end_early_check()
        if self.path and not self._is_checked:
            if self._connection:
                # Meets a lock here, where the wait may be brief.
                self._connection.execute("PRAGMA user_version")
            if not is_sound(self.path):
                self._recover(self.path)
            self._is_checked = True

    def _recover(self, path: Path) -> None:
        from drill.practice.storage.recovery import recover

        self._disconnect()
        try:
            if news := recover(path):
                self._report(news)
        except (OSError, UserError, *SQLITE_ERRORS) as error:
            raise StorageError(f"{path} is damaged, and is left as it is. It could not be rebuilt: {error}.") from error

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
