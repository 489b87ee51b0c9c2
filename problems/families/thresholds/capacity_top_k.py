from itertools import accumulate

from problems.common.stakes import FEE, LOSS, queue
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, money, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT, Tolerance
from problems.metrics.formulas import CUTOFF

BAND_SCORES = ((0.7, 0.8, 0.9), (0.4, 0.5), (0.2, 0.25, 0.3), (0.08, 0.1, 0.12), (0.01, 0.02))
BAND_SIZES = ((20, 40, 50), (50, 60, 100), (100, 150, 200), (200, 300, 400))


@family(level=2, kinds="number choice")
def capacity_top_k(draw: Draw) -> Problem:
    """Choose a threshold with limited review capacity"""
    story = queue(draw)
    scores = [draw.pick(f"score {band}", options) for band, options in enumerate(BAND_SCORES)]
    sizes = [draw.pick(f"size {band}", options) for band, options in enumerate(BAND_SIZES)]
    volume = draw.pick("volume", (2000, 4000, 5000, 10_000))
    sizes.append(volume - sum(sizes))
    given = draw({FEE: story.fees, LOSS: story.losses, CUTOFF: (100, 150, 200, 250, 300, 400, 500)})
    capacity, threshold = given[CUTOFF], given[FEE] / given[LOSS]
    require(all(abs(score - threshold) > 0.01 for score in scores), "a band breaks even")
    paying = [size for score, size in zip(scores, sizes, strict=True) if score > threshold]
    worthwhile, added_up = sum(paying), total(*paying)
    capacity_binds = draw.steady.flip("capacity binds")
    require(capacity < 0.85 * worthwhile if capacity_binds else capacity > 1.15 * worthwhile, "the other limit binds")
    edges = [0, *accumulate(sizes)]
    require(sizes[0] < capacity < edges[-2], "the slots end in the first or the last band")

    def taken(slots: float) -> list[tuple[float, float]]:
        return [
            (min(size, slots - edge), score)
            for size, score, edge in zip(sizes, scores, edges, strict=False)
            if slots > edge
        ]

    def gain(slots: float) -> float:
        return sum(count * (score * given[LOSS] - given[FEE]) for count, score in taken(slots))

    hits = define("TP", total(*(Constant(count) * score for count, score in taken(capacity))))
    last_score, gap = taken(capacity)[-1][1], gain(worthwhile) - gain(capacity)
    if capacity_binds:
        why = (
            f"The team should use all of its capacity. It can do {exact(capacity)} reviews, and {exact(worthwhile)} "
            f"{story.items} are worth reviewing. So each of its reviews is expected to save more than it costs."
        )
    else:
        why = (
            f"The team should leave some capacity unused. It can do {exact(capacity)} reviews, but only "
            f"{exact(worthwhile)} {story.items} are worth reviewing. Any other review costs more than it is expected "
            "to save."
        )
    return Problem(
        given,
        statement=[
            f"{story.opening} Each review costs R = {money(given[FEE])}, and prevents a loss of L = "
            f"{money(given[LOSS])} if the {story.item} is {story.positive}. The table groups one week's "
            f"{exact(volume)} {story.items} by their score, p. The team has capacity for k = {exact(capacity)} reviews "
            "a week.",
            table(["Score p", *scores], [capitalized(story.items), *sizes]),
        ],
        parts=[
            Number(
                "worthwhile",
                f"With unlimited capacity, how many {story.items} would be worth reviewing?",
                added_up,
                tolerance=EXACT,
                hints=["A review is worthwhile when the expected loss prevented, p·L, is greater than its cost, R."],
                working=[
                    f"A review is worthwhile when p > R/L = {number(threshold)}. Add up the groups whose score is "
                    "above this threshold."
                ],
            ),
            Number(
                "quantile",
                f"Suppose the team reviews the k highest-scoring {story.items}, taking only part of a group if needed. "
                "This sets a threshold. Counting up from the lowest score, at what quantile of the ranked list is that "
                "threshold?",
                1 - CUTOFF / volume,
                [
                    Slip(
                        "quantile-is-share-flagged",
                        CUTOFF / volume,
                        f"You gave the share of {story.items} above the threshold. The quantile is the share below it.",
                    )
                ],
                tolerance=Tolerance(absolute=0.001),
                hints=[f"Find the share of {story.items} that are not reviewed."],
                working=[f"The quantile is the share of {story.items} that are not reviewed."],
            ),
            Number(
                "precision",
                "What is the expected precision of those k reviews (precision@k)?",
                hits / CUTOFF,
                [
                    Slip(
                        "precision-is-last-score",
                        last_score,
                        "You gave the score at the threshold. Expected precision is the mean score of all the "
                        f"reviewed {story.items}, and some of them score higher.",
                    )
                ],
                hints=[
                    "With calibrated scores, the expected number of true positives is the sum of the reviewed scores.",
                    "Take the groups from the highest score down until you reach k. You may need only part of the last "
                    "group.",
                ],
                working=[
                    "The expected number of true positives, TP, is the sum of the k highest scores. Divide it by k to "
                    "get the expected precision."
                ],
            ),
            Choice(
                "binds",
                "What should the team do with its review capacity?",
                [
                    Option(
                        "Use all of it: even the last reviews would save money",
                        capacity < worthwhile,
                        why,
                        "capacity-always-filled",
                        right_if=[added_up > CUTOFF],
                    ),
                    Option(
                        "Leave some unused: the last reviews would lose money",
                        capacity > worthwhile,
                        why,
                        right_if=[added_up < CUTOFF],
                    ),
                ],
                hints=[f"Compare k with the number of {story.items} that are worth reviewing."],
            ),
        ],
        hides=Reveal(
            "Precision@k does not tell you whether k is the right number of reviews. The expected net gain (losses "
            f"prevented minus review costs) is highest at {exact(worthwhile)} reviews. With {exact(capacity)} reviews, "
            f"it is {money(gap)} lower per week. When every {story.item} has the same amount at stake, use the higher "
            "of two thresholds: the cost threshold, R/L, and the score at which capacity runs out.",
            [
                Plot(
                    "reviews per week",
                    "expected net gain ($)",
                    [
                        series("net gain", edges[:-1], map(gain, edges[:-1])),
                        series("capacity", [capacity], [gain(capacity)], "points"),
                    ],
                )
            ],
            {
                "the gain peaks at the worthwhile count": gain(worthwhile) == max(map(gain, edges)),
                "k gives up money": gap > 1,
            },
        ),
        data={"scores": scores, "sizes": sizes},
    )
