"""Running a command so that it, and every process that it starts, can be stopped together."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

_CREATE_SUSPENDED = 0x4


class ProcessTree:
    """`root` has pipes to the command's input and output. The tree also stops if this program ends."""

    def __init__(self, command: list[str], environment: Mapping[str, str]) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.root, self._release = _start(command, env=environment, **pipes)
        self._first_stop = Lock()

    def stop(self) -> None:
        """Safe to call from any thread, and more than once."""
        if self._first_stop.acquire(blocking=False):
            self._release()

    def close(self) -> None:
        """Stop the tree, and wait until it is gone."""
        self.stop()
        # A request that was cut short cannot be flushed.
        with suppress(OSError), self.root:
            pass
        self.root.wait()


if sys.platform == "win32":

    def _start(command: list[str], **options: Any) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
        """The command is suspended until it is in the job, so that no child of it starts outside."""
        import psutil

        from drill.coding.windows_job import Job

        job = Job()
        root = subprocess.Popen(command, creationflags=_CREATE_SUSPENDED, **options)
        try:
            job.add(root.pid)
            psutil.Process(root.pid).resume()
        except BaseException:
            root.kill()
            job.close()
            raise
        return root, job.close

else:

    def _start(command: list[str], **options: Any) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
        """The warden has its own session, so that it outlives a Ctrl+C or a closed terminal and can clean up."""
        theirs, ours = os.pipe()
        warden = [sys.executable, "-P", str(Path(__file__).with_name("warden.py")), str(theirs)]
        try:
            root = subprocess.Popen([*warden, *command], pass_fds=[theirs], start_new_session=True, **options)
        finally:
            os.close(theirs)
        return root, partial(os.close, ours)
