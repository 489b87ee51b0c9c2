"""Confusion counts as a dashboard shows them: totals, from which the cells must be recovered."""

from collections.abc import Mapping

from problems.kit.blocks import Table, table
from problems.kit.expressions import Slip, Symbol, Values
from problems.kit.figures import exact
from problems.kit.parts import Number
from problems.metrics.formulas import FN, FP, FPR, TN, TP


def cells(positives: float, negatives: float, caught: float, alarms: float) -> dict[Symbol, float]:
    return {TP: caught, FN: positives - caught, FP: alarms, TN: negatives - alarms}


def totals(counts: Values) -> list[float]:
    """All examples, actual positives, predicted positives and true positives."""
    return [sum(counts.values()), counts[TP] + counts[FN], counts[TP] + counts[FP], counts[TP]]


def totals_table(rows: str, positives: str, cases: Mapping[str, Values]) -> Table:
    header = ["", rows, positives, "Flagged", "Correctly flagged"]
    return table(header, *([name, *totals(counts)] for name, counts in cases.items()))


def fpr_part(prompt: str, counts: Values) -> Number:
    examples, positives, flagged, correct = map(exact, totals(counts))
    return Number(
        "fpr",
        prompt,
        FPR,
        [
            Slip(
                "fpr-of-all-rows",
                FP / (TP + FP + FN + TN),
                "You divided the false positives by all examples. FPR divides by the actual negatives only.",
            )
        ],
        hints=[
            "The number of false positives, FP, is the number flagged minus the number correctly flagged. The number "
            "of actual negatives is the total minus the actual positives."
        ],
        working=[
            f"The false positives are FP = {flagged} − {correct}. The actual negatives are FP + TN = {examples} − "
            f"{positives}."
        ],
    )
