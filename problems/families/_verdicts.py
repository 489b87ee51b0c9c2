"""Options for a judgment. A wrong pick is told why before the next try, so its reason must not name the right one."""

from collections.abc import Iterable

from problems.kit.parts import Option


def verdicts(texts: Iterable[str], right: str, why: str, nudge: str) -> list[Option]:
    """The right option has the evidence, and every other the same nudge."""
    return [Option(text, text == right, why if text == right else nudge) for text in texts]
