"""Writing a set of files: all of them or none, and never over the user's own without permission."""

import errno
import os
import stat
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeAlias

from drill.errors import UserError

# Text is written as UTF-8. Chunks are written as they come, so a large file need not fit in memory.
Content: TypeAlias = str | bytes | Iterable[bytes]

# A disk commits syncs that wait together in one go.
_SYNCS_AT_ONCE = 16
# How a network drive, or a folder that cannot be listed, says that it cannot be synced.
_CANNOT_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY, errno.EACCES)


class FileExistsUserError(UserError):
    """A file is in the way. A screen can catch this, ask, and try again with `force`."""


def check_writable(paths: Iterable[Path], *, force: bool = False) -> None:
    """Raise what `write_files` would for these paths, so that long work can be refused before it starts."""
    for path in paths:
        try:
            if path.exists() and not path.is_file():
                raise UserError(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}. Give a file name.")
            if path.exists() and not force:
                raise FileExistsUserError(f"{path} already exists. Use --force to replace it, or choose another name.")
            if not (nearest := next(folder for folder in path.resolve().parents if folder.exists())).is_dir():
                raise UserError(f"Cannot write {path}: {nearest} is not a folder.")
        except OSError as error:
            raise _cannot_write(path, error) from error


def write_files(files: Mapping[Path, Content], *, force: bool = False, durable: bool = True) -> list[Path]:
    """Write the files, making folders as needed. After an error or an interrupt, all is as it was before.

    On return they would survive a power cut, unless `durable` is off, as it is for a save on every keystroke.
    """
    check_writable(files, force=force)
    drafts: dict[Path, Path] = {}
    changed_folders: set[Path] = set()
    replaced: list[Path] = []
    with ExitStack() as undo:
        try:
            for path, content in files.items():
                changed_folders.update(_make_folders(path.resolve(), undo))
                drafts[path] = _draft(path.resolve(), content, undo)
            if durable:
                _sync_files(drafts.values())
            for path, draft in drafts.items():
                replaced += _move_into_place(draft, path.resolve(), undo)
            if durable:
                _sync_folders(changed_folders)
        except OSError as error:
            raise _cannot_write(path, error) from error
        undo.pop_all()
    for old in replaced:
        _remove(old)
    return list(files)


def _cannot_write(path: Path, error: OSError) -> UserError:
    return UserError(f"Cannot write {path}: {error.strerror or error}.")


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".metric-drill-{os.urandom(8).hex()}")


def _make_folders(path: Path, undo: ExitStack) -> list[Path]:
    """Make the file's missing folders, and return every folder that gains an entry."""
    missing = [folder for folder in reversed(path.parents) if not folder.exists()]
    for folder in missing:
        undo.callback(_remove, folder)
        folder.mkdir(exist_ok=True)
    return [each.parent for each in (*missing, path)]


def _draft(path: Path, content: Content, undo: ExitStack) -> Path:
    draft = _hidden_beside(path)
    undo.callback(_remove, draft)
    with draft.open("wb") as file:
        file.writelines(_chunks(content))
    return draft


def _chunks(content: Content) -> Iterable[bytes]:
    match content:
        case str():
            return [content.encode()]
        case bytes():
            return [content]
    return content


def _sync_files(paths: Collection[Path]) -> None:
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_SYNCS_AT_ONCE) as pool:
        # Windows syncs only a file that is open for writing.
        list(pool.map(lambda path: _sync(path, os.O_RDWR), paths))


def _sync_folders(folders: Iterable[Path]) -> None:
    """Make the new names last. Windows cannot open a folder, and journals names by itself."""
    if sys.platform != "win32":
        for folder in folders:
            _sync(folder, os.O_RDONLY, empties_drive_cache=True)


def _sync(path: Path, mode: int, *, empties_drive_cache: bool = False) -> None:
    try:
        descriptor = os.open(path, mode)
        try:
            os.fsync(descriptor)
            # On macOS, fsync stops at the drive's cache. Emptying that is slow, but covers every file before it.
            if sys.platform == "darwin" and empties_drive_cache:
                import fcntl

                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise


def _move_into_place(draft: Path, path: Path, undo: ExitStack) -> list[Path]:
    """Returns where the file that was there before has been set aside, if there was one."""
    if not path.exists():
        undo.callback(_remove, path)
        draft.replace(path)
        return []
    # A key that its owner made private stays private.
    draft.chmod(path.stat().st_mode)
    old = _hidden_beside(path)
    undo.callback(_put_back, old, path)
    path.replace(old)
    draft.replace(path)
    return [old]


def _put_back(old: Path, path: Path) -> None:
    if old.exists():
        _remove(path)
        old.replace(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
            return
        try:
            path.unlink()
        except PermissionError:
            # Windows does not delete a read-only file.
            path.chmod(stat.S_IWRITE)
            path.unlink()
