"""What to tell the user when the history file cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from drill.errors import UserError

# SQLite quotes a damaged schema in its error message, which Python may then fail to decode.
SQLITE_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError)

_FULL = ("SQLITE_FULL", "SQLITE_IOERR")
_HELD = ("SQLITE_BUSY", "SQLITE_LOCKED")
_CLOSED = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")


class StorageError(UserError):
    """The history cannot be read or written."""


def may_be_damage(error: Exception) -> bool:
    """Whether the cause may be in the file itself, and not in the disk, a lock or a permission."""
    return not _code(error).startswith((*_FULL, *_HELD, *_CLOSED))


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (OSError, *SQLITE_ERRORS) as error:
        raise StorageError(_explanation(error, path)) from error


def _code(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def _explanation(error: Exception, path: Path | None) -> str:
    if _code(error).startswith(_FULL):
        return f"The disk that holds {path} is full or failing. Free some space."
    if _code(error).startswith(_HELD):
        return f"Another program has locked {path}. Close that program."
    cause = error.strerror if isinstance(error, OSError) else error
    return f"Cannot use {path}: {cause}. Set METRIC_DRILL_HOME to a folder that you can write to."
