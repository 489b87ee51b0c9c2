"""Turning a terminal's bytes into keys, clicks and pastes. No byte raises an error or locks the keyboard."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator

from textual import events

# Textual has no public name for its parser.
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

# Sent by a terminal that has forgotten the newer form, as after tmux reattaches. Its three bytes are not text.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
_LONGEST_PAUSE_IN_PASTE_SECONDS = 3.0
_MOST_CELLS = 10**6


class Keyboard:
    def __init__(self) -> None:
        # A bad byte is shown as �. Dropping it could turn 2×3 into 23.
        self._decoder = getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._tail = ""
        self._is_pasting = False
        self._last_read = 0.0

    def read(self, data: bytes, now: float) -> Iterator[Message]:
        """The events that these bytes complete."""
        self._last_read = now
        yield from self._feed(self._decoder.decode(_OLD_MOUSE_REPORT.sub(b"", data)))

    def wait(self, now: float) -> Iterator[Message]:
        """The events that a pause completes: a lone Escape, or a paste whose end was lost."""
        yield from self._checked(self._parser.tick())
        if self._is_pasting and now - self._last_read > _LONGEST_PAUSE_IN_PASTE_SECONDS:
            yield from self._feed(BRACKETED_PASTE_END)

    def _feed(self, text: str) -> Iterator[Message]:
        # The parser takes empty text for the end of the input.
        if text:
            self._follow_pastes(text)
            yield from self._checked(self._parser.feed(text))

    def _follow_pastes(self, text: str) -> None:
        recent = self._tail + text
        start, end = recent.rfind(BRACKETED_PASTE_START), recent.rfind(BRACKETED_PASTE_END)
        if start != end:
            self._is_pasting = start > end
        # A marker may be split between two reads.
        self._tail = recent[-len(BRACKETED_PASTE_START) :]

    def _checked(self, messages: Iterable[Message]) -> Iterator[Message]:
        try:
            yield from filter(_is_possible, messages)
        except (ValueError, ArithmeticError):
            # A garbled sequence has stopped the parser for good.
            self._parser = XTermParser()


def _is_possible(message: Message) -> bool:
    """A garbled report of the window's size could take all the memory to draw."""
    return not isinstance(message, events.Resize) or 0 < message.size.area <= _MOST_CELLS
