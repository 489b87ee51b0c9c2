"""Numbers as people write them."""

import math
from collections.abc import Iterable
from fractions import Fraction

MINUS = "−"


def rounded(value: float, figures: int) -> float:
    return float(f"{value:.{figures}g}")


def number(value: float | Fraction, figures: int = 4) -> str:
    """`0.1091`, `27,300`, `−3`, `undefined`: significant figures, but every digit of the whole part."""
    size = abs(float(value))
    if math.isnan(size):
        return "undefined"
    sign = MINUS if value < 0 else ""
    if math.isinf(size):
        return f"{sign}∞"
    if size == 0:
        return "0"
    if not 1e-7 <= size < 1e15:
        return f"{sign}{size:.{figures}g}"
    # The nudge rounds a written half upward, as people do, whichever side of it the float lies.
    digits = f"{size * (1 + 1e-15):,.{max(0, figures - 1 - math.floor(math.log10(size)))}f}"
    return sign + (digits.rstrip("0").rstrip(".") if "." in digits else digits)


def exact(value: float | Fraction) -> str:
    """A given number in full, less floating-point noise."""
    return number(value, 12)


def percent(share: float, figures: int = 3) -> str:
    return "undefined" if math.isnan(share) else f"{number(100 * share, figures)}%"


def money(amount: float) -> str:
    """`$220`, `$1.20`, `−$4`."""
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    return f"{MINUS if amount < 0 else ''}${digits}"


def counted(count: float, singular: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`, `3 queries`."""
    return f"{exact(count)} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Iterable[str | float], conjunction: str = "and") -> str:
    """`3, 5 and 8`."""
    *others, last = [item if isinstance(item, str) else exact(item) for item in items]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the `MCC` in `the MCC` alone."""
    return text[:1].upper() + text[1:]
