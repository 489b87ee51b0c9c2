"""The stages that adapt and explain."""

from problems import metrics
from problems.common.rankers import by_rank, dcg_working
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define
from problems.kit.figures import number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.scenarios._parts import asking, either
from problems.scenarios.search_ranking.facts import PAGE, Query

FOUND = 3


def rejudged(draw: Draw, query: Query) -> Problem:
    fuller = Query(query.shown, [*query.unshown, FOUND])
    rank = draw.pick("new rank", (1, 2, 3))
    page = [*query.shown[: rank - 1], FOUND, *query.shown[rank - 1 : -1]]
    as_unjudged = [0 if grade == FOUND else grade for grade in page]
    its_dcg = define("its DCG", metrics.dcg(page))
    fair = define("its NDCG", its_dcg / fuller.ideal_dcg)
    unfair = metrics.ndcg(as_unjudged, PAGE, judged=[*query.shown, *query.unshown])
    stale = "That keeps the old ideal page, which lacks the new product."
    ladder = [
        Number(
            "new-ideal",
            f"What is the ideal DCG@{PAGE} now?",
            fuller.ideal_dcg,
            [Slip("ideal-stale", query.ideal_dcg, stale)],
            hints=[f"Sort all the judged grades, and keep the best {PAGE}."],
            working=dcg_working(fuller.ideal),
        ),
        fuller.ndcg(
            "new-ndcg", f"What is our page's NDCG@{PAGE} now?", Slip("ideal-stale", query.scores["NDCG"], stale)
        ),
        Number(
            "rival",
            f"A rival ranker shows our page with the new product slotted in at rank {rank}, moving the later ones "
            f"down. What is its NDCG@{PAGE}?",
            fair,
            [Slip("ideal-stale", its_dcg / query.ideal_dcg, stale)],
            hints=[
                "Write out its page first. One of our products drops off it.",
                "The ideal page now holds the new product too.",
            ],
            working=dcg_working(page),
        ),
        Number(
            "understated",
            "Until it was judged, the new product counted as grade 0. By how much does the judgement raise the "
            f"NDCG@{PAGE} of our page with that product slotted in at rank {rank}?",
            fair - define("before", unfair),
            hints=[
                "Both its DCG and the ideal DCG differ between the two sets of judgements.",
                "Work out NDCG twice, and subtract.",
            ],
            working=[by_rank({"Before": as_unjudged, "After": page})],
        ),
    ]
    scores = {
        "Our page": {"Before": query.scores["NDCG"], "After": fuller.scores["NDCG"]},
        f"With the new product at rank {rank}": {"Before": unfair, "After": evaluate(fair)},
    }
    ours, theirs = scores.values()
    hides = Reveal(
        "Our page did not change, and its NDCG fell. Worse, a ranker that had found the best product scored below "
        "ours until someone judged it. Judgements made from one system's results tend to favour it.",
        [score_table(scores)],
        {
            "our NDCG falls": ours["After"] < ours["Before"],
            "the winner changes": theirs["Before"] < ours["Before"] and theirs["After"] > ours["After"],
        },
    )
    statement = [
        *query.page,
        f"Now the judges look at one more product for this query, and give it grade {FOUND}. Our page does not change.",
    ]
    return asking("ndcg-blind-spots", {}, statement, ladder, hides, rival_rank=rank)


def click_rates(draw: Draw) -> Problem:
    looks, top = draw.pick("looks", (0.2, 0.25, 0.4, 0.5)), draw.pick("top rate", (0.1, 0.12, 0.16, 0.2))
    lower_wins = draw.steady.flip("lower wins")
    low = round(top * looks * draw.pick("appeal", (1.25, 1.5, 1.75) if lower_wins else (0.5, 0.75)), 4)
    appeal = metrics.ips([low], [looks])
    because = f"Of shoppers who look at it, {percent(top)} click the pine desk and {percent(appeal)} the walnut one."
    call = either(
        "Which desk would get more clicks at rank 1?",
        "The pine desk",
        "The walnut desk",
        first_wins=top > appeal,
        because=because,
        hint="Compare their clicks among the shoppers who look.",
    )
    pitch = Explain(
        "pitch",
        "Tell the product manager what you think of the plan, and what you would do.",
        f"Clicks measure where we put a product as well as how good it is. {because} Sorting by raw clicks tends to "
        "keep whatever is first in first place, right or wrong. We can use clicks if we correct for position and "
        "shuffle a small share of pages to measure it. I would keep some judging, and A/B test each change.",
        [
            "Says that position causes clicks",
            "Says that ranking by raw clicks entrenches today's order",
            "Offers a correction, or some randomised traffic",
            "Confirms with a live test",
        ],
    )
    hides = Reveal(
        f"The raw rates say that the pine desk is {number(top / low, 2)} times as good, but position alone gives it "
        f"a factor of {number(1 / looks, 2)}. The correction is only as good as the share who look, "
        "which takes an experiment to measure.",
        [table(["", "Click rate", "Among those who look"], ["Pine", top, top], ["Walnut", low, appeal])],
        {"raw clicks favour the top": top > low},
    )
    statement = [
        "The product manager wants to drop the judges and sort by click rate. For one query, a pine desk at rank 1 "
        f"is clicked on {percent(top)} of pages and a walnut desk at rank {PAGE} on {percent(low)}. Everyone looks at "
        f"rank 1, and {percent(looks)} look at rank {PAGE}. Rank affects only whether a product is seen."
    ]
    return asking("position-bias", {}, statement, [call, pitch], hides, top_rate=top, low_rate=low, looks=looks)
