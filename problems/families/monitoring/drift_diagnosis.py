from collections.abc import Sequence
from dataclasses import dataclass

from problems.common.detectors import detector
from problems.families._verdicts import diagnoses
from problems.families.monitoring._reports import cells, fpr_part, totals, totals_table
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Slip, Symbol
from problems.kit.family import family
from problems.kit.figures import capitalized
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.metrics.formulas import FPR, PRECISION, PREVALENCE, RECALL


@dataclass(frozen=True)
class Cause:
    """The factors by which it may multiply prevalence, recall and FPR, and what to do about it."""

    prevalence: Sequence[float]
    recall: Sequence[float]
    fpr: Sequence[float]
    sign: str
    remedy: str


CAUSES = {
    "Positives became rarer, and each class scores as before": Cause(
        (0.2, 0.25, 0.5),
        (1,),
        (1,),
        "Recall and FPR both held, so only the mix changed.",
        "The model separates the classes at this cut as well as ever, so revisit the threshold before retraining.",
    ),
    "A new kind of positive is getting past the model": Cause(
        (0.5, 1),
        (0.5, 0.75),
        (1,),
        "Recall fell while FPR held, so the positives changed.",
        "Read the new misses, and retrain on them.",
    ),
    "A new kind of negative is setting the model off": Cause(
        (0.5, 1),
        (1,),
        (2, 3),
        "FPR rose while recall held, so the negatives changed.",
        "Read the new false alarms, and retrain on them.",
    ),
    "The scores of both classes have drifted upward": Cause(
        (0.5, 1),
        (1.125,),
        (2, 3),
        "Recall and FPR both rose, as if the threshold had been lowered.",
        "Look for a changed input, and reset the threshold.",
    ),
}
SHOWN = (PREVALENCE, RECALL, FPR, PRECISION)


def _counts(positives: float, negatives: float, recall: float, fpr: float) -> dict[Symbol, float]:
    return cells(positives, negatives, round(positives * recall), round(negatives * fpr))


@family(level=2, kinds="number choice")
def drift_diagnosis(draw: Draw) -> Problem:
    """Precision fell: the model, or the world?"""
    story, name = detector(draw), draw.steady.pick("cause", list(CAUSES))
    cause = CAUSES[name]
    positives, recall = draw.pick("positives", (400, 800, 1200)), draw.pick("recall", (0.6, 0.8))
    negatives, fpr = draw.pick("negatives", (10_000, 20_000)), draw.pick("fpr", (0.01, 0.02, 0.03))
    growth = draw.pick("growth", (1, 1.5, 2))
    mix = round(positives * growth * draw.pick("rarer", cause.prevalence)), negatives * growth
    before, unchanged = _counts(positives, negatives, recall, fpr), _counts(*mix, recall, fpr)
    now = _counts(*mix, recall * draw.pick("recall factor", cause.recall), fpr * draw.pick("fpr factor", cause.fpr))
    old, new, expected = (measured(SHOWN, counts) for counts in (before, now, unchanged))
    rarer = measured(SHOWN, _counts(positives / 4, negatives, recall, fpr))
    caught, alarms = Constant(recall) * mix[0], Constant(fpr) * mix[1]
    return Problem(
        now,
        statement=[
            f"{story.opening} Neither it nor its threshold has been touched, yet its precision has fallen. The truth "
            f"about every {story.item} is now known.",
            totals_table(
                capitalized(story.items), f"Truly {story.positive}", {"Last month": before, "This month": now}
            ),
        ],
        parts=[
            fpr_part("What is this month's false positive rate (FPR)?"),
            Number(
                "expected",
                "If recall and FPR had stayed at last month's values, what would precision be this month?",
                caught / (caught + alarms),
                [Slip("precision-is-recall", recall, "That is recall. Precision divides by the flags.")],
                hints=["Apply last month's two rates to this month's positives and negatives."],
                working=["Last month's recall and FPR act on this month's positives and negatives."],
            ),
            Choice(
                "cause",
                "Which account fits both months best?",
                diagnoses({text: each.sign for text, each in CAUSES.items()}, name),
                working=[score_table({"Last month": old, "This month": new})],
                hints=["Recall and FPR each look at one class, so the mix cannot move them. Which of them moved?"],
            ),
        ],
        hides=Reveal(
            "Precision mixes the model with the prevalence, so its fall names no cause: the last row is last month's "
            f"model with a quarter of the positives. Watch the rate within each class. {cause.sign} {cause.remedy}",
            [score_table({"Last month": old, "This month": new, "Only rarer": rarer})],
            {
                "precision fell": new["precision"] < 0.95 * old["precision"],
                "rarity alone lowers it": rarer["precision"] < old["precision"],
                "the mix explains it just when the rates held": (new == expected) == (cause.recall == cause.fpr),
                "the steady rates are exactly steady": (expected["recall"], expected["FPR"]) == (recall, fpr),
            },
        ),
        data={"last": totals(before), "this": totals(now)},
    )
