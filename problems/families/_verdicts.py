"""Options for a judgment. A wrong pick is told why before the next try, so its reason must not name the right one."""

from collections.abc import Iterable, Mapping

from problems.kit.parts import Option


def verdicts(texts: Iterable[str], right: str, why: str, nudge: str) -> list[Option]:
    """The right option has the evidence, and every other the same nudge."""
    return [Option(text, text == right, why if text == right else nudge) for text in texts]


def diagnoses(signs: Mapping[str, str], right: str) -> list[Option]:
    """Each option has a sign: a sentence that is enough to make it the right one, and that is false for the others."""
    ruled_out = "This answer would fit if the following were true, but here it is not: “{}”"
    return [
        Option(text, text == right, sign if text == right else ruled_out.format(sign)) for text, sign in signs.items()
    ]
