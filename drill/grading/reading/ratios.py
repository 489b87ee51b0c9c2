"""A ratio written as `3:2` or `3 to 2`."""

from drill.grading.reading.clauses import Tokens
from drill.grading.reading.lexer import Token
from drill.grading.verdicts import UnreadableError

_LABELS = ("at", "@", "top", "class", "model", "query", "row", "part")
_ARITHMETIC = ("PLUS", "MINUS", "TIMES", "OVER", "POWER", "SCALE", "SUPERSCRIPT")


def find_ratio(tokens: Tokens) -> int | None:
    """The place of the colon or the `to`, if two plain numbers form a ratio."""
    for index in range(1, len(tokens) - 1):
        first, link, second = tokens[index - 1 : index + 2]
        if first.kind == second.kind == "NUMBER" and _stands_alone(tokens, index) and _links(first, link, second):
            return index
    return None


def as_fraction(tokens: Tokens, index: int) -> Tokens:
    """`1:4` is sent back, since people use it for both 1/4 and 1/5."""
    first, link, second = tokens[index - 1 : index + 2]
    if first.value.value <= second.value.value and not (second.text == "1" and first.value.value < 1):
        a, b = first.text, second.text
        raise UnreadableError(f"Does {a}:{b} mean {a}/{b} or {a}/({a} + {b})? Write it as a fraction.", link.position)
    return [*tokens[:index], link._replace(kind="OVER", spaced=False), *tokens[index + 1 :]]


def _stands_alone(tokens: Tokens, index: int) -> bool:
    """Not inside arithmetic, and not the end of a label as in `precision at 10: 0.3`."""
    before, after = tokens[: index - 1][-1:], tokens[index + 2 :][:1]
    is_label = any(token.text.lower() in _LABELS for token in before)
    return not is_label and not any(token.kind in (*_ARITHMETIC, "COLON") for token in (*before, *after))


def _links(first: Token, link: Token, second: Token) -> bool:
    if link.kind == "COLON":
        return link.spaced or not second.spaced or second.text == "1"
    # `0.4 to 1` and `0.8 to 0.7` are ranges.
    is_whole = first.value.value.denominator == second.value.value.denominator == 1
    return link.text.lower() == "to" and first.value.value > second.value.value > 0 and (is_whole or second.text == "1")
