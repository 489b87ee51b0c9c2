"""Which of a decision's two actions a sentence is about, which settles the way that its inequality should point."""

from collections.abc import Sequence
from typing import Literal

from drill.grading.derivations.glossary import key_of
from problems.kit.derivations import Derivation

_FAVORED = "worth|worthwhile|pays|rises|improves|increases|helps|up|flag|act"
_OTHER = "otherwise|else|skip|falls|drops|decreases|hurts|down|leave|ignore"
_REVERSING = {"worse", "more", "loses", "dearer", "costlier", "no", "unless", "without"}


def action_named(part: Derivation, words: Sequence[str]) -> Literal["favored", "other"] | None:
    """By the first action that it names. "Other" also stands for any wording that may reverse the comparison."""
    favored, other = (
        frozenset().union(*map(key_of, f"{own}|{usual}".split("|")))
        for own, usual in zip(part.world.actions, (_FAVORED, _OTHER), strict=True)
    )
    if _REVERSING.intersection(words):
        return "other"
    for stems in map(key_of, words):
        if stems & (favored | other):
            return "favored" if stems & favored else "other"
    return None
