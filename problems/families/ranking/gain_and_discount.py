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
from problems.follow_ups.gain_sets_value import gain_sets_value
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.ranking import Discount, Gain

LENGTH = 4


def _convention(gain: Gain, discount: Discount) -> str:
    return f"Gain is {GAINS[gain]}, discount is {DISCOUNTS[discount]}"


def _dcg_part(key: str, name: str, grades: list[int], gain: Gain, discount: Discount) -> Number:
    rival: Discount = "log" if discount == "reciprocal" else "reciprocal"
    return Number(
        key,
        f"What is the DCG of list {name} if the gain is {GAINS[gain]} and the discount is {DISCOUNTS[discount]}?",
        define(f"DCG_{name}", metrics.dcg(grades, gain=gain, discount=discount)),
        [
            other_gain_slip(gain, metrics.dcg(grades, gain=other_gain(gain), discount=discount)),
            Slip(
                "dcg-other-discount",
                metrics.dcg(grades, gain=gain, discount=rival),
                f"You used {DISCOUNTS[rival]} as the discount, which is also common. Here the discount is "
                f"{DISCOUNTS[discount]}.",
                convention=True,
            ),
        ],
        hints=["Multiply each gain by the discount at its rank, then add."],
        working=dcg_working(grades, gain, discount),
    )


@family(level=3, kinds="number choice explain")
def gain_and_discount(draw: Draw) -> Problem:
    """How DCG's gain and discount change the winner"""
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
    dcg_x, dcg_y = _dcg_part("dcg-a", "X", a, "linear", "log"), _dcg_part("dcg-b", "Y", b, "exponential", "reciprocal")
    for_x, for_y = _convention("linear", "log"), _convention("exponential", "reciprocal")
    x_wins_if = {for_x: [dcg_x.expression > scores[for_x][1]], for_y: [dcg_y.expression < scores[for_y][0]]}
    return Problem(
        {},
        statement=[
            f"{story.opening} for one {story.query}. Two models return the lists below, with relevance grades from 0 "
            "(irrelevant) to 3 (perfect). Both lists are scored against the same ideal DCG, so the one with the higher "
            "DCG also has the higher NDCG.",
            by_rank({"List X": a, "List Y": b, **discount_row(LENGTH)}),
        ],
        parts=[
            dcg_x,
            dcg_y,
            Choice(
                "winner",
                "Under which of these conventions does list X have a higher DCG than list Y?",
                [
                    Option(
                        convention,
                        first > second,
                        f"{convention}: DCG is {number(first)} for list X and {number(second)} for list Y, so list "
                        f"{'X' if first > second else 'Y'} wins.",
                        right_if=x_wins_if.get(convention, ()),
                    )
                    for convention, (first, second) in scores.items()
                ],
                several=True,
                ordered=True,
                hints=[
                    "At each rank, subtract list Y's gain from list X's gain. Then discount the differences and add "
                    "them."
                ],
            ),
            Explain(
                "explain",
                "What do the gain and the discount each assume about users? How would you choose them for a real "
                "product?",
                "The gain sets how much each relevance grade is worth. With linear gain (the grade itself), a grade 3 "
                "result is worth three times as much as a grade 1 result. With exponential gain (2^grade − 1), it is "
                "worth seven times as much, which suits users who want the single best answer. The discount sets how "
                "fast attention drops with rank, and 1/rank assumes a less patient user than the log discount does. "
                "Both are modeling choices. I would base them on how far users scroll and what satisfies them, and "
                "decide before comparing models.",
                [
                    "The gain sets the value of one excellent result compared with several average ones",
                    "The discount models how attention falls with rank",
                    "Both are modeling choices, which should be checked against user behavior",
                    "Choose them before seeing which model wins",
                ],
                follow_ups(draw.for_wording, {gain_sets_value: 0}),
            ),
        ],
        hides=Reveal(
            f"The winner depends on the convention. With the same relevance grades, list X wins under {wins} of these "
            f"{len(scores)} conventions, and list Y wins under the rest. Libraries also differ: scikit-learn, for "
            "example, uses the grade itself as the gain. When you report NDCG, state the gain, the discount and the "
            "cutoff k.",
            [table(["DCG", "List X", "List Y"], *([convention, *pair] for convention, pair in scores.items()))],
            {"each list wins somewhere": min(leads.values()) < 0 < max(leads.values())},
        ),
        data={"a": a, "b": b},
    )
