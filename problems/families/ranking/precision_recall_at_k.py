from problems import metrics
from problems.common.rankers import Ranker, by_rank, hits_at, ranker, swapped, yes_no
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, one_of, score_table
from problems.metrics.formulas import CUTOFF, HITS, PRECISION_AT_K, RECALL_AT_K, RELEVANT

LENGTH = 8


def _change(draw: Draw, story: Ranker, ranked: list[int], k: int, relevant: int) -> tuple[str, list[int], int, int]:
    """One change in words, then the list, k and the number of relevant items after it."""
    match draw.steady.pick("change", ("cut", "cut", "swap", "swap", "labels")):
        case "cut":
            cut = draw.pick("new cut", [other for other in range(2, LENGTH + 1) if other != k])
            return f"Now the cutoff k changes from {k} to {cut}.", ranked, cut, relevant
        case "swap":
            first, second = sorted(draw.sample("swap", range(1, LENGTH + 1), 2))
            require(ranked[first - 1] != ranked[second - 1] and first <= k, "the swap plainly changes nothing")
            return (
                f"The results at ranks {first} and {second} are swapped, and the cutoff k is still {k}.",
                swapped(ranked, first, second),
                k,
                relevant,
            )
    extra = draw.pick("extra", range(2, 6))
    return (
        f"Now {extra} more {story.items} outside the list are found to be relevant. The cutoff k is still {k}.",
        ranked,
        k,
        relevant + extra,
    )


def _scores(ranked: list[int], k: int, relevant: int) -> dict[str, float]:
    return {
        f"precision@{k}": metrics.precision_at_k(ranked, k),
        f"recall@{k}": metrics.recall_at_k(ranked, k, relevant),
    }


def _ignores_order(ranked: list[int], k: int, relevant: int) -> Reveal:
    orders = {"Relevant first": sorted(ranked[:k], reverse=True), "Relevant last": sorted(ranked[:k])}
    return blind_spot(
        f"Precision@{k} and recall@{k} ignore the order within the top {k}. Both stay the same whether the relevant "
        f"results come first or last in the top {k}, although users read from the top. When order matters, add a "
        "rank-aware metric such as reciprocal rank or NDCG.",
        {
            name: {**_scores(order, k, relevant), "reciprocal rank": metrics.reciprocal_rank(order)}
            for name, order in orders.items()
        },
        same=f"precision@{k}",
        moves="reciprocal rank",
    )


def _recall_has_a_maximum(story: Ranker, ranked: list[int], k: int, relevant: int) -> Reveal:
    perfect = [1] * min(k, relevant)
    best = metrics.recall_at_k(perfect, k, relevant)
    return Reveal(
        f"A low recall@{k} does not always mean a bad ranker. There are {relevant} relevant {story.items} and only {k} "
        f"positions, so even a perfect ranker has a recall@{k} of only {number(best, 3)}. Compare recall@k with its "
        f"best possible value, or use precision@k when there are many more relevant {story.items} than positions.",
        [score_table({"This ranker": _scores(ranked, k, relevant), "Perfect ranker": _scores(perfect, k, relevant)})],
        {"a perfect ranker falls well short of 1": best <= 0.8},
    )


def _recall_grows_with_k(ranked: list[int], k: int, relevant: int) -> Reveal:
    depths = range(1, LENGTH + 1)
    recalls = {depth: metrics.recall_at_k(ranked, depth, relevant) for depth in depths}
    rows = {
        "precision@k": [number(metrics.precision_at_k(ranked, depth), 2) for depth in depths],
        "recall@k": [number(recall, 2) for recall in recalls.values()],
    }
    return Reveal(
        "Recall@k can rise without any improvement in the ranker, because it never falls as k grows. This same list "
        f"has a recall of {number(recalls[k], 2)} at k = {k} and {number(recalls[LENGTH], 2)} at k = {LENGTH}. Set k "
        "to the number of results that users actually see, and compare rankers at the same k.",
        [table(["k", *depths], *([name, *row] for name, row in rows.items()))],
        {"a larger k has a higher recall": recalls[LENGTH] > recalls[k]},
    )


@family(level=1, kinds="number order")
def precision_recall_at_k(draw: Draw) -> Problem:
    """Compute precision@k and recall@k"""
    story, k = ranker(draw), draw.pick("k", (3, 4, 5, 6))
    ranked = hits_at(draw.sample("ranks", range(1, LENGTH + 1), draw.pick("listed", (3, 4, 5))), LENGTH)
    hits, relevant = sum(ranked[:k]), sum(ranked) + draw.pick("unlisted", range(1, 8))
    require(0 < hits < min(k, sum(ranked)), "the top k is all hits, or has none, or has every one")
    change, after, new_k, new_relevant = _change(draw, story, ranked, k, relevant)
    new_precision = metrics.precision_at_k(after, new_k)
    return Problem(
        {HITS: hits, CUTOFF: k, RELEVANT: relevant},
        statement=[
            f"{story.opening} for one {story.query}, and the table shows its top {LENGTH} results. The whole "
            f"collection has {relevant} {story.items} that are relevant for this {story.query}.",
            by_rank({"Relevant": yes_no(ranked)}),
        ],
        parts=[
            Number(
                "precision",
                f"What is precision@{k}?",
                PRECISION_AT_K,
                [
                    Slip(
                        "precision-of-whole-list",
                        sum(ranked) / LENGTH,
                        f"You computed precision over all {LENGTH} results. Precision@{k} uses only the top {k}.",
                    )
                ],
                hints=[f"Find the share of the top {k} results that are relevant."],
                working=["Count the hits, which are the relevant results in the top k, and divide by k."],
            ),
            Number(
                "recall",
                f"What is recall@{k}?",
                RECALL_AT_K,
                [
                    Slip(
                        "recall-of-listed",
                        HITS / sum(ranked),
                        f"You divided by the number of relevant {story.items} in the list. Recall@{k} divides by all "
                        f"the relevant {story.items} in the collection.",
                    ),
                    Slip(
                        "recall-is-hit-rate",
                        1,
                        f"You gave the hit rate, which is 1 if the top {k} has any relevant result. Recall@{k} is the "
                        f"share of all relevant {story.items} that are in the top {k}.",
                    ),
                ],
                hints=[f"Find the share of all the relevant {story.items} in the collection that are in the top {k}."],
                working=[f"Divide the same hits by the number of relevant {story.items} in the whole collection."],
                builds_on=PRECISION_AT_K * CUTOFF / RELEVANT,
            ),
            Moves(
                "change",
                f"{change} What happens to each metric?",
                {
                    "precision@k": (metrics.precision_at_k(ranked, k), new_precision),
                    "recall@k": (
                        metrics.recall_at_k(ranked, k, relevant),
                        metrics.recall_at_k(after, new_k, new_relevant),
                    ),
                },
                hints=["Count the relevant results in the top k again, then check each metric's denominator."],
                working=[
                    f"After the change, the top {new_k} has {sum(after[:new_k])} of the {new_relevant} relevant "
                    f"{story.items}."
                ],
                # Only a new cutoff calls for comparing two fractions.
                builds_on={"precision@k": (PRECISION_AT_K, new_precision)} if new_k != k else {},
            ),
        ],
        hides=one_of(
            draw,
            _ignores_order(ranked, k, relevant),
            _recall_has_a_maximum(story, ranked, k, relevant),
            _recall_grows_with_k(ranked, k, relevant),
        ),
        data={"ranked": ranked, "after": after, "new_k": new_k, "new_relevant": new_relevant},
    )
