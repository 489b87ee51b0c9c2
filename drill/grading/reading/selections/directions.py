"""Reading up, down or same for each item of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from drill.grading.reading.selections.lists import Mention, mentions, refusal, without_reason
from drill.grading.reading.selections.options import Options
from drill.grading.reading.selections.terms import Term, Terms, terms_of
from drill.grading.verdicts import UnreadableError, quoted
from problems.kit.parts import Direction

_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(["up", "more", "u", "+", "^"], "up"),
    **dict.fromkeys(["down", "less", "d", "v", "-"], "down"),
    **dict.fromkeys(["same", "equal", "flat", "constant", "none", "s", "=", "0", "→", "↔", "~"], "same"),
}
_SHORT_FORMS = frozenset("uds0")
_LINKS = ("=", "-", "→")
_EVERY_ITEM = ("all", "both", "each", "everyth")
_OTHER_ITEMS = ("rest", "other", "els")
_PASSED_OVER = ("get", "mov", "/")

Piece: TypeAlias = Mention | Term


@dataclass(frozen=True)
class _Statement:
    """Some items and the direction that they share. With no items, it covers all that no other statement names."""

    items: Sequence[int]
    direction: Direction


def read_directions(typed: str, options: Options) -> list[Direction]:
    """One direction for each item: in the order of the list, or each beside its item."""
    terms = without_reason(terms_of(typed), options)
    pieces = mentions(_without_count(terms, options), options, _is_reserved)
    if denied := next((piece for piece in pieces if isinstance(piece, Term) and _is_denied(piece)), None):
        raise UnreadableError("Say up, down or same for each item, rather than what it does not do.", denied.position)
    if any(isinstance(piece, Mention) or piece.key in _EVERY_ITEM for piece in pieces):
        return _by_item(_statements(_with_item_d(pieces, options), options), options)
    directions = [direction for term in terms for direction in _directions(term, options)]
    if len(directions) != len(options):
        raise _incomplete(options)
    return directions


def _without_count(terms: Terms, options: Options) -> list[Term]:
    """`all three` is `all`."""
    counts = (str(len(options)), {3: "three", 4: "four", 5: "five"}.get(len(options)))
    return [term for at, term in enumerate(terms) if not (at and terms[at - 1].key == "all" and term.text in counts)]


def _is_denied(term: Term) -> bool:
    return term.has_meaning and term.role.startswith("denied")


def _is_reserved(term: Term) -> bool:
    return term.key in (*_DIRECTIONS, *_EVERY_ITEM, *_OTHER_ITEMS) or set(term.text.lower()) <= _SHORT_FORMS


def _directions(term: Term, options: Options) -> list[Direction]:
    """One for `up`, three for `uds`, and none for a word that only joins them."""
    if term.key in _DIRECTIONS:
        return [_DIRECTIONS[term.key]]
    if set(term.text.lower()) <= _SHORT_FORMS:
        return [_DIRECTIONS[letter] for letter in term.text.lower()]
    if not term.has_meaning or term.key in _PASSED_OVER:
        return []
    if term.kind == "hedge":
        raise refusal(term, options)
    message = f"{quoted(term.text)} is not an item or a direction. Say up, down or same for each item."
    raise UnreadableError(message, term.position)


def _with_item_d(pieces: Sequence[Piece], options: Options) -> list[Piece]:
    """`d` is the fourth item in `c up, d up` and `b and d up`, and means down after an item, as in `b: d`."""
    result: list[Piece] = []
    follows_item = False
    for piece in pieces:
        if isinstance(piece, Term) and piece.key == "d" and "d" in options.letters and not follows_item:
            piece = Mention(options.letters.index("d"), piece, is_letter=True)
        follows_item = isinstance(piece, Mention) or (follows_item and piece.key in (*_LINKS, ":", ")"))
        result.append(piece)
    return result


def _without_links(pieces: Sequence[Piece]) -> list[Piece]:
    """The sign in `recall = up` only links. The one in `recall =` is the direction."""
    following = [*pieces[1:], None]
    return [
        piece
        for piece, after in zip(pieces, following, strict=True)
        if not (
            isinstance(piece, Term) and piece.key in _LINKS and isinstance(after, Term) and after.key in _DIRECTIONS
        )
    ]


def _statements(pieces: Sequence[Piece], options: Options) -> list[_Statement]:
    """Runs of items alternate with directions. Whichever comes first in the answer comes first in each statement."""
    said = [piece for piece in _without_links(pieces) if _is_subject(piece) or _has_direction(piece, options)]
    runs = [list(run) for _, run in groupby(said, _is_subject)]
    subjects = [run for run in runs if _is_subject(run[0])]
    directions = [
        [direction for term in run if isinstance(term, Term) for direction in _directions(term, options)]
        for run in runs
        if not _is_subject(run[0])
    ]
    if len(subjects) != len(directions) or any(len(set(each)) != 1 for each in directions):
        raise UnreadableError("Give each item one direction, as in “a up, b down”, or give the directions alone.", 0)
    if len(subjects) > 1 and any(map(_is_every_item, subjects)):
        raise _incomplete(options)
    return [_statement(subject, each[0], options) for subject, each in zip(subjects, directions, strict=True)]


def _is_subject(piece: Piece) -> bool:
    return isinstance(piece, Mention) or piece.key in (*_EVERY_ITEM, *_OTHER_ITEMS)


def _is_every_item(subject: Sequence[Piece]) -> bool:
    return all(isinstance(piece, Term) and piece.key in _EVERY_ITEM for piece in subject)


def _has_direction(piece: Piece, options: Options) -> bool:
    return isinstance(piece, Term) and bool(_directions(piece, options))


def _statement(subject: Sequence[Piece], direction: Direction, options: Options) -> _Statement:
    items = [piece.index for piece in subject if isinstance(piece, Mention)]
    is_both = any(isinstance(piece, Term) and piece.key == "both" for piece in subject)
    if is_both and (len(items) or len(options)) != 2:
        raise _incomplete(options)
    return _Statement(items, direction)


def _by_item(statements: Sequence[_Statement], options: Options) -> list[Direction]:
    named = [(item, statement.direction) for statement in statements for item in statement.items]
    found = dict(named)
    rest = [statement.direction for statement in statements if not statement.items]
    missing = len(options) - len(found)
    if len(found) < len(named) or len(rest) != min(missing, 1):
        raise _incomplete(options)
    return [found.get(index) or rest[0] for index in range(len(options))]


def _incomplete(options: Options) -> UnreadableError:
    return UnreadableError(f"Say up, down or same once for each of the {len(options)} items, in order.")
