"""The marks and words for how an answer fared. No view lets color carry this alone."""

from typing import Literal, TypeAlias
from unicodedata import east_asian_width

Tone: TypeAlias = Literal["correct", "incorrect", "unreadable", "close", "shown", "note"]

MARKS: dict[Tone, str] = {"correct": "✓", "incorrect": "✗", "unreadable": "?", "close": "≈", "shown": "→", "note": "·"}
_WORDS: dict[Tone, str] = {"correct": "Correct.", "incorrect": "Incorrect.", "unreadable": "Unreadable."}
_POINTER_REACH = 32


def tone_of(verdict: Tone, *, free_retry: bool) -> Tone:
    """An answer that is too coarse, or follows another convention, is not called a mistake."""
    return "close" if verdict == "incorrect" and free_retry else verdict


def verdict_line(verdict: Tone, message: str, *, free_retry: bool = False) -> str:
    tone = tone_of(verdict, free_retry=free_retry)
    return " ".join(filter(None, [MARKS[tone], _WORDS.get(tone), message]))


def pointed_at(typed: str, position: int | None) -> list[str]:
    """The text around an error, and a caret under its character."""
    if position is None or not typed.strip():
        return []
    start = max(position - _POINTER_REACH, typed.rfind("\n", 0, position) + 1)
    before, after = typed[start:position], typed[position : position + _POINTER_REACH].partition("\n")[0]
    before, after = ("".join(sign if sign.isprintable() else " " for sign in text) for text in (before, after))
    width = sum(2 if east_asian_width(sign) in "WF" else 1 for sign in before)
    return [before + after, " " * width + "^"]
