"""Stories and options for the questions on language models."""

from collections.abc import Mapping

from problems.kit.draws import Draw
from problems.kit.parts import Option

CHATBOTS = (
    "a bank's support chatbot",
    "an airline's booking assistant",
    "an online store's help chatbot",
    "a company's HR assistant",
    "a phone carrier's support chatbot",
    "a university's admissions chatbot",
    "an insurer's claims assistant",
    "a software vendor's help chatbot",
    "a hotel chain's guest assistant",
    "a utility's billing chatbot",
)


def chatbot(draw: Draw) -> str:
    return draw.shared.pick("chatbot", CHATBOTS)


def outcomes(why: str, holds: Mapping[str, bool]) -> list[Option]:
    """Options that are each right in some variants, and that one piece of working decides among."""
    return [Option(text, right, why) for text, right in holds.items()]


def mistaken(text: str, slip: str, why: str) -> Option:
    """A misconception, which is wrong in every variant."""
    return Option(text, False, why, slip)
