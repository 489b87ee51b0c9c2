"""What is stored. Everything else that is known about a user is derived from these."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import blake2b
from typing import Any, Literal, TypeAlias, get_args

Outcome: TypeAlias = Literal["correct", "incorrect", "shown", "answered", "self-rated", "skipped"]
GRADED = ("correct", "incorrect")
PRACTICE, CODING = "practice", "coding"

_OUTCOMES = get_args(Outcome)
_TEXT_FIELDS = ("sitting", "problem", "family", "topic", "part", "kind", "typed", "message", "traps", "source", "uid")
_LARGEST = {"credit": 1, "score": 1, "confidence": 1, "at": 1e11, "seconds": 1e11, "hints": 1e11, "level": 1e11}
_OPTIONAL_NUMBERS = ("credit", "score", "confidence")


def new_uid() -> str:
    return os.urandom(12).hex()


def digest_of(*facts: object) -> str:
    """A uid that depends only on the facts, so that two copies of the program give one thing the same uid."""
    return blake2b(ascii(facts).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True)
class Attempt:
    """One answer, one line of a derivation, or one giving-up.

    A sitting is one go at one problem. `credit` is set on the attempt that ends a part, and `score` on the one that
    ends the sitting; both are after the cost of help. `traps` names, between spaces, the slips that the part could have
    exposed. `day` is the user's own date at the time, so a later change of time zone moves nothing. An answer in words
    is `answered`, since it is never graded.
    """

    sitting: str
    problem: str
    family: str
    topic: str
    level: int
    part: str
    kind: str
    outcome: Outcome
    typed: str = ""
    message: str = ""
    slip: str | None = None
    traps: str = ""
    hints: int = 0
    credit: float | None = None
    score: float | None = None
    confidence: float | None = None
    seconds: float = 0
    source: str = PRACTICE
    at: float = field(default_factory=time.time)
    day: str = field(default_factory=lambda: date.today().isoformat())
    uid: str = field(default_factory=new_uid)

    @property
    def is_partial(self) -> bool:
        """Whether its score rests on less than a whole problem of the family: a mock's stage, or one left early."""
        return self.source != PRACTICE or (self.outcome == "skipped" and self.kind != "explain")


@dataclass(frozen=True)
class Record:
    """A document that is kept for good: a problem as it was shown, a mock's debrief, or a coding result."""

    kind: str
    body: dict[str, Any]
    uid: str = field(default_factory=new_uid)
    at: float = field(default_factory=time.time)


def counted_once(new: Iterable[Attempt], stored: Iterable[Attempt]) -> Iterator[Attempt]:
    """When two copies of the program work on one sitting, every answer is kept, but only the first result counts."""
    stored = list(stored)
    credited = {(attempt.sitting, attempt.part) for attempt in stored if attempt.credit is not None}
    scored = {attempt.sitting for attempt in stored if attempt.score is not None}
    for attempt in new:
        if (attempt.sitting, attempt.part) in credited:
            attempt = replace(attempt, credit=None)
        yield replace(attempt, score=None) if attempt.sitting in scored else attempt


def flaw_in(attempt: Attempt) -> str | None:
    """The name of a field that no attempt could have, for one that was read from a file."""
    fields = vars(attempt)
    for name in _TEXT_FIELDS:
        if not isinstance(fields[name], str):
            return name
    for name, largest in _LARGEST.items():
        value = fields[name]
        is_absent = value is None and name in _OPTIONAL_NUMBERS
        if not (is_absent or (isinstance(value, int | float) and 0 <= value <= largest)):
            return name
    if not isinstance(attempt.slip, str | None):
        return "slip"
    if attempt.outcome not in _OUTCOMES:
        return "outcome"
    return None if _is_day(attempt.day) else "day"


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text and "2000" < text < "9000"
    except (TypeError, ValueError):
        return False
