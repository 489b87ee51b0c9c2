"""Stories about a binary classifier, and its confusion matrix as a table."""

from dataclasses import dataclass

from problems.kit.blocks import Table, table
from problems.kit.draws import Draw
from problems.kit.expressions import Values
from problems.kit.figures import capitalized
from problems.metrics.formulas import FN, FP, TN, TP


@dataclass(frozen=True)
class Detector:
    """Reads as: "{model} flags {items} that are {positive}". Positives are the minority in each of these."""

    model: str
    item: str
    items: str
    positive: str
    negative: str

    @property
    def opening(self) -> str:
        return f"{capitalized(self.model)} flags {self.items} that it predicts are {self.positive}."


DETECTORS = (
    Detector("a fraud model", "payment", "payments", "fraudulent", "legitimate"),
    Detector("a screening model", "patient", "patients", "sick", "healthy"),
    Detector("a moderation model", "comment", "comments", "abusive", "harmless"),
    Detector("a vision model on a production line", "circuit board", "circuit boards", "defective", "good"),
    Detector("a spam detection model", "message", "messages", "spam", "legitimate"),
    Detector("a login security model", "session", "sessions", "hijacked", "legitimate"),
    Detector("a marketplace model", "listing", "listings", "counterfeit", "authentic"),
    Detector("a triage model", "support ticket", "support tickets", "urgent", "routine"),
)


def detector(draw: Draw) -> Detector:
    return draw.shared.pick("detector", DETECTORS)


def confusion_table(draw: Draw, story: Detector, counts: Values) -> Table:
    """Both axes are labeled and the layout varies, so that cells are read by meaning, not by position."""
    rows = [f"Actually {story.positive}", f"Actually {story.negative}"]
    columns = [f"Predicted {story.positive}", f"Predicted {story.negative}"]
    cells = [[counts[TP], counts[FN]], [counts[FP], counts[TN]]]
    if draw.steady.flip("negatives first"):
        rows, columns, cells = rows[::-1], columns[::-1], [row[::-1] for row in cells[::-1]]
    if draw.steady.flip("truth in columns"):
        rows, columns, cells = columns, rows, [list(column) for column in zip(*cells, strict=True)]
    return table(["", *columns], *([name, *row] for name, row in zip(rows, cells, strict=True)))
