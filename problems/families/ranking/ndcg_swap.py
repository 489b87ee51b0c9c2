import math
from itertools import combinations, pairwise

from problems import metrics
from problems.common.rank_swaps import G_A, G_B, SWAP
from problems.common.rankers import by_rank, discount_row, discounts, gain_of, ranker, swapped
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, log2
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

LENGTH = 5


@family(level=3, kinds="derivation number choice explain")
def ndcg_swap(draw: Draw) -> Problem:
    """What swapping two results costs in NDCG"""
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
    slips = [Slip("swap-not-normalised", in_dcg, "That is the fall in DCG. NDCG divides it by the ideal.")]
    if grades[i - 1] > 1:
        by_grades = (grades[i - 1] - grades[j - 1]) * discount_gap / ideal
        slips.append(Slip("swap-uses-grades", by_grades, "That uses the gap in grades, not in gains."))
    neighbours = [above - below for above, below in pairwise(discounts(10))]

    def option(pair: tuple[int, int], reason: str, right: bool, slip: str) -> Option:
        lost = metrics.dcg(grades, gain="exponential") - metrics.dcg(swapped(grades, *pair), gain="exponential")
        why = f"DCG falls by {number(gaps[pair][0])} × {number(gaps[pair][1])} = {number(lost)}."
        return Option(f"Ranks {listed(pair)}, as {reason}", right, why, slip)

    return Problem(
        given,
        statement=[
            f"{story.opening} for one {story.query}. The gain is 2^grade − 1, and the last row is the discount. These "
            f"five are all that were judged, and their ideal DCG is about {number(evaluate(ideal))}.",
            by_rank({"Grade": grades, **discount_row(LENGTH)}),
        ],
        parts=[
            SWAP,
            Number(
                "loss",
                f"By how much does NDCG fall if ranks {i} and {j} change places?",
                in_dcg / ideal,
                slips,
                hints=["A swap leaves the ideal as it was.", "Turn the grades into gains before you subtract."],
            ),
            Choice(
                "costlier",
                "Starting from the list as shown, which of these swaps costs more?",
                [
                    option(upper, "that swap reaches higher up", upper_wins, "higher-swap-always-costs-more"),
                    option(
                        lower, "the two are further apart in worth", not upper_wins, "wider-grade-gap-always-costs-more"
                    ),
                ],
                hints=["Work out the fall in DCG for each. The ideal is common to both."],
            ),
            Explain(
                "explain",
                "NDCG gives no useful gradient in a model's scores. Why not, and how does LambdaRank train for it "
                "anyway?",
                "NDCG depends only on the order, so it is flat until two scores cross, and then it jumps. LambdaRank "
                "starts from the smooth gradient of a pairwise logistic loss, which pushes the better item of each "
                "pair up and the other down. It multiplies that by the size of the NDCG change if the two swapped. "
                "The change is a weight, not the gradient itself, and it steers training toward the pairs that NDCG "
                "cares about.",
                [
                    "NDCG is a step function of the scores",
                    "A pairwise logistic loss supplies the gradient",
                    "Each pair is weighted by the NDCG change from swapping it",
                ],
            ),
        ],
        hides=Reveal(
            f"A count of misordered pairs charges every one alike; NDCG does not. Swapping the same two {story.items} "
            f"costs {number(neighbours[0] / neighbours[3], 2)} times as much at ranks 1 and 2 as at ranks 4 and 5, and "
            f"{number(neighbours[0] / neighbours[8], 2)} times as much as at ranks 9 and 10. Lower down, the order "
            "hardly shows in the score.",
            [
                Plot(
                    "rank swapped with the next",
                    "DCG lost",
                    [
                        series(
                            f"a gap in gain of {number(gaps[i, j][0])}",
                            range(1, 10),
                            [gaps[i, j][0] * gap for gap in neighbours],
                            "bars",
                        )
                    ],
                )
            ],
            {"a swap costs less further down": all(above > below for above, below in pairwise(neighbours))},
        ),
        data={"grades": grades, "asked": [i, j], "swaps": [list(upper), list(lower)]},
    )
