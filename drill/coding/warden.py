"""A script for Linux and macOS that runs a command, then kills every process that the command started.

Usage: warden.py LIFELINE COMMAND... The lifeline is the descriptor of a pipe, and the command is killed when the other
end closes. The system closes it however the app ends, even by SIGKILL.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Thread

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36
# Every process of the command inherits this variable, whose value is unique to the run.
_MARK = "METRIC_DRILL_RUN"


def guard(lifeline: int, command: list[str], *, adopts_orphans: bool) -> None:
    """Only Linux can hand orphans to the warden. Elsewhere they are found by a mark in their environment."""
    if adopts_orphans:
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    mark = os.urandom(8).hex()
    leader = subprocess.Popen(command, process_group=0, env={**os.environ, _MARK: mark})
    Thread(target=_kill_when_closed, args=(lifeline, leader), daemon=True).start()
    leader.wait()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)
    # What is left has moved to another group, as a daemon does.
    if adopts_orphans:
        _kill_adopted()
    else:
        _kill_marked(mark)


def _kill_when_closed(lifeline: int, leader: subprocess.Popen[bytes]) -> None:
    os.read(lifeline, 1)
    leader.kill()


def _kill_adopted() -> None:
    """Killing a process may orphan more, so this goes on until the warden has no child. Usually it has none at once."""
    with suppress(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
        import psutil

        while True:
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()
            os.wait()


def _kill_marked(mark: str) -> None:
    import psutil

    killed: set[psutil.Process] = set()
    while marked := {each for each in psutil.process_iter(["environ"]) if _has(each.info["environ"], mark)} - killed:
        for process in marked:
            with suppress(psutil.Error):
                process.kill()
        killed |= marked


def _has(environment: dict[str, str] | None, mark: str) -> bool:
    """The environment of another user's process cannot be read."""
    return environment is not None and environment.get(_MARK) == mark


if __name__ == "__main__":
    guard(int(sys.argv[1]), sys.argv[2:], adopts_orphans=sys.platform == "linux")
