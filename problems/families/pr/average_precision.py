from fractions import Fraction

import numpy as np

from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import falling, ranked_labels, ranked_table
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Expr, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import NEGATIVES, POSITIVES, PRECISION

PREVALENCE = POSITIVES / (POSITIVES + NEGATIVES)


def _at_hits(ranks: tuple[int, ...]) -> Expr:
    """AP as the mean of the precisions at the positives, written out for the worked solution."""
    return total(*(Constant(hits) / rank for hits, rank in enumerate(ranks, 1))) / len(ranks)


@family(level=2, kinds="number explain")
def average_precision(draw: Draw) -> Problem:
    """Average precision, and its chance level"""
    story = detector(draw)
    positives, negatives = draw.steady.pick("sizes", ((3, 4), (3, 5), (3, 6), (3, 7), (4, 6)))
    ranked = ranked_labels(draw, positives, negatives)
    scores, ranks = falling(ranked), tuple(rank for rank, label in enumerate(ranked, 1) if label)
    precision, recall, _ = metrics.pr_curve(ranked, scores)
    ap = metrics.average_precision(ranked, scores)
    joined = [0, *recall], [1, *precision]
    trapezoid = float(np.trapezoid(joined[1], joined[0]))
    # Vetting would refuse this too, but only after the whole problem had been written.
    require(abs(ap - trapezoid) > 0.03 * ap, "the two areas are too close")
    # At rank = positives, precision equals recall.
    hits = draw.pick("hits", [count for count, rank in enumerate(ranks, 1) if rank not in (count, positives)])
    envelope = float(np.mean([precision[rank - 1 :].max() for rank in ranks]))
    slips = [
        Slip(
            "ap-is-trapezoid",
            trapezoid,
            "That joins the points by straight lines, another form of PR area. AP is a step sum.",
            convention=True,
        ),
        Slip(
            "ap-over-all-ranks",
            float(precision.mean()),
            "That averages precision over every rank. Only ranks that add recall count.",
        ),
        Slip("ap-is-roc-auc", metrics.roc_auc(ranked, scores), "That is the ROC-AUC."),
    ]
    if envelope > ap + 1e-9:
        slips.append(
            Slip(
                "ap-interpolated",
                envelope,
                "That is interpolated AP, which lifts each precision to the best one further down.",
                convention=True,
            )
        )
    stairs = (
        [hit / positives for count in range(positives) for hit in (count, count + 1)],
        [precision[rank - 1] for rank in ranks for _ in range(2)],
    )
    return Problem(
        {POSITIVES: positives, NEGATIVES: negatives},
        statement=[
            f"{capitalized(story.model)} ranks {len(ranked)} {story.items}, highest score first, with no ties. Average "
            "precision (AP) is the sum, over the cuts, of precision times the recall gained, with no interpolation.",
            ranked_table(story, ranked),
        ],
        parts=[
            Number(
                "precision",
                f"What is the precision at the cut where recall first reaches {Fraction(hits, positives)}?",
                PRECISION,
                given=metrics.confusion_at(ranked, scores, scores[ranks[hits - 1] - 1]).cells,
                hints=["Go down the list until you have that many positives."],
            ),
            Number(
                "ap",
                "What is the AP?",
                define("AP", _at_hits(ranks)),
                slips,
                hints=[
                    "Recall rises only at a positive, and by the same amount each time.",
                    "So AP is the mean of the precisions at the positives.",
                ],
            ),
            Number(
                "chance",
                f"What AP would a model get by giving all {len(ranked)} the same score, so that they are flagged "
                "together?",
                PREVALENCE,
                [
                    Slip(
                        "ap-chance-is-half", 0.5, "That is the chance level of ROC-AUC. For AP it depends on the rows."
                    ),
                    Slip(
                        "ap-is-trapezoid",
                        (1 + PREVALENCE) / 2,
                        "That draws a line from precision 1, where no cut lies. AP is a step sum.",
                        convention=True,
                    ),
                ],
                hints=["There is only one cut. What are its precision and recall?"],
            ),
            Explain(
                "explain",
                "Another team reports a higher AP on its own test set. What do you ask before you believe that its "
                "model is better?",
                "Ask for the prevalence: AP starts from about that level and rises with it, so figures from "
                "different test sets do not compare. Ask how the area was computed, since step sums, trapezoids and "
                "interpolation differ. Then ask to score both models on the same rows, with enough positives to tell "
                "a gap from noise.",
                [
                    "AP depends on the prevalence of the test set",
                    "Step sum, trapezoid and interpolated areas differ",
                    "Compare on the same rows, with enough positives",
                ],
            ),
        ],
        hides=Reveal(
            f"“PR-AUC” is not one number. On this list the step sum is {number(ap, 3)}, and straight lines between "
            f"the points, starting from precision 1, give {number(trapezoid, 3)}. Say which you used, and quote the "
            "prevalence beside it.",
            [
                Plot(
                    "recall",
                    "precision",
                    [
                        series("steps (AP)", *stairs),
                        series("straight lines", *joined),
                        series("prevalence", [0, 1], [positives / len(ranked)] * 2, "guide"),
                    ],
                )
            ],
            {"the two areas differ": abs(ap - trapezoid) > 0.01},
        ),
        data={"ranked": ranked, "hits": hits},
    )
