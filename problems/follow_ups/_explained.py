"""Follow-ups whose options all share one explanation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from problems.follow_ups._options import compared, mistaken, outcomes
from problems.kit.blocks import Block
from problems.kit.conversations import ask, pushback
from problems.kit.parts import Choice, Option, direction


@dataclass(frozen=True)
class Myth:
    """A reason that is false in every variant."""

    reason: str
    slip: str
    correction: str

    def option(self, why: str) -> Option:
        return mistaken(self.reason, self.slip, f"{self.correction} {why}")


def challenge(
    said: str,
    holds: bool,
    *,
    yes: tuple[str, Myth],
    no: tuple[str, Myth],
    why: str,
    hint: str,
    context: Sequence[Block] = (),
) -> Choice:
    """Pushback in which each side has a sound reason and a myth."""
    (reason_for, myth_for), (reason_against, myth_against) = yes, no
    return pushback(
        said,
        yes=[Option(reason_for, holds, why), myth_for.option(why)],
        no=[Option(reason_against, not holds, why), myth_against.option(why)],
        hint=hint,
        context=context,
    )


def pick_one(
    prompt: str, is_right: Mapping[str, bool], *, why: str, hint: str, slips: Mapping[str, str] | None = None
) -> Choice:
    """`is_right` and `slips` are keyed by the text of an option."""
    return ask(prompt, outcomes(why, is_right, slips), hint=hint)


def trend(prompt: str, before: float, after: float, *, why: str, hint: str) -> Choice:
    """Whether a quantity rises, falls or stays the same."""
    return ask(prompt, compared(before, after, why), hint=hint)


def which_change(prompt: str, scores: Mapping[str, Sequence[float]], *, why: str, hint: str, slip: str) -> Choice:
    """`scores` holds two metrics before and after an edit. The second one changes whenever the first one does."""
    _, finer = scores
    changed = sum(direction(before, after) != "same" for before, after in scores.values())
    is_right = {"Neither of them": changed == 0, f"Just {finer}": changed == 1, "Both of them": changed == 2}
    return pick_one(prompt, is_right, why=why, hint=hint, slips=dict.fromkeys(is_right, slip))
