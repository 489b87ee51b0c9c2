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
    """Review capacity against the cost threshold"""
    story = queue(draw)
    scores = [draw.pick(f"score {band}", options) for band, options in enumerate(BAND_SCORES)]
    sizes = [draw.pick(f"size {band}", options) for band, options in enumerate(BAND_SIZES)]
    volume = draw.pick("volume", (2000, 4000, 5000, 10_000))
    sizes.append(volume - sum(sizes))
    given = draw({FEE: story.fees, LOSS: story.losses, CUTOFF: (100, 150, 200, 250, 300, 400, 500)})
    capacity, threshold = given[CUTOFF], given[FEE] / given[LOSS]
    require(all(abs(score - threshold) > 0.01 for score in scores), "a band breaks even")
    worthwhile = sum(size for score, size in zip(scores, sizes, strict=True) if score > threshold)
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

    hits = define("hits", total(*(Constant(count) * score for count, score in taken(capacity))))
    last_score, gap = taken(capacity)[-1][1], gain(worthwhile) - gain(capacity)
    return Problem(
        given,
        statement=[
            f"{story.opening} A review costs R = {money(given[FEE])} whatever it finds, and saves L = "
            f"{money(given[LOSS])} if the {story.item} is {story.positive}. A week brings the "
            f"{exact(volume)} {story.items} below, and the team can review k = {exact(capacity)} of them.",
            table(["Score p", *scores], [capitalized(story.items), *sizes]),
        ],
        parts=[
            Number(
                "worthwhile",
                f"With no limit on capacity, how many {story.items} would be worth a review?",
                worthwhile,
                tolerance=EXACT,
                hints=["A review pays when p·L exceeds R."],
                working=[f"A review pays above R/L = {number(threshold)}. Add up the bands that score more."],
            ),
            Number(
                "quantile",
                "Suppose that all k slots are filled from the top, splitting a band if need be. At what quantile of "
                "the list, counted up from the lowest score, is the cut?",
                1 - CUTOFF / volume,
                [
                    Slip(
                        "quantile-is-share-flagged",
                        CUTOFF / volume,
                        "That is the share above the cut. A quantile is the share below.",
                    )
                ],
                tolerance=Tolerance(absolute=0.001),
                hints=["What share of the rows is left below the cut?"],
            ),
            Number(
                "precision",
                "What is the expected precision of those k reviews?",
                hits / CUTOFF,
                [
                    Slip(
                        "precision-is-last-score",
                        last_score,
                        "That is the score at the cut. The rows above it score more.",
                    )
                ],
                hints=[
                    "Calibrated scores add up to the expected number of positives.",
                    "Fill the slots band by band; the last band may be only partly used.",
                ],
            ),
            Choice(
                "binds",
                "What do you tell the team?",
                [
                    Option(
                        "Fill every slot: capacity binds, and more slots would pay",
                        capacity < worthwhile,
                        "That holds when rows worth a review outnumber the slots.",
                        "capacity-always-filled",
                    ),
                    Option(
                        "Leave slots empty: cost binds, and the last ones lose money",
                        capacity > worthwhile,
                        "That holds when the slots outnumber the rows worth a review.",
                    ),
                ],
                hints=["Does the last slot earn its fee?"],
                working=[f"There are {exact(capacity)} slots and {exact(worthwhile)} {story.items} worth a review."],
            ),
        ],
        hides=Reveal(
            f"Precision@k says nothing of whether k is the right number. The gain peaks at {exact(worthwhile)} "
            f"reviews, so {'stopping at' if capacity_binds else 'going on to'} {exact(capacity)} gives up "
            f"{money(gap)} a week. When every row has the same stakes, use the higher of two cuts: the cost "
            "threshold, and the score at which the slots run out.",
            [
                Plot(
                    "reviews a week",
                    "expected gain ($)",
                    [
                        series("gain", edges[:-1], map(gain, edges[:-1])),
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
