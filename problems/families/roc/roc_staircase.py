from itertools import pairwise

from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import falling, ranked_labels, roc_plot, roc_points
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, define, total
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, listed, number
from problems.kit.parts import Number, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import NEGATIVES, POSITIVES


def _same_area(ranked: list[int]) -> list[int]:
    """The first pair of neighbours in the right order is swapped, and so is the last pair in the wrong order."""
    neighbours = list(pairwise(ranked))
    early = neighbours.index((1, 0))
    late = max(place for place, pair in enumerate(neighbours) if pair == (0, 1))
    require(late > early + 1, "the swaps overlap")
    return [label ^ (place in (early, early + 1, late, late + 1)) for place, label in enumerate(ranked)]


@family(level=1, kinds="number")
def roc_staircase(draw: Draw) -> Problem:
    """Reading an ROC staircase"""
    story = detector(draw)
    positives, negatives = draw.steady.pick("sizes", ((4, 5), (5, 4), (5, 5), (4, 4)))
    ranked = ranked_labels(draw, positives, negatives)
    scores, rival = falling(ranked), _same_area(ranked)
    fpr, tpr = roc_points(ranked, scores)
    corners = [count for count, pair in enumerate(pairwise([*ranked, 0]), 1) if pair == (1, 0)]
    flagged = draw.pick("corner", [count for count in corners if fpr[count] > 0])
    caught = POSITIVES * tpr[flagged]
    flags = define("flags", caught + NEGATIVES * fpr[flagged])
    heights = [tpr[place] for place, label in enumerate(ranked) if not label]
    auc = metrics.roc_auc(ranked, scores)
    area = define(
        "area", total(*heights) / NEGATIVES, Slip("auc-wrong-class", 1 - auc, "That is the area above the curve.")
    )
    top = corners[0]
    return Problem(
        {POSITIVES: positives, NEGATIVES: negatives},
        statement=[
            f"{capitalized(story.model)} ranks {positives} {story.positive} and {negatives} {story.negative} "
            f"{story.items}, with no ties. Its ROC curve steps up for each positive and right for each negative. The "
            "upper corners, as (FPR, TPR), are "
            f"{listed(f'({exact(fpr[count])}, {exact(tpr[count])})' for count in corners)}.",
            roc_plot({"ROC curve": (fpr, tpr)}),
        ],
        parts=[
            Number(
                "flagged",
                f"How many {story.items} are flagged at the corner ({exact(fpr[flagged])}, {exact(tpr[flagged])})?",
                flags,
                [Slip("flags-are-catches", caught, "That counts only the catches. False alarms are flagged too.")],
                tolerance=EXACT,
                hints=["TPR is a share of the positives, and FPR a share of the negatives."],
            ),
            Number(
                "precision",
                "What is the precision there?",
                caught / flags,
                [Slip("precision-is-recall", tpr[flagged], "That is the TPR, or recall. Precision divides by flags.")],
                hints=["What share of the flagged rows are positives?"],
            ),
            Number(
                "area",
                "What is the area under the curve?",
                area,
                hints=[
                    "Cut it into one column for each negative.",
                    "The columns are equally wide, so the area is their mean height.",
                ],
            ),
            Number(
                "misordered",
                "In how many pairs of one positive and one negative is the negative ranked higher?",
                (1 - area) * POSITIVES * NEGATIVES,
                [
                    Slip(
                        "pairs-in-right-order",
                        area * POSITIVES * NEGATIVES,
                        "That counts the pairs in the right order.",
                    )
                ],
                tolerance=EXACT,
                without=["auc-wrong-class"],
                hints=[
                    "The steps cut the square into a grid, with one cell for each pair.",
                    "The cells under the curve are the pairs in the right order.",
                ],
            ),
        ],
        hides=Reveal(
            "Every cell of the grid counts alike, wherever it lies. The rival loses one pair near the top of the "
            f"list and wins one further down, so its area is also {number(auc, 3)}. Yet flagging the top {top} "
            f"would catch {sum(rival[:top])} with the rival, and {sum(ranked[:top])} with this model.",
            [roc_plot({"this model": (fpr, tpr), "rival": roc_points(rival, scores)})],
            {
                "the areas are equal": direction(auc, metrics.roc_auc(rival, scores)) == "same",
                "the rival starts worse": sum(rival[:top]) < sum(ranked[:top]),
            },
        ),
        data={"corners": [[fpr[count], tpr[count]] for count in corners], "corner": [fpr[flagged], tpr[flagged]]},
    )
