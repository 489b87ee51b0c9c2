"""Reading the two replies that are not answers: how sure the user is, and which ideas their words covered."""

import re

from drill.errors import UserError
from problems.kit.problem import LETTERS

CONFIDENCE_PROMPT = "How confident are you, from 0 to 100%? Leave it blank to skip this."
IDEAS_PROMPT = "Optional: which of these ideas did you cover? Type their letters, or press enter to go on."


def read_confidence(typed: str) -> float | None:
    text = typed.strip().replace(",", ".")
    if not text:
        return None
    if found := re.fullmatch(r"(\d{1,3}(?:\.\d{0,6})?|\.\d{1,6})\s*(%?)", text):
        value, is_percent = float(found[1]), bool(found[2])
        if value == 1 and not is_percent:
            raise UserError("Is that 1% or 100%? Add the % sign.")
        if value <= 100:
            return value / 100 if is_percent or value > 1 else value
    raise UserError("Give a percentage from 0 to 100, such as 80.")


def read_ideas(typed: str, count: int) -> set[str]:
    letters = set(LETTERS[:count])
    text = re.sub(r"\band\b|[\W_]", "", typed.lower())
    chosen = {"all": letters, "none": set(), "0": set()}.get(text, set(text))
    if not text or not chosen <= letters:
        raise UserError(f"Type letters from a to {LETTERS[count - 1]}, all, or none.")
    return chosen
