import math
from itertools import combinations, pairwise

from problems import metrics
from problems.common.rank_swaps import D_I, D_J, G_A, G_B, LOSS, SWAP
from problems.common.rankers import by_rank, discount_row, discounts, gain_of, ranker, swapped
from problems.follow_ups.ndcg_has_no_gradient import ndcg_has_no_gradient
from problems.kit.blocks import Plot, series
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, define, log2, substitute
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

LENGTH = 5


@family(level=3, kinds="derivation number choice explain")
def ndcg_swap(draw: Draw) -> Problem:
    """How swapping two results changes NDCG"""
    story, grades = ranker(draw), draw.picks("grades", range(4), LENGTH)
    gains, weights = [gain_of(grade, "exponential") for grade in grades], discounts(LENGTH)
    gaps = {
        (i + 1, j + 1): (gains[i] - gains[j], weights[i] - weights[j])
        for i, j in combinations(range(LENGTH), 2)
        if gains[i] > gains[j]
    }
    costs = {pair: math.prod(gap) for pair, gap in gaps.items()}
    upper_wins = draw.steady.flip("the upper swap costs more")
    contests = [
        (upper, lower)
        for upper, lower in combinations(gaps, 2)
        if upper[0] < lower[0] and gaps[upper][0] < gaps[lower][0] and gaps[upper][1] > gaps[lower][1]
        if (costs[upper] / costs[lower] if upper_wins else costs[lower] / costs[upper]) > 1.15
    ]
    require(contests, "no two swaps set gain against discount")
    upper, lower = draw.pick("contest", contests)
    i, j = draw.pick("asked", list(gaps))
    ideal = define("IDCG", metrics.ideal_dcg(grades, gain="exponential"))
    given = {G_A: gains[i - 1], G_B: gains[j - 1]}
    discount_gap = define("d_i", 1 / log2(i + 1)) - define("d_j", 1 / log2(j + 1))
    in_dcg = (G_A - G_B) * discount_gap
    slips = [
        Slip(
            "swap-not-normalised", in_dcg, "You gave the drop in DCG. To get the drop in NDCG, divide by the ideal DCG."
        )
    ]
    if grades[i - 1] > 1:
        by_grades = (grades[i - 1] - grades[j - 1]) * discount_gap / ideal
        slips.append(
            Slip(
                "swap-uses-grades",
                by_grades,
                "You used the difference in grades. Convert each grade to its gain, 2^grade − 1, before you subtract.",
            )
        )
    neighbors = [above - below for above, below in pairwise(discounts(10))]

    def drop(pair: tuple[int, int]) -> Expr:
        """In NDCG. The swap that was asked about has the user's own answer."""
        if pair == (i, j):
            return in_dcg / ideal
        first, second = (rank - 1 for rank in pair)
        values = {G_A: gains[first], G_B: gains[second], D_I: weights[first], D_J: weights[second]}
        return define("drop", substitute(LOSS, values)) / ideal

    def option(pair: tuple[int, int], other: tuple[int, int], reason: str, slip: str) -> Option:
        right = costs[pair] > costs[other]
        lost = metrics.dcg(grades, gain="exponential") - metrics.dcg(swapped(grades, *pair), gain="exponential")
        why = (
            f"Swapping ranks {listed(pair)} lowers DCG by {number(gaps[pair][0])} × {number(gaps[pair][1])} = "
            f"{number(lost)}, the difference in gains times the difference in discounts. Swapping ranks "
            f"{listed(other)} lowers DCG by {'less' if right else 'more'}, {number(costs[other])}."
        )
        if not right:
            why = f"The drop depends on both the gains and the discounts, not on just one of them. {why}"
        return Option(f"Ranks {listed(pair)}, because {reason}", right, why, slip, right_if=[drop(pair) > drop(other)])

    return Problem(
        given,
        statement=[
            f"{story.opening} for one {story.query}. The table shows each result's relevance grade and discount. The "
            f"gain is 2^grade − 1. Only these five {story.items} were judged, and their ideal DCG is about "
            f"{number(evaluate(ideal))}.",
            by_rank({"Grade": grades, **discount_row(LENGTH)}),
        ],
        parts=[
            SWAP,
            Number(
                "loss",
                f"How much does NDCG drop if the results at ranks {i} and {j} are swapped?",
                in_dcg / ideal,
                slips,
                hints=[
                    "A swap does not change the ideal DCG, so divide the drop in DCG by it.",
                    "Convert the grades to gains before you subtract.",
                ],
                working=[
                    f"Grades {grades[i - 1]} and {grades[j - 1]} have the gains g_a = {number(given[G_A])} and g_b = "
                    f"{number(given[G_B])}. Ranks {i} and {j} have the discounts d_i and d_j. The drop in NDCG is the "
                    "drop in DCG divided by the ideal DCG, IDCG."
                ],
                given={D_I: weights[i - 1], D_J: weights[j - 1]},
                builds_on=LOSS / ideal,
            ),
            Choice(
                "costlier",
                "Starting from the original list, which swap lowers NDCG more?",
                [
                    option(upper, lower, "their discounts differ more", "higher-swap-always-costs-more"),
                    option(lower, upper, "their gains differ more", "wider-grade-gap-always-costs-more"),
                ],
                hints=["Compute the drop in DCG for each swap. The ideal DCG is the same for both."],
            ),
            Explain(
                "explain",
                "Why can't you train a model by gradient descent on NDCG directly? How does LambdaRank optimize it "
                "anyway?",
                "NDCG depends only on the order of the scores, so it is constant until two scores cross, and then it "
                "jumps. Its gradient is zero or undefined. LambdaRank starts from the gradient of a pairwise logistic "
                "loss, which raises the score of the more relevant item in each pair and lowers the other. It weights "
                "that gradient by how much NDCG would change if the two items were swapped, so training focuses on the "
                "pairs that affect NDCG most.",
                [
                    "NDCG is a step function of the scores",
                    "A pairwise logistic loss supplies the gradient",
                    "Each pair is weighted by the NDCG change from swapping it",
                ],
                follow_ups(draw.for_wording, {ndcg_has_no_gradient: 0}),
            ),
        ],
        hides=Reveal(
            f"NDCG barely reflects ordering errors far down the list. In a list of ten, swapping two {story.items} at "
            f"ranks 1 and 2 changes NDCG {number(neighbors[0] / neighbors[3], 2)} times as much as swapping the same "
            f"two at ranks 4 and 5, and {number(neighbors[0] / neighbors[8], 2)} times as much as at ranks 9 and 10. "
            "If users read the whole list, also use a metric that counts all misordered pairs equally, such as "
            "Kendall's tau.",
            [
                Plot(
                    "rank swapped with the next rank",
                    "drop in DCG",
                    [
                        series(
                            f"gains differ by {number(gaps[i, j][0])}",
                            range(1, 10),
                            [gaps[i, j][0] * gap for gap in neighbors],
                            "bars",
                        )
                    ],
                )
            ],
            {"a swap costs less further down": all(above > below for above, below in pairwise(neighbors))},
        ),
        data={"grades": grades, "asked": [i, j], "swaps": [list(upper), list(lower)]},
    )
