from statistics import fmean

from problems import metrics
from problems.common.rankers import hits_at, ranker
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import capitalized, listed
from problems.kit.parts import Number, Order
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

LENGTH = 10
NAMES = "ABCD"


@family(level=1, kinds="number order")
def mrr(draw: Draw) -> Problem:
    """Mean reciprocal rank, with a query that finds nothing"""
    story = ranker(draw)
    label = capitalized(story.query)
    asked, second, third, empty = draw.shuffled("roles", NAMES)
    firsts = {
        asked: draw.pick("asked", (2, 3, 4, 5)),
        second: draw.pick("second", (1, 2, 3)),
        third: draw.pick("third", (4, 5, 6, 8)),
    }
    ranks: dict[str, list[int]] = {name: [] for name in NAMES}
    for name, first in firsts.items():
        later = draw.pick(f"later count {name}", (1, 2) if name == asked else (0, 1))
        ranks[name] = [first, *sorted(draw.sample(f"later {name}", range(first + 1, LENGTH + 1), later))]
    lists = {name: hits_at(found, LENGTH) for name, found in ranks.items()}
    reciprocals = {name: metrics.reciprocal_rank(ranked) for name, ranked in lists.items()}
    new_hits = {
        asked: draw.pick("new asked", range(1, firsts[asked])),
        third: draw.pick("new third", range(2, firsts[third])),
        empty: draw.pick("new empty", (3, 4, 5, 10)),
    }
    gains = {
        f"Rank {rank} for {story.query} {name}": (metrics.reciprocal_rank(hits_at([rank], LENGTH)) - reciprocals[name])
        / len(NAMES)
        for name, rank in new_hits.items()
    }
    one = define(f"RR_{asked}", 1 / Constant(firsts[asked]))
    terms = [one if name == asked else 1 / Constant(firsts[name]) if name in firsts else 0 for name in NAMES]
    filled = [hits_at(range(found[0], LENGTH + 1) if found else [], LENGTH) for found in ranks.values()]
    cases = {"These lists": list(lists.values()), "Every later rank a hit": filled}
    return Problem(
        {},
        statement=[
            f"{story.opening} for four {story.queries} and returns {LENGTH} for each. A list with nothing relevant in "
            "it scores 0.",
            table(
                [label, f"Ranks of the relevant {story.items}"],
                *([name, listed(found) if found else "none in the list"] for name, found in ranks.items()),
            ),
        ],
        parts=[
            Number(
                "reciprocal-rank",
                f"What is the reciprocal rank for {story.query} {asked}?",
                one,
                [
                    Slip(
                        "rr-averages-hits",
                        fmean(1 / rank for rank in ranks[asked]),
                        "That averages over every hit. Only the first counts.",
                    ),
                    Slip(
                        "rr-adds-hits",
                        sum(1 / rank for rank in ranks[asked]),
                        "That adds up every hit. Only the first counts.",
                    ),
                ],
                hints=["Only the first hit matters."],
            ),
            Number(
                "mrr",
                "What is the mean reciprocal rank (MRR)?",
                total(*terms) / len(NAMES),
                [
                    Slip(
                        "mrr-drops-misses",
                        total(*terms) / len(firsts),
                        f"That leaves out the {story.query} with no hit, which rewards finding nothing.",
                    ),
                    Slip(
                        "mrr-inverts-mean-rank",
                        1 / fmean(firsts.values()),
                        "That is one over the mean rank. Take each reciprocal first, then average.",
                    ),
                    Slip(
                        "mrr-is-mean-rank",
                        fmean(firsts.values()),
                        "That is the mean rank of the first hits, not of their reciprocals.",
                    ),
                ],
                hints=[f"Take the reciprocal rank of each {story.query}, and average all four."],
            ),
            Order(
                "gains",
                f"A relevant {story.item} can be put at just one of these places. Order them by how much MRR gains.",
                gains,
                hints=["For each, take the new reciprocal rank less the old one."],
            ),
        ],
        hides=blind_spot(
            f"MRR stops reading at the first hit. Make every {story.item} after it relevant, and the score does not "
            "move. That suits a person who needs one right answer. For one who wants several, use precision@k, MAP "
            "or NDCG.",
            {
                name: {
                    "MRR": metrics.mrr(queries),
                    f"precision@{LENGTH}": fmean(metrics.precision_at_k(ranked, LENGTH) for ranked in queries),
                }
                for name, queries in cases.items()
            },
            same="MRR",
            moves=f"precision@{LENGTH}",
        ),
        data={"ranks": ranks, "asked": asked, "new_hits": new_hits, "query": story.query},
    )
