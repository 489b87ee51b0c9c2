from problems import metrics
from problems.common.detectors import DETECTORS
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, exact, money
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_FN, C_FP, COST

ROWS = 8
SCALES = (("raw margins", steps(-2, 3.5, 0.1)), ("risk points", range(110, 900, 10)), ("anomaly scores", range(3, 80)))


@family(level=1, kinds="number explain")
def cost_sweep(draw: Draw) -> Problem:
    """The cheapest cut on raw scores"""
    # A missed illness does not cost a few dollars.
    story = draw.steady.pick("detector", [story for story in DETECTORS if story.item != "patient"])
    scale, values = draw.steady.pick("scale", SCALES)
    scores = sorted(draw.sample("scores", values, ROWS), reverse=True)
    given = draw({C_FP: (10, 20, 30, 40), C_FN: (20, 30, 50, 70)})
    require(given[C_FP] != given[C_FN], "the costs are equal")
    upper = draw.pick("upper positives", ((1, 1, 0, 0), (1, 1, 1, 0)))
    labels = draw.shuffled("upper half", upper) + draw.shuffled("lower half", (1, 0, 0, 0))
    costs = given[C_FP], given[C_FN]
    bills = metrics.cost_sweep(labels, scores, *costs).costs
    best = int(bills.argmin())
    require(0 < best < ROWS and sum(bills == bills[best]) == 1, "no single inner cut is cheapest")
    tried = draw.pick("tried", [count for count in range(2, ROWS) if count != best])
    flipped = draw.pick("flipped", range(ROWS))
    other_bills = metrics.cost_sweep(
        [label ^ (place == flipped) for place, label in enumerate(labels)], scores, *costs
    ).costs
    other_best = int(other_bills.argmin())
    sweep = table(["Flag from", "none", *scores], ["Bill ($)", *bills])
    return Problem(
        given,
        statement=[
            f"{story.opening} Its outputs are {scale}, not probabilities, and a score at or above the cut is flagged. "
            f"A false alarm costs C_fp = {money(costs[0])} and a miss C_fn = {money(costs[1])}. This is the "
            "validation set.",
            table(["Score", *scores], [capitalized(story.positive), *("yes" if label else "no" for label in labels)]),
        ],
        parts=[
            Number(
                "bill",
                f"What do the errors cost with the cut at {exact(scores[tried - 1])}?",
                COST,
                given=metrics.confusion_at(labels, scores, scores[tried - 1]).cells,
                unit="dollars",
                tolerance=EXACT,
                hints=["Count the false alarms at or above the cut, and the misses below it."],
            ),
            Number(
                "cut",
                "Which score in the table makes the cheapest cut?",
                scores[best - 1],
                [
                    Slip(
                        "cut-one-too-low",
                        scores[best],
                        "A score at the cut is flagged, so that flags one false alarm too many.",
                    )
                ],
                tolerance=EXACT,
                hints=[
                    "Start by flagging nothing, and move the cut down one row at a time.",
                    "Each positive passed saves C_fn, and each negative adds C_fp.",
                ],
                working=[sweep],
            ),
            Number(
                "lowest",
                "What do the errors cost at that cut?",
                COST,
                given=metrics.confusion_at(labels, scores, scores[best - 1]).cells,
                unit="dollars",
                tolerance=EXACT,
                hints=["Count the false alarms and the misses there."],
            ),
            Explain(
                "explain",
                "Why not just cut at C_fp/(C_fp + C_fn), and how far would you trust the bill that you found?",
                "That formula is a threshold on calibrated probabilities, and these scores are on another scale. A "
                "sweep of the observed scores needs only their order. But it picks the cut that suits these few "
                "rows, so the cut is noisy and its bill tends to be too low. Sweep a large set at the real "
                "prevalence, and report the cost on rows that played no part in the choice.",
                [
                    "The formula needs calibrated probabilities",
                    "A sweep needs only the order of the scores",
                    "The minimum on the tuning rows is optimistic: confirm it on fresh ones",
                ],
            ),
        ],
        hides=Reveal(
            f"The cheapest cut on {ROWS} rows is fragile. Change one label, that of the {story.item} scoring "
            f"{exact(scores[flipped])}, and the best cut flags {counted(other_best, 'row')} in place of {best}. A "
            "sweep fits the noise in its sample as well as the signal.",
            [
                Plot(
                    "rows flagged",
                    "bill ($)",
                    [
                        series("these labels", range(ROWS + 1), bills),
                        series("one label changed", range(ROWS + 1), other_bills),
                    ],
                )
            ],
            {
                "one label moves the cut far": abs(other_best - best) >= 2,
                "the new cut is the only best": sum(other_bills == other_bills[other_best]) == 1,
            },
        ),
        data={"scores": scores, "labels": labels, "tried": scores[tried - 1]},
    )
