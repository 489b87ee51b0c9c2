"""Taking the words out of a line of algebra: its clauses, less their remarks, reasons and condition."""

import math
import re
from collections.abc import Sequence
from itertools import takewhile

from drill.grading.reading.clauses import Tokens, split, trimmed
from drill.grading.reading.lexer import OPERAND_ENDS, Token, has_link, text_of, tokens_of
from drill.grading.reading.vocabulary import Vocabulary
from drill.grading.reading.words import FILLERS
from drill.grading.verdicts import UnreadableError

_REASONS = ("for", "since", "because", "as")
_CONDITIONS = ("for", "if", "when", "whenever", "at", "where", "given")
_VERBS = ("means", "get", "have", "need", "requires", "want", "that")
_JOINTS = (",", "and", "i.e", "ie")
_MOVE = re.compile(
    r"\((?:add|subtract|multipl|divid|expand|factor|collect|cancel|rearrang|simplif|substitut|differentiat|"
    r"(?:tak|mov|squar|us)(?:e|ing)\b)[a-z]*(?: [^=<>≤≥]*)?\)\.?",
    re.IGNORECASE,
)
_QUANTILE = re.compile(
    r"\w\*? ?(?:=|is) ?(?:the )?"
    r"(?:median(?: of Y|\(Y\))?|(.+?)[- ](?:th )?quantile(?: of Y)?|F(?:\^[({]?-1[)}]?|⁻¹)(\(.+\)))"
)


def clauses_of(tokens: Tokens, vocabulary: Vocabulary, *, several: bool) -> tuple[list[Tokens], str]:
    """The clauses that hold algebra, and the line's condition. With `several`, a comma may part two statements."""
    tokens = _without_comment(tokens) if several else _without_description(tokens)
    if other := next((token for token in tokens if token.text.lower() in ("else", "otherwise")), None):
        raise UnreadableError("Write the cases as one expression, with max, min or |…|.", other.position)
    tokens, limit = _without_limit(_without_numbering(tokens))
    pieces = split(tokens, ["THEN"])[0]
    if several:
        pieces = [part for piece in pieces for part in _apart(_without_preamble(piece))]
    supposed = [piece for piece in pieces[:-1] if _opens_condition(piece, 0)]
    supposed += [piece for piece in pieces[1:][-1:] if _opens_condition(piece, 0) and has_link(pieces[-2])]
    clauses: list[Tokens] = []
    conditions = [text_of(piece[1:]) for piece in supposed]
    for piece in pieces:
        if piece not in supposed and not (clauses and piece and piece[0].text.lower() in _REASONS):
            clause, condition = _without_asides(piece)
            clause = _as_bounds(clause) if several else clause
            clauses += [_as_share(clause, vocabulary)] if clause else []
            conditions += [text_of(condition)] if condition else []
    if not (algebra := [clause for clause in clauses if not _is_remark(clause)]) and supposed:
        # `if p > t then block`
        return [trimmed(piece[1:], is_stray) for piece in supposed], limit
    return algebra or clauses, limit or ", ".join(conditions)


def is_stray(token: Token) -> bool:
    is_filler = token.kind == "WORD" and token.text.lower() in FILLERS
    return is_filler or token.kind in ("PUNCTUATION", "COMMA") or token.text.lower() == "is"


def in_signs(piece: Tokens, vocabulary: Vocabulary) -> Tokens:
    """`the mean`, `half of the MAE` and `twice p`, where the words can reach only one symbol."""
    *words, last = piece
    kept = [token for token in words if token.text.lower() not in ("of", "the")]
    if last.kind != "NAME" or len(kept) > 1:
        return piece
    if kept and kept[0].text.lower() == "twice":
        return [*tokens_of("2", vocabulary), last]
    return [*kept, last] if all(token.kind == "NUMBER" for token in kept) else piece


def _without_numbering(tokens: Tokens) -> Tokens:
    if len(tokens) > 2 and tokens[0].kind == "NUMBER":
        if tokens[1].text == ")":
            return tokens[2:]
        if tokens[0].text.endswith(".") and tokens[1].spaced and tokens[1].kind in ("NAME", "WORD", "OPEN"):
            return tokens[1:]
    return tokens


def _without_comment(tokens: Tokens) -> Tokens:
    """Less a closing `# expand` or `(add L to both sides)`, which says how the line was reached."""
    for index, token in enumerate(tokens[1:], 1):
        if token.spaced and token.text in ("#", "(") and tokens[index - 1].kind in OPERAND_ENDS:
            rest = tokens[index:]
            # Nothing may follow the bracket, or part of the line would be lost with it.
            is_closing = len(split(rest, ["CLOSE"])[1]) == 1
            is_move = is_closing and has_link(tokens[:index]) and _MOVE.fullmatch(text_of(rest))
            if token.text == "#" or is_move:
                return tokens[:index]
    return tokens


def _without_description(tokens: Tokens) -> Tokens:
    """Less the opening words of `the variance, σ²`, which only say what the formula is."""
    (first, *rest), _ = split(tokens, ["COMMA"])
    words = [token.text.lower() for token in first]
    is_description = words[:1] == ["the"] and all(token.kind == "WORD" for token in first)
    return tokens[len(first) + 1 :] if is_description and rest and not _is_remark(rest[0]) else tokens


def _without_limit(tokens: Tokens) -> tuple[Tokens, str]:
    """The arrow of `as n → ∞` starts no clause."""
    for index, token in enumerate(tokens):
        kinds = [each.kind for each in tokens[index + 1 : index + 4]]
        if token.text.lower() in ("as", "when", "for") and kinds in (
            [name, "THEN", "SPECIAL"] for name in ("NAME", "WORD")
        ):
            return [*tokens[:index], *tokens[index + 4 :]], f"{tokens[index + 1].text} → ∞"
    return tokens, ""


def _without_preamble(tokens: Tokens) -> Tokens:
    """`set it to 0: …` and `unbiased means …`, before a whole statement."""
    if not tokens or tokens[0].kind != "WORD" or len(tokens[0].text) < 3:
        return tokens
    (first, *rest), signs = split(tokens, ["COMMA", "COLON", "LINK"])
    if rest and signs[0].kind != "LINK" and has_link(signs):
        return tokens[len(first) + 1 :]
    words = list(takewhile(lambda token: token.kind == "WORD", tokens))
    return tokens[len(words) :] if words[-1].text.lower() in _VERBS else tokens


def _apart(tokens: Tokens) -> list[Tokens]:
    """Cut at a comma or an `and` that comes before a statement, and after another or after plain words."""
    marked = [token._replace(kind="COMMA") if token.text.lower() in _JOINTS else token for token in tokens]
    (first, *rest), joints = split(marked, ["COMMA"])
    pieces = [first]
    for joint, piece in zip(joints, rest, strict=True):
        if has_link(piece) and (has_link(pieces[-1]) or _is_remark(pieces[-1])):
            pieces.append(piece)
        elif not (joint.text.lower().startswith("i") and has_link(pieces[-1])):
            pieces[-1] += [joint, *piece]
    return pieces


def _opens_condition(clause: Tokens, index: int) -> bool:
    """As in `for y > m` and `at c = μ`, but not in `for all q` or `at the threshold`."""
    rest = clause[index + 1 :]
    if not any(token.kind == "LINK" and token.text != "is" for token in rest):
        return False
    return clause[index].text.lower() in _CONDITIONS and (rest[0].kind != "WORD" or len(rest[0].text) < 3)


def _without_asides(clause: Tokens) -> tuple[Tokens, Tokens]:
    """Less its filler words and a closing reason or remark, such as `for all q` or `(convex)`; and its condition."""
    conditions = [index for index, token in enumerate(clause) if token.text.lower() in ("if", "when", "whenever")]
    if conditions and not any(token.kind == "LINK" and token.text != "is" for token in clause[: conditions[0]]):
        # `predict 1 if p > t`
        clause = clause[conditions[0] + 1 :] if clause[0].kind == "WORD" else clause
    for index, token in enumerate(clause[1:], 1):
        before = trimmed(clause[:index], lambda token: token.kind == "COMMA")
        has_algebra = any(earlier.kind in ("NAME", "NUMBER") for earlier in before)
        if not (has_algebra and before[-1].kind in OPERAND_ENDS and (token.spaced or token.kind == "COMMA")):
            continue
        if _opens_condition(clause, index):
            return trimmed(before, is_stray), clause[index + 1 :]
        opens_reason = token.kind == "WORD" and token.text.lower() in _REASONS
        if opens_reason or (token.kind in ("COMMA", "OPEN") and _is_remark(clause[index + 1 :], alone=False)):
            return trimmed(before, is_stray), []
    return trimmed(clause, is_stray), []


def _is_remark(tokens: Sequence[Token], *, alone: bool = True) -> bool:
    """Plain words, such as `it is a minimum`. Beside algebra, a word must be too long to be a mistyped symbol."""
    words = [token for token in tokens if token.kind not in ("CLOSE", "PUNCTUATION", "COMMA")]
    if not all(token.text.replace("'", "").isalpha() for token in words):
        return False
    return any(token.kind in ("WORD", "FUNCTION") and (alone or len(token.text) > 5) for token in words)


def _as_bounds(clause: Tokens) -> Tokens:
    """`x ∈ (a, b]` is a < x ≤ b, and an infinite end is no bound."""
    if len(clause) < 5 or clause[1].text not in ("∈", "in"):
        return clause
    subject, _, opening, *inside, closing = clause
    if (subject.kind, opening.kind, closing.kind) != ("NAME", "OPEN", "CLOSE"):
        return clause
    ends = split(inside, ["COMMA", "THEN"])[0]
    if len(ends) != 2 or not all(ends) or opening.text == "{":
        raise UnreadableError("Write one interval, as (a, b), with a space after the comma.", opening.position)
    above, below = (each._replace(kind="LINK", value="<" if each.text in "()" else "≤") for each in (opening, closing))
    low = [] if [token.kind for token in ends[0]] == ["MINUS", "SPECIAL"] else [*ends[0], above]
    high = [] if ends[1][-1].value == math.inf and text_of(ends[1][:-1]) in ("", "+") else [below, *ends[1]]
    return [*low, subject, *high]


def _as_share(clause: Tokens, vocabulary: Vocabulary) -> Tokens:
    """Where F(c) is declared, `c = median`, `c is the τ-quantile` and `c = F⁻¹(τ)` say what it equals."""
    name = f"F({clause[0].text})"
    if not (vocabulary.declares(name) and (found := _QUANTILE.fullmatch(text_of(clause)))):
        return clause
    tokens = tokens_of(f"{name} = {found[1] or found[2] or '1/2'}", vocabulary)
    return [token._replace(position=clause[0].position) for token in tokens]
