import numpy as np

from problems.common.detectors import confusion_table, detector
from problems.families.confusion._counts import THOUSANDTH, changes
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Explain, Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured
from problems.metrics.formulas import ACCURACY, F1, FN, FP, FPR, MCC, NPV, PRECISION, RECALL, SPECIFICITY, TN, TP

HEADLINES = (ACCURACY, MCC, F1)


@family(level=2, kinds="number order explain")
def easy_negatives(draw: Draw) -> Problem:
    """Padding a test set with easy negatives"""
    story = detector(draw)
    hard = draw({TP: range(30, 70, 10), FN: range(10, 40, 10), FP: range(20, 60, 10), TN: range(50, 100, 10)})
    padding = draw.pick("rows in the end", (500, 1000, 2000)) - sum(hard.values())
    padded = {**hard, TN: hard[TN] + padding}
    before, after = measured(HEADLINES, hard), measured(HEADLINES, padded)
    added = np.linspace(0, padding, 41)
    curves = [
        series(metric.name, added, np.broadcast_to(evaluate_each(metric, {**hard, TN: hard[TN] + added}), added.shape))
        for metric in HEADLINES
    ]
    return Problem(
        padded,
        statement=[
            f"{story.opening} These are its results on a set of hard cases.",
            confusion_table(draw, story, hard),
            f"Someone adds {exact(padding)} plainly {story.negative} {story.items} to the set. The model flags none "
            "of them.",
        ],
        parts=[
            Number(
                "accuracy",
                "What is its accuracy now?",
                ACCURACY,
                [
                    Slip(
                        "padding-ignored",
                        before["accuracy"],
                        "That is the old accuracy. The new rows are right calls too.",
                    )
                ],
                tolerance=THOUSANDTH,
                hints=["Every new row lands in the same cell."],
                working=[f"TN grows from {exact(hard[TN])} to {exact(padded[TN])}, and no other cell changes."],
            ),
            Number(
                "mcc",
                "What is its Matthews correlation coefficient (MCC) now?",
                MCC,
                [Slip("mcc-ignores-padding", before["MCC"], "That is the old MCC. TN is in its formula, so it moves.")],
                hints=["Take TP·TN − FP·FN, over the root of the product of the two row and two column totals."],
            ),
            Moves(
                "others",
                "Which way has each of these moved?",
                changes([F1, *draw.sample("others", (PRECISION, RECALL, FPR, SPECIFICITY, NPV), 2)], hard, padded),
                hints=["Only TN changed. Which formulas contain it?"],
            ),
            Explain(
                "explain",
                "The team's report now says that the model has improved. What do you tell them?",
                "The model is the same and makes exactly the same mistakes; only the test set is easier. Any metric "
                "that contains TN, MCC included, can be moved by rows that no model would get wrong. Compare models "
                "on one fixed set that resembles real use, and report the misses and false alarms as well.",
                [
                    "The mistakes are the same; only the test set changed",
                    "Metrics that contain TN are moved by easy negatives",
                    "Compare on one fixed set that resembles real use",
                ],
            ),
        ],
        hides=Reveal(
            f"Not one mistake was mended, yet accuracy rose from {number(before['accuracy'], 3)} to "
            f"{number(after['accuracy'], 3)}. MCC, often said to be immune, rose from {number(before['MCC'], 3)} to "
            f"{number(after['MCC'], 3)}. F1 has no TN in it and did not move.",
            [Plot("easy negatives added", "score", curves)],
            {
                "accuracy rises": after["accuracy"] > before["accuracy"],
                "MCC rises": after["MCC"] > before["MCC"],
                "F1 stays": evaluate(F1, padded) == before["F1"],
            },
        ),
        data={"padding": padding},
    )
