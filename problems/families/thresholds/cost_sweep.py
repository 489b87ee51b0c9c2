from collections.abc import Sequence

from problems import metrics
from problems.common.detectors import DETECTORS
from problems.follow_ups.threshold_needs_calibration import threshold_needs_calibration
from problems.kit.blocks import Plot, series, table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Expr, Slip, define, maximum, sign, total
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, exact, money
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_FN, C_FP, COST

ROWS = 8
SCALES = (
    ("raw decision scores", steps(-2, 3.5, 0.1)),
    ("risk points", range(110, 900, 10)),
    ("anomaly scores", range(3, 80)),
)


def _cost_at(threshold: Expr, scores: Sequence[float], labels: Sequence[int]) -> Expr:
    """The total cost as a step function of the threshold."""
    is_below = [maximum(0, sign(threshold - score)) for score in scores]
    return total(
        *(C_FN * below if label else C_FP * (1 - below) for below, label in zip(is_below, labels, strict=True))
    )


@family(level=1, kinds="number explain")
def cost_sweep(draw: Draw) -> Problem:
    """Find the lowest-cost threshold on raw scores"""
    # A missed illness does not cost a few dollars.
    story = draw.steady.pick("detector", [story for story in DETECTORS if story.item != "patient"])
    scale, values = draw.steady.pick("scale", SCALES)
    scores = sorted(draw.sample("scores", values, ROWS), reverse=True)
    given = draw({C_FP: (10, 20, 30, 40), C_FN: (20, 30, 50, 70)})
    require(given[C_FP] != given[C_FN], "the costs are equal")
    upper = draw.pick("upper positives", ((1, 1, 0, 0), (1, 1, 1, 0)))
    labels = draw.shuffled("upper half", upper) + draw.shuffled("lower half", (1, 0, 0, 0))
    costs = given[C_FP], given[C_FN]
    totals = metrics.cost_sweep(labels, scores, *costs).costs
    best = int(totals.argmin())
    require(0 < best < ROWS and sum(totals == totals[best]) == 1, "no single inner threshold is cheapest")
    tried = draw.pick("tried", [count for count in range(2, ROWS) if count != best])
    flipped = draw.pick("flipped", range(ROWS))
    other_totals = metrics.cost_sweep(
        [label ^ (place == flipped) for place, label in enumerate(labels)], scores, *costs
    ).costs
    other_best = int(other_totals.argmin())
    sweep = table(["Threshold", "flag none", *scores], ["Total cost ($)", *totals])
    best_threshold = define("best threshold", scores[best - 1])
    return Problem(
        given,
        statement=[
            f"{story.opening} Its outputs are {scale}, not probabilities. Any {story.item} that scores at or above the "
            f"threshold is flagged. A false positive costs C_fp = {money(costs[0])}, and a false negative costs C_fn = "
            f"{money(costs[1])}. The table shows the validation set.",
            table(["Score", *scores], [capitalized(story.positive), *("yes" if label else "no" for label in labels)]),
        ],
        parts=[
            Number(
                "bill",
                f"What is the total cost of the errors at a threshold of {exact(scores[tried - 1])}?",
                COST,
                given=metrics.confusion_at(labels, scores, scores[tried - 1]).cells,
                unit="dollars",
                tolerance=EXACT,
                hints=["Count the false positives at or above the threshold, and the false negatives below it."],
            ),
            Number(
                "cut",
                "Which score in the table, used as the threshold, gives the lowest total cost?",
                best_threshold,
                [
                    Slip(
                        "cut-one-too-low",
                        scores[best],
                        "Your threshold adds a false positive that you could avoid. A score equal to the threshold is "
                        "also flagged.",
                    )
                ],
                tolerance=EXACT,
                hints=[
                    "Start by flagging nothing, then lower the threshold one score at a time.",
                    "Each positive that you flag lowers the total cost by C_fn, and each negative raises it by C_fp.",
                ],
                working=[sweep],
            ),
            Number(
                "lowest",
                "What is the total cost of the errors at that best threshold?",
                COST,
                given=metrics.confusion_at(labels, scores, scores[best - 1]).cells,
                unit="dollars",
                tolerance=EXACT,
                hints=[
                    "Count the false positives and false negatives at the best threshold, and multiply each count by "
                    "its cost."
                ],
                builds_on=_cost_at(best_threshold, scores, labels),
            ),
            Explain(
                "explain",
                "Why not just use C_fp/(C_fp + C_fn) as the threshold? And how much would you trust the lowest cost "
                "that you found?",
                "That formula applies to calibrated probabilities, and these scores are not probabilities. A threshold "
                "sweep works on any scale, because it uses only the order of the scores. But it can overfit a small "
                "validation set: the chosen threshold is noisy, and its cost tends to be optimistic. I would sweep a "
                "large set with the production prevalence, and report the cost on a separate test set.",
                [
                    "The formula needs calibrated probabilities",
                    "A threshold sweep needs only the order of the scores",
                    "The lowest cost on the validation set is optimistic, so confirm it on held-out data",
                ],
                follow_ups(draw.for_wording, {threshold_needs_calibration: 0}),
            ),
        ],
        hides=Reveal(
            f"A threshold tuned on only {ROWS} examples is unstable. If the label of the {story.item} with score "
            f"{exact(scores[flipped])} were different, the best threshold would flag "
            f"{counted(other_best, story.item, story.items)} instead of {best}. This is overfitting to the validation "
            "set. Tune on more data, and measure the cost on a separate test set.",
            [
                Plot(
                    f"{story.items} flagged",
                    "total cost ($)",
                    [
                        series("original labels", range(ROWS + 1), totals),
                        series("one label changed", range(ROWS + 1), other_totals),
                    ],
                )
            ],
            {
                "one label moves the cut far": abs(other_best - best) >= 2,
                "the new cut is the only best": sum(other_totals == other_totals[other_best]) == 1,
            },
        ),
        data={"scores": scores, "labels": labels, "tried": scores[tried - 1]},
    )
