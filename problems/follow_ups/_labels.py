"""What the threads on predicted labels and thresholds share."""

from collections.abc import Mapping, Sequence

from problems.common.detectors import DETECTORS, Detector
from problems.kit.blocks import Table, table
from problems.kit.draws import Draw
from problems.kit.expressions import Symbol
from problems.kit.figures import capitalized, percent
from problems.kit.parts import Option, direction
from problems.metrics import Confusion

MOVES = {"up": "It rises", "same": "It stays the same", "down": "It falls"}

PRICED_ITEMS = ("payment", "circuit board", "session", "listing", "support ticket")


def priced_detector(draw: Draw) -> Detector:
    """A story in which it is plausible to put a price in dollars on either error."""
    return draw.shared.pick("priced detector", [story for story in DETECTORS if story.item in PRICED_ITEMS])


def say(story: Detector) -> str:
    """The story in one sentence, so that a follow-up stands alone."""
    return f"Say {story.model} flags {story.positive} {story.items}."


def compared(
    before: float, after: float, why: str, *, texts: Mapping[str, str] = MOVES, slips: Mapping[str, str] | None = None
) -> list[Option]:
    """An option for each way that `after` can compare with `before`: "up", "same" and "down"."""
    return [Option(text, way == direction(before, after), why, (slips or {}).get(way)) for way, text in texts.items()]


def mistaken(text: str, slip: str, why: str) -> Option:
    """A misconception, which is wrong in every variant."""
    return Option(text, False, why, slip)


def counts_table(cases: Mapping[str, Confusion], metrics: Sequence[Symbol]) -> Table:
    """A row for each case, with its four counts and these metrics."""
    return table(
        ["", "TP", "FP", "FN", "TN", *(capitalized(metric.name) for metric in metrics)],
        *([name, *cells, *(percent(cells.evaluate(metric)) for metric in metrics)] for name, cells in cases.items()),
    )
