from problems import metrics
from problems.common.rankers import Ranker, by_rank, hits_at, ranker, swapped, yes_no
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, Symbol, define, total
from problems.kit.family import family
from problems.kit.figures import capitalized, listed
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

LENGTH = 6


def _average_precision(name: str, prompt: str, ranks: list[int], relevant: int) -> tuple[Symbol, Number]:
    precisions = total(*(Constant(count) / rank for count, rank in enumerate(ranks, 1)))
    slips = [
        Slip(
            "ap-over-list-length",
            precisions / LENGTH,
            "That divides by the length of the list, as some forms of AP@k do. Here it is by all that is relevant."
            if relevant > LENGTH
            else "That divides by the length of the list, not by all that is relevant.",
            convention=relevant > LENGTH,
        ),
        Slip(
            "ap-adds-reciprocals",
            sum(1 / rank for rank in ranks) / relevant,
            "That scores each hit as 1/rank. Precision there counts the earlier hits too.",
        ),
    ]
    if relevant > len(ranks):
        slips.insert(
            0,
            Slip(
                "ap-over-hits",
                precisions / len(ranks),
                "That divides by the hits found, as some forms of AP@k do, so what was missed costs nothing.",
                convention=True,
            ),
        )
    symbol = define(f"AP_{name}", precisions / relevant)
    hints = [
        "Take the precision at each rank that holds a hit.",
        "Add those precisions, and divide by the number relevant in all.",
    ]
    return symbol, Number(f"ap-{name.lower()}", prompt, symbol, slips, hints=hints)


def _edits(draw: Draw, story: Ranker, ranked: list[int], relevant: int) -> dict[str, tuple[list[int], int]]:
    """Three edits in words, each with the list and the number relevant after it."""
    hits = [rank for rank, grade in enumerate(ranked, 1) if grade]
    hit, miss = draw.pick("hit", hits), draw.pick("miss", [rank for rank in range(1, LENGTH + 1) if rank not in hits])
    edits = {
        f"Ranks {listed(sorted([hit, miss]))} change places": (swapped(ranked, hit, miss), relevant),
        f"Ranks {hits[0]} and {hits[-1]} change places": (ranked, relevant),
        f"Two irrelevant {story.items} are appended": ([*ranked, 0, 0], relevant),
        f"A missed relevant {story.item} is appended": ([*ranked, 1], relevant),
        f"Another unlisted {story.item} proves relevant": (ranked, relevant + 1),
        f"The {story.item} at rank {miss} is removed": (ranked[: miss - 1] + ranked[miss:], relevant),
    }
    return dict(draw.sample("edits", list(edits.items()), 3))


@family(level=2, kinds="number order")
def map(draw: Draw) -> Problem:
    """Average precision per query, then MAP"""
    story = ranker(draw)
    ranks_a, ranks_b = (
        sorted(draw.sample(f"ranks {name}", range(1, LENGTH + 1), draw.pick(f"hits {name}", (2, 3)))) for name in "AB"
    )
    require(ranks_a != ranks_b and ranks_a[-1] > len(ranks_a), "the lists are alike, or the first is perfect")
    list_a, list_b = hits_at(ranks_a, LENGTH), hits_at(ranks_b, LENGTH)
    relevant_a, relevant_b = len(ranks_a), draw.pick("relevant", (4, 5, 8, 10))
    ap_a, part_a = _average_precision(
        "A", f"What is the average precision (AP) for {story.query} A?", ranks_a, relevant_a
    )
    ap_b, part_b = _average_precision("B", f"What is AP for {story.query} B?", ranks_b, relevant_b)
    edits, before = _edits(draw, story, list_b, relevant_b), metrics.ap_at_k(list_b, n_relevant=relevant_b)
    graded = {
        name: [(3 if rank == best else 1) * hit for rank, hit in enumerate(list_a, 1)]
        for name, best in {"Best hit first": ranks_a[0], "Best hit last": ranks_a[-1]}.items()
    }
    label = capitalized(story.query)
    return Problem(
        {},
        statement=[
            f"{story.opening} for two {story.queries}; the table shows which are relevant. In the whole collection, "
            f"{relevant_a} {story.items} are relevant to A and {relevant_b} to B. Average precision is taken over all "
            "of these, and one that is never returned adds 0.",
            by_rank({f"{label} A": yes_no(list_a), f"{label} B": yes_no(list_b)}),
        ],
        parts=[
            part_a,
            part_b,
            Number(
                "map",
                "What is the mean average precision (MAP)?",
                (ap_a + ap_b) / 2,
                [
                    Slip(
                        "map-is-mrr",
                        metrics.mrr([list_a, list_b]),
                        "That is MRR, which reads only the first hit of each list.",
                    )
                ],
                hints=[f"Each {story.query} gets one equal vote."],
            ),
            Moves(
                "edits",
                "Which way does each of these, taken alone, move AP for B? The whole list is scored, however long.",
                {text: (before, metrics.ap_at_k(ranked, n_relevant=count)) for text, (ranked, count) in edits.items()},
                hints=["Ask whether the precision at any hit changes, and whether the divisor does."],
            ),
        ],
        hides=blind_spot(
            "AP knows only yes and no. Suppose that one of the hits for A is perfect (grade 3) and the rest barely "
            "useful (grade 1). AP is the same whether the perfect one comes first or last among them. NDCG, here with "
            "the grade as gain, tells the two apart.",
            {name: {"AP": metrics.ap_at_k(grades), "NDCG": metrics.ndcg(grades)} for name, grades in graded.items()},
            same="AP",
            moves="NDCG",
        ),
        data={
            "a": [list_a, relevant_a],
            "b": [list_b, relevant_b],
            "edits": {text: list(edit) for text, edit in edits.items()},
        },
    )
