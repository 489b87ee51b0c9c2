"""Textual's driver for Linux and macOS, made to outlast garbled input and a terminal that closes."""

import os
import select
import time
from contextlib import suppress
from typing import Any, TextIO, cast

from textual.drivers.linux_driver import LinuxDriver

from drill import signals
from drill.tui.keyboard import Keyboard

_POLL_SECONDS = 0.05
_READ_BYTES = 4096


class PosixDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._file = cast(Any, _Screen(cast(TextIO, self._file)))

    def run_input_thread(self) -> None:
        """Textual's own ends the app on a byte that is not UTF-8, and spins once the terminal has closed."""
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            if not select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                messages = keyboard.wait(time.monotonic())
            elif data := self._read():
                messages = keyboard.read(data, time.monotonic())
            else:
                signals.end(signals.HANGUP)
                return
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        """Empty if the terminal has closed."""
        try:
            return os.read(self.fileno, _READ_BYTES)
        except OSError:
            return b""


class _Screen:
    """Drops what it cannot write. An error would end Textual's writer thread, and the app would wait for it forever."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
