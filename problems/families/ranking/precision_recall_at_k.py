from problems import metrics
from problems.common.rankers import by_rank, hits_at, ranker, swapped, yes_no
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.metrics.formulas import CUTOFF, HITS, PRECISION_AT_K, RECALL_AT_K, RELEVANT

LENGTH = 8


def _change(draw: Draw, ranked: list[int], k: int, relevant: int) -> tuple[str, list[int], int, int]:
    """One change in words, then the list, the cut and the number of relevant items after it."""
    match draw.steady.pick("change", ("cut", "cut", "swap", "swap", "labels")):
        case "cut":
            cut = draw.pick("new cut", [other for other in range(2, LENGTH + 1) if other != k])
            return f"The cut moves from k = {k} to k = {cut}.", ranked, cut, relevant
        case "swap":
            first, second = sorted(draw.sample("swap", range(1, LENGTH + 1), 2))
            require(ranked[first - 1] != ranked[second - 1] and first <= k, "the swap plainly changes nothing")
            return f"Ranks {first} and {second} change places.", swapped(ranked, first, second), k, relevant
    extra = draw.pick("extra", range(2, 6))
    return f"Another {extra} relevant ones come to light, none of them in the list.", ranked, k, relevant + extra


@family(level=1, kinds="number order")
def precision_recall_at_k(draw: Draw) -> Problem:
    """Precision and recall in the top k of a list"""
    story, k = ranker(draw), draw.pick("k", (3, 4, 5, 6))
    ranked = hits_at(draw.sample("ranks", range(1, LENGTH + 1), draw.pick("listed", (3, 4, 5))), LENGTH)
    hits, relevant = sum(ranked[:k]), sum(ranked) + draw.pick("unlisted", range(1, 8))
    require(0 < hits < min(k, sum(ranked)), "the top k is all hits, or has none, or has every one")
    change, after, new_k, new_relevant = _change(draw, ranked, k, relevant)
    orders = {"Hits first": sorted(ranked[:k], reverse=True), "Hits last": sorted(ranked[:k])}
    return Problem(
        {HITS: hits, CUTOFF: k, RELEVANT: relevant},
        statement=[
            f"{story.opening} for one {story.query}. These are its top {LENGTH}. The whole collection holds {relevant} "
            f"{story.items} that are relevant to this {story.query}.",
            by_rank({"Relevant": yes_no(ranked)}),
        ],
        parts=[
            Number(
                "precision",
                f"What is precision@{k}?",
                PRECISION_AT_K,
                [Slip("precision-of-whole-list", sum(ranked) / LENGTH, f"That uses the whole list. Stop at rank {k}.")],
                hints=[f"Of the first {k}, what share is relevant?"],
            ),
            Number(
                "recall",
                f"What is recall@{k}, out of all that is relevant?",
                RECALL_AT_K,
                [
                    Slip(
                        "recall-of-listed",
                        HITS / sum(ranked),
                        "That divides by the hits in the list. Those never listed count too.",
                    ),
                    Slip(
                        "recall-is-hit-rate",
                        1,
                        "That is the hit rate, which asks only whether anything relevant was found.",
                    ),
                ],
                hints=[f"Of everything relevant in the collection, what share made the first {k}?"],
            ),
            Moves(
                "change",
                f"{change} Which way does each move?",
                {
                    "precision@k": (metrics.precision_at_k(ranked, k), metrics.precision_at_k(after, new_k)),
                    "recall@k": (
                        metrics.recall_at_k(ranked, k, relevant),
                        metrics.recall_at_k(after, new_k, new_relevant),
                    ),
                },
                hints=["Count the hits above the cut again, then check each denominator."],
            ),
        ],
        hides=blind_spot(
            f"Both metrics treat the top {k} as a set. Put everything relevant in it first, or last, and neither "
            "notices, though a reader who starts at the top would. When order within the page matters, add a metric "
            "that reads ranks, such as reciprocal rank or NDCG.",
            {
                name: {
                    f"precision@{k}": metrics.precision_at_k(order, k),
                    f"recall@{k}": metrics.recall_at_k(order, k, relevant),
                    "reciprocal rank": metrics.reciprocal_rank(order),
                }
                for name, order in orders.items()
            },
            same=f"precision@{k}",
            moves="reciprocal rank",
        ),
        data={"ranked": ranked, "after": after, "new_k": new_k, "new_relevant": new_relevant},
    )
