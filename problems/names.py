"""Looking up what a user named: letter case is ignored, and a close miss gets a suggestion."""

from collections.abc import Iterable

_MOST_SUGGESTED = 3
_MOST_LISTED = 12
# Four letters may have one typo, nine may have two, and so on.
_LETTERS_PER_TYPO = 5


class UnknownNameError(LookupError):
    """Its message is written for the user."""


def _plain(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())


def look_up(typed: str, names: Iterable[str], what: str, *, advice: str = "") -> str:
    """The name that was meant. If none is close, the error gives `advice`, or else lists a short set of names."""
    known = {_plain(name): name for name in names}
    if _plain(typed) in known:
        return known[_plain(typed)]
    if close := close_names(typed, known.values()):
        advice = f"Did you mean {' or '.join(map(repr, close[:_MOST_SUGGESTED]))}?"
    elif not advice and 0 < len(known) <= _MOST_LISTED:
        advice = f"Choose from: {', '.join(known.values())}."
    raise UnknownNameError(f"There is no {what} named {typed[:60]!r}. {advice}".strip())


def close_names(typed: str, names: Iterable[str]) -> list[str]:
    """Names that differ by a typo, closest first; then those that overlap with what was typed."""
    wanted, known = _plain(typed), {name: _plain(name) for name in names}
    allowed = (len(wanted) + 1) // _LETTERS_PER_TYPO
    typos = {name: _typos(wanted, plain) for name, plain in known.items() if abs(len(plain) - len(wanted)) <= allowed}
    mistyped = sorted((name for name in typos if typos[name] <= allowed), key=typos.__getitem__)
    overlapping = [name for name, plain in known.items() if _overlaps(wanted, plain)]
    return list(dict.fromkeys([*mistyped, *overlapping]))


def _overlaps(wanted: str, name: str) -> bool:
    """Whether the text starts the name, or either holds the other as whole words."""
    shorter, longer = sorted((wanted, name), key=len)
    return len(shorter) > 1 and (name.startswith(wanted) or f"-{shorter}-" in f"-{longer}-")


def _typos(one: str, other: str) -> int:
    """The fewest letters added, dropped, changed or swapped with a neighbor to turn one text into the other."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, counterpart in enumerate(other, 1):
            fewest = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != counterpart))
            if i > 1 and j > 1 and (one[i - 2], letter) == (counterpart, other[j - 2]):
                fewest = min(fewest, rows[-2][j - 2] + 1)
            row.append(fewest)
        rows.append(row)
    return rows[-1][-1]
