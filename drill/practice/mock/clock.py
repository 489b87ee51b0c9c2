"""A clock that counts only the time for which the program is running."""

import time
from collections.abc import Callable
from functools import cache
from threading import Lock, Thread

Clock = Callable[[], float]

_BEAT_SECONDS = 1
# Far longer than a busy machine delays a beat.
_LONGEST_GAP_SECONDS = 10


class AwakeClock:
    """The monotonic clock counts sleep on Windows, so a long gap between two readings is left out.

    It must be read often, even while the user's editor is open.
    """

    def __init__(self, source: Clock = time.monotonic) -> None:
        self._source, self._lock = source, Lock()
        self._last, self._awake = source(), 0.0

    def __call__(self) -> float:
        with self._lock:
            now = self._source()
            if now - self._last <= _LONGEST_GAP_SECONDS:
                self._awake += now - self._last
            self._last = now
            return self._awake


def awake_seconds() -> float:
    return _beating_clock()()


@cache
def _beating_clock() -> AwakeClock:
    clock = AwakeClock()
    Thread(target=_beat, args=[clock], daemon=True).start()
    return clock


def _beat(clock: AwakeClock) -> None:
    while True:
        time.sleep(_BEAT_SECONDS)
        clock()
