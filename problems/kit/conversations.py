"""Writing the follow-ups that an interviewer asks after an answer in words.

A thread tests one idea: an opening question, a deeper one for those who get it right, and an easier one for the rest.
It stands alone, so any question whose rubric has that idea can use it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from problems.kit.blocks import Block
from problems.kit.draws import Draw, UnfitError, require
from problems.kit.family import first_fit
from problems.kit.figures import percent
from problems.kit.parts import Choice, FollowUp, Option
from problems.kit.vetting import vet_part

# The value is at least this many times nearer to the right estimate than to any other, on a log scale.
_CLEARLY_NEARER = 2.5


@dataclass(frozen=True)
class Thread:
    name: str
    write: Callable[[Draw], FollowUp]

    def issue(self, source: str) -> FollowUp:
        """`source` names the variant, as a problem's own draws do."""
        return _issued(self, source)[0]


def thread(write: Callable[[Draw], FollowUp]) -> Thread:
    """Make a thread of a function, whose name becomes the key of its opening question."""
    return Thread(write.__name__.replace("_", "-"), write)


def follow_ups(draw: Draw, ideas: Mapping[Thread, int]) -> tuple[FollowUp, ...]:
    """One or two threads, each with the place in the rubric of the idea that it tests.

    One is followed down, and any other is asked only its opening question. Each has draws of its own, so they change
    none of the problem's. Pass `draw.for_wording` to leave them out of its id too.
    """
    asked = []
    for each in draw.steady.shuffled("order of threads", list(ideas)):
        opening, log = _issued(each, draw.source)
        draw.log[each.name] = log
        asked.append(replace(opening, idea=ideas[each]))
    first, *others = asked
    return (first, *(replace(other, deeper=None, easier=None) for other in others))


def pushback(
    said: str, *, yes: Sequence[Option], no: Sequence[Option], hint: str, context: Sequence[Block] = ()
) -> Choice:
    """The interviewer makes a claim that is true in about half of the variants. Each option's text is a reason."""
    options = [replace(option, text=f"Yes, {option.text}") for option in yes]
    options += [replace(option, text=f"No, {option.text}") for option in no]
    return ask(said, options, hint=hint, context=context)


def ask(prompt: str, options: Sequence[Option], *, hint: str, context: Sequence[Block] = ()) -> Choice:
    """A what-if, or a question about which evidence would settle the matter."""
    return Choice("", prompt, options, hints=[hint], context=context)


def estimate(
    prompt: str,
    value: float,
    guesses: Sequence[float],
    *,
    why: str,
    hint: str,
    shown: Callable[[float], str] = percent,
    context: Sequence[Block] = (),
) -> Choice:
    """Pick the nearest of some rough, positive guesses, in rising order. `why` works the value out."""
    nearest, second, *_ = sorted(guesses, key=lambda guess: abs(math.log(guess / value)))
    is_clear = _CLEARLY_NEARER * abs(math.log(nearest / value)) < abs(math.log(second / value))
    is_nearest_either_way = nearest == min(guesses, key=lambda guess: abs(guess - value))
    require(is_clear and is_nearest_either_way, "the value lies between two of the guesses")
    options = [Option(f"About {shown(guess)}", guess == nearest, why) for guess in guesses]
    return Choice("", prompt, options, ordered=True, hints=[hint], context=context)


# A family is written afresh at each attempt, while its follow-ups stay the same.
@lru_cache(maxsize=8)
def _issued(each: Thread, source: str) -> tuple[FollowUp, str]:
    """The thread's opening, and what stands for its draws in an id."""

    def write(draw: Draw) -> FollowUp:
        scoped = replace(draw, scope=f"{each.name}/")
        return _prepared(each.write(scoped), each.name, scoped)

    name, _, seed = source.rpartition("/")
    opening, draw = first_fit(name, int(seed), write)
    return opening, repr(sorted(draw.log.items()))


def _prepared(follow_up: FollowUp, key: str, draw: Draw) -> FollowUp:
    part = replace(follow_up.part, key=key)
    if not part.ordered:
        part = replace(part, options=draw.shuffled(f"order of {key}", part.options))
    vet_part(part)
    if false := [claim for claim, holds in follow_up.claims.items() if not holds]:
        raise UnfitError(f"it is false that {false[0]}")
    deeper = follow_up.deeper and _prepared(follow_up.deeper, f"{key}-deeper", draw)
    easier = follow_up.easier and _prepared(follow_up.easier, f"{key}-easier", draw)
    return replace(follow_up, part=part, deeper=deeper, easier=easier)
