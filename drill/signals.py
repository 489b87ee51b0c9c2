"""Ending in good order on SIGTERM, SIGHUP or a closed terminal.

A signal raises `Terminated`, which unwinds the program as Ctrl+C does. Code that holds the user's work must not be
interrupted in the middle of a save, so there the signal is only noted, and acted on at the next safe point.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Timer

if sys.platform == "win32":
    # The nearest that Windows has, which it sends for Ctrl+Break.
    HANGUP = signal.SIGBREAK
else:
    HANGUP = signal.SIGHUP

# Longer than a save waits for a busy history. After this, the program is taken to be stuck.
_GRACE_SECONDS = 20
_STANDARD_STREAMS = (0, 1, 2)


class Terminated(KeyboardInterrupt):
    """The program was told to end. Whatever cleans up after Ctrl+C cleans up after this too."""


@dataclass
class _State:
    received: int | None = None
    raises_at_once: bool = True
    on_signal: Callable[[], object] = lambda: None
    terminals: list[int] = field(default_factory=list)


_state = _State()


@contextmanager
def handled() -> Iterator[None]:
    """Wrap the whole program. After a signal it exits with 128 plus the signal's number, however it unwinds."""
    _state.terminals = [stream for stream in _STANDARD_STREAMS if os.isatty(stream)]
    for number in (signal.SIGTERM, HANGUP):
        # One that is ignored, as under nohup, stays so.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _on_signal)
    try:
        yield
    except OSError:
        if not _leave_closed_terminal():
            raise
        _state.received = _state.received or HANGUP
    finally:
        _state.raises_at_once = False
        if _state.received:
            _leave_closed_terminal()
            sys.exit(128 + _state.received)


@contextmanager
def postponed(on_signal: Callable[[], object]) -> Iterator[None]:
    """For an event loop, which must end itself: a signal, or SIGINT, calls `on_signal` and raises nothing."""
    _state.raises_at_once, _state.on_signal = False, on_signal
    on_interrupt = signal.signal(signal.SIGINT, _on_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        _state.on_signal = lambda: None


@contextmanager
def waiting() -> Iterator[None]:
    """Mark a wait as safe to interrupt. From the first such wait on, `Terminated` is raised only inside them."""
    try:
        _state.raises_at_once = True
        if _state.received:
            raise Terminated
        yield
    except (EOFError, OSError):
        # A read fails as soon as the terminal closes, which may be before the signal arrives.
        if _leave_closed_terminal():
            end(HANGUP)
        raise
    finally:
        _state.raises_at_once = False


def end(number: int) -> None:
    """Act as if this signal had arrived. Only the first counts, as a shell passes on the one that it got too."""
    _leave_closed_terminal()
    if _state.received:
        return
    _state.received = number
    last_resort = Timer(_GRACE_SECONDS, os._exit, [128 + number])
    last_resort.daemon = True
    last_resort.start()
    _state.on_signal()
    if _state.raises_at_once:
        raise Terminated


def _on_signal(number: int, _frame: object) -> None:
    end(number)


def _leave_closed_terminal() -> bool:
    """If the terminal has closed, point its streams at nothing, so that printing cannot fail, and return True."""
    closed = [stream for stream in _state.terminals if not os.isatty(stream)]
    for stream in closed:
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, stream)
        os.close(nowhere)
    return bool(closed)
