from itertools import product

from problems import metrics
from problems.common.rankers import (
    DISCOUNTS,
    GAINS,
    by_rank,
    dcg_working,
    discount_row,
    other_gain,
    other_gain_slip,
    ranker,
)
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.ranking import Discount, Gain

LENGTH = 4


def _convention(gain: Gain, discount: Discount) -> str:
    return f"Gain is {GAINS[gain]}, discount is {DISCOUNTS[discount]}"


def _dcg_part(name: str, grades: list[int], gain: Gain, discount: Discount) -> Number:
    rival: Discount = "log" if discount == "reciprocal" else "reciprocal"
    return Number(
        f"dcg-{name.lower()}",
        f"What is the DCG of list {name} if the gain is {GAINS[gain]} and the discount is {DISCOUNTS[discount]}?",
        metrics.dcg(grades, gain=gain, discount=discount),
        [
            other_gain_slip(gain, metrics.dcg(grades, gain=other_gain(gain), discount=discount)),
            Slip(
                "dcg-other-discount",
                metrics.dcg(grades, gain=gain, discount=rival),
                f"That discounts by {DISCOUNTS[rival]}, which is also in use.",
                convention=True,
            ),
        ],
        hints=["Multiply each gain by the discount at its rank, then add."],
        working=dcg_working(grades, gain, discount),
    )


@family(level=3, kinds="number choice explain")
def gain_and_discount(draw: Draw) -> Problem:
    """How the choice of gain and discount picks the winner"""
    story = ranker(draw)
    peaked = [draw.pick("top", (2, 3, 3)), *draw.picks("peaked", (0, 0, 1, 1, 3), LENGTH - 1)]
    even = [draw.pick("even top", (1, 2, 2)), *draw.picks("even", (1, 2, 2, 3), LENGTH - 1)]
    a, b = (peaked, even) if draw.steady.flip("A is peaked") else (even, peaked)
    scores = {
        _convention(gain, discount): [metrics.dcg(grades, gain=gain, discount=discount) for grades in (a, b)]
        for gain, discount in product(GAINS, DISCOUNTS)
    }
    leads = {convention: first / second - 1 for convention, (first, second) in scores.items()}
    require(min(map(abs, leads.values())) > 0.025, "a result is too close to call")
    wins = sum(lead > 0 for lead in leads.values())
    require(0 < wins < len(leads), "one list always wins")
    return Problem(
        {},
        statement=[
            f"{story.opening} for one {story.query}. Two models give the lists below, graded from 0 (useless) to 3 "
            "(perfect). They share one pool of judgements, so the higher DCG is also the higher NDCG.",
            by_rank({"List A": a, "List B": b, **discount_row(LENGTH)}),
        ],
        parts=[
            _dcg_part("A", a, "linear", "log"),
            _dcg_part("B", b, "exponential", "reciprocal"),
            Choice(
                "winner",
                "Under which of these does list A beat list B?",
                [
                    Option(
                        convention, first > second, f"List A scores {number(first)} and list B scores {number(second)}."
                    )
                    for convention, (first, second) in scores.items()
                ],
                several=True,
                ordered=True,
                hints=["Take the gain of A less the gain of B at each rank, then discount those differences."],
            ),
            Explain(
                "explain",
                "What does each choice assume about users, and how would you settle them for a real product?",
                "The gain says what a grade is worth. With linear gain, one grade 3 equals three grade 1 results; "
                "with exponential gain it equals seven, which suits people who want the one best answer. The "
                "discount says how fast attention fades, and 1/rank describes a less patient reader than the "
                "logarithm does. Neither can be derived. Fit them to how far people look and what satisfies them, "
                "and fix them before comparing models.",
                [
                    "The gain sets the worth of one excellent result against several fair ones",
                    "The discount models how attention falls with rank",
                    "Both are modelling choices, to be checked against behaviour",
                    "Fix them before seeing which model wins",
                ],
            ),
        ],
        hides=Reveal(
            f"The same grades give either verdict: list A wins under {wins} of these four conventions and list B "
            "under the rest. Libraries differ too, and scikit-learn takes the grade itself as the gain. A reported "
            "NDCG means little until its gain, its discount and its cut are stated.",
            [table(["DCG", "List A", "List B"], *([convention, *pair] for convention, pair in scores.items()))],
            {"each list wins somewhere": min(leads.values()) < 0 < max(leads.values())},
        ),
        data={"a": a, "b": b},
    )
