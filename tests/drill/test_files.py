import errno
import os
import stat
import sys
import threading
from pathlib import Path

import pytest

from drill.errors import UserError
from drill.files import FileExistsUserError, write_files


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_text_and_bytes_are_written_into_new_folders(tmp_path):
    files = {tmp_path / "a.txt": "β\n", tmp_path / "b.bin": b"\0"}
    assert write_files(files) == list(files)
    assert contents(tmp_path) == {"a.txt": "β\n".encode(), "b.bin": b"\0"}
    write_files({tmp_path / "new" / "deep" / "c": "c"})
    assert (tmp_path / "new" / "deep" / "c").read_text() == "c"


def test_one_file_in_the_way_stops_them_all_until_forced(tmp_path):
    (tmp_path / "b").write_text("mine")
    files = {tmp_path / "a": "1", tmp_path / "b": "2"}
    with pytest.raises(FileExistsUserError, match="--force"):
        write_files(files)
    assert contents(tmp_path) == {"b": b"mine"}
    write_files(files, force=True)
    assert contents(tmp_path) == {"a": b"1", "b": b"2"}


@pytest.mark.parametrize(
    ("name", "message"), [("folder", "is a folder"), ("file/x", "not a folder"), ("x" * 300, "Cannot write")]
)
def test_a_place_that_cannot_be_written_is_named(tmp_path, name, message):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=message):
        write_files({tmp_path / name: "text"}, force=True)


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize(
    ("owner", "method", "step"),
    [
        *((Path, "open", step) for step in range(3)),
        *((Path, "replace", step) for step in range(5)),
        *((os, "fsync", step) for step in range(3 if sys.platform == "win32" else 5)),
    ],
)
def test_a_failure_at_any_step_leaves_all_as_it_was(tmp_path, monkeypatch, owner, method, step, error):
    (tmp_path / "a").write_text("old a")
    (tmp_path / "c").write_text("old c")
    before, calls, real = contents(tmp_path), iter(range(100)), getattr(owner, method)

    def failing(*arguments, **options):
        result = real(*arguments, **options)
        if next(calls) == step:
            if method == "open":
                result.close()
            raise error
        return result

    monkeypatch.setattr(owner, method, failing)
    with pytest.raises((KeyboardInterrupt, UserError)):
        write_files({tmp_path / "a": "1", tmp_path / "new" / "b": "2", tmp_path / "c": "3"}, force=True)
    assert contents(tmp_path) == before


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    key = tmp_path / "key"
    key.touch(0o600)
    mode = key.stat().st_mode
    write_files({key: "secret"}, force=True)
    assert key.stat().st_mode == mode


def test_chunks_are_streamed_and_a_failing_stream_leaves_the_old_file(tmp_path):
    def failing():
        yield b"half"
        raise UserError("The source is damaged.")

    write_files({tmp_path / "a": (bytes([number]) for number in range(3))})
    with pytest.raises(UserError, match="damaged"):
        write_files({tmp_path / "a": failing()}, force=True)
    assert contents(tmp_path) == {"a": b"\0\1\2"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_file_is_synced_whole_before_it_is_named_and_its_folders_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "deep" / "backup", {}

    def fsync(descriptor):
        status = os.fstat(descriptor)
        synced[status.st_ino] = (status.st_size, path.exists())

    monkeypatch.setattr(os, "fsync", fsync)
    write_files({path: "12345"})
    assert synced.pop(path.stat().st_ino) == (5, False)
    assert set(synced) == {folder.stat().st_ino for folder in path.parents[:3]}
    assert all(is_named for _, is_named in synced.values())


def test_many_files_wait_for_the_disk_together(tmp_path, monkeypatch):
    together = threading.Barrier(8, timeout=30)
    monkeypatch.setattr(os, "fsync", lambda descriptor: stat.S_ISREG(os.fstat(descriptor).st_mode) and together.wait())
    assert len(write_files({tmp_path / str(number): "" for number in range(8)})) == 8


def test_a_drive_that_cannot_sync_is_still_written(tmp_path, monkeypatch):
    def fsync(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    write_files({tmp_path / "a": "1"})
    assert contents(tmp_path) == {"a": b"1"}


def test_a_read_only_file_is_replaced_where_such_a_file_cannot_be_deleted(tmp_path, monkeypatch):
    unlink = Path.unlink

    def unlink_as_windows_does(path):
        if not path.stat().st_mode & stat.S_IWRITE:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path)

    monkeypatch.setattr(Path, "unlink", unlink_as_windows_does)
    (tmp_path / "a").touch(0o444)
    write_files({tmp_path / "a": "new"}, force=True)
    assert contents(tmp_path) == {"a": b"new"}
