from problems import metrics
from problems.common.rankers import (
    GAINS,
    by_rank,
    dcg_working,
    discount_row,
    gain_of,
    other_gain,
    other_gain_slip,
    ranker,
)
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, define, expand, substitute
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import DCG, IDCG, NDCG
from problems.metrics.ranking import Gain


@family(level=2, kinds="number choice")
def ndcg(draw: Draw) -> Problem:
    """DCG, ideal DCG and NDCG of one list"""
    story, gain = ranker(draw), draw.steady.pick("gain", list(GAINS))
    k = draw.steady.pick("k", (3, 4, 4))
    order_wins = draw.steady.flip("order wins")
    grades = draw.shuffled("order", [0, *draw.picks("grades", (1, 2, 3), k - 1)])
    missed = [draw.pick("missed", (1, 2) if order_wins else (2, 3)), draw.pick("also missed", (0, 1))]
    judged, resorted = sorted(grades + missed, reverse=True), sorted(grades, reverse=True)
    require(grades != resorted != judged[:k], "the list has too little to mend")
    weakest = grades.index(0)
    replaced = [*grades[:weakest], missed[0], *grades[weakest + 1 :]]

    def score(ranked: list[int], gain: Gain = gain, pool: list[int] = judged) -> float:
        return metrics.ndcg(ranked[:k], k, judged=pool, gain=gain)

    by_order, by_retrieval = score(resorted), score(replaced)
    require((by_order - by_retrieval) * (1 if order_wins else -1) > 0.02, "the other repair is as good")
    found, ideal = (
        define("DCG", metrics.dcg(grades, gain=gain)),
        define("IDCG", metrics.ideal_dcg(judged, k, gain=gain)),
    )
    own_ideal = metrics.ideal_dcg(grades, gain=gain)
    own_message = f"That takes the ideal from the returned list alone, so missing a good {story.item} costs nothing."
    uncut = Slip(
        "ideal-not-cut", metrics.dcg(judged, gain=gain), f"That scores every grade. The ideal stops at rank {k}."
    )
    easy = [3] + [2] * (k + 1)
    floor, easy_floor = score(judged[::-1]), score(easy[::-1], pool=easy)
    return Problem(
        {},
        statement=[
            f"{story.opening} for one {story.query}, and its top {k} are graded from 0 (useless) to 3 (perfect). The "
            f"only other judged {story.items}, which it did not return, have grades {listed(missed)}. The gain is "
            f"{GAINS[gain]}, and the last row is the discount.",
            by_rank({"Grade": grades, **discount_row(k)}),
        ],
        parts=[
            Number(
                "dcg",
                f"What is the discounted cumulative gain, DCG@{k}?",
                found,
                [
                    other_gain_slip(gain, metrics.dcg(grades, gain=other_gain(gain))),
                    Slip(
                        "dcg-no-discount",
                        sum(gain_of(grade, gain) for grade in grades),
                        "That adds the gains without discounting them by rank.",
                    ),
                ],
                hints=["Multiply each gain by the discount at its rank, then add."],
                working=dcg_working(grades, gain),
            ),
            Number(
                "idcg",
                f"What is the ideal DCG@{k}, over everything judged for this {story.query}?",
                ideal,
                [
                    Slip("ideal-from-list", own_ideal, own_message),
                    other_gain_slip(gain, metrics.ideal_dcg(judged, k, gain=other_gain(gain))),
                    *([uncut] if any(judged[k:]) else []),
                ],
                hints=[
                    f"A perfect ranker could choose from all {len(judged)} judged {story.items}.",
                    f"Sort every grade, highest first, and score the top {k}.",
                ],
                working=dcg_working(judged[:k], gain),
            ),
            Number(
                "ndcg",
                f"What is NDCG@{k}?",
                substitute(expand(NDCG), {DCG: found, IDCG: ideal}),
                [
                    Slip("ideal-from-list", found / own_ideal, own_message),
                    other_gain_slip(gain, score(grades, other_gain(gain))),
                    Slip("ndcg-upside-down", ideal / found, "That has NDCG upside down: the ideal goes underneath."),
                ],
                hints=["It is the share of the best possible score that this list earns."],
            ),
            Choice(
                "repair",
                f"Which one repair raises NDCG@{k} more?",
                [
                    Option(
                        f"Ranking: put the same {k} {story.items} in their best order",
                        order_wins,
                        f"Grades {listed(resorted)} score {number(by_order)}.",
                    ),
                    Option(
                        f"Retrieval: replace the grade 0 with the missed grade {missed[0]}",
                        not order_wins,
                        f"Grades {listed(replaced)} score {number(by_retrieval)}.",
                    ),
                ],
                hints=["The ideal is the same for both, so compare their DCGs."],
            ),
        ],
        hides=Reveal(
            f"Normalising gives every {story.query} the same ceiling, but not the same floor. Here the worst order of "
            f"the judged {story.items} scores {number(floor, 2)}. Where one has grade 3 and the rest grade 2, even "
            f"the worst order scores {number(easy_floor, 2)}. So NDCG compares rankers on one test set, not one test "
            "set with another.",
            [
                table(
                    ["Judged grades", "Worst order", "Best order"],
                    [listed(judged), floor, score(judged)],
                    [listed(easy), easy_floor, score(easy, pool=easy)],
                )
            ],
            {"the floors differ widely": easy_floor > floor + 0.15},
        ),
        data={"grades": grades, "missed": missed, "gain": gain},
    )
