"""The stages that adapt and explain."""

from dataclasses import replace

from problems import metrics
from problems.common.rankers import by_rank, dcg_working
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, define
from problems.kit.figures import number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.scenarios._carried import unless
from problems.scenarios._parts import asking, either
from problems.scenarios.search_ranking.facts import PAGE, Query

FOUND = 3


def rejudged(draw: Draw, query: Query) -> Problem:
    fuller = Query(query.shown, [*query.unshown, FOUND])
    rank = draw.pick("new rank", (1, 2, 3))
    page = [*query.shown[: rank - 1], FOUND, *query.shown[rank - 1 : -1]]
    as_unjudged = [0 if grade == FOUND else grade for grade in page]
    rival_dcg = define("DCG_after", metrics.dcg(page))
    fair = define("NDCG_after", rival_dcg / fuller.ideal_dcg)
    unfair = metrics.ndcg(as_unjudged, PAGE, judged=[*query.shown, *query.unshown])
    stale = "You used the old ideal DCG. The ideal ranking must now include the newly graded product."
    ladder = [
        Number(
            "new-ideal",
            f"What is the ideal DCG@{PAGE} now?",
            fuller.ideal_dcg,
            [Slip("ideal-stale", query.ideal_dcg, stale)],
            hints=[f"Sort all the graded products, including the new one, and compute the DCG of the top {PAGE}."],
            working=dcg_working(fuller.ideal),
            builds_on=_own_new_ideal(query, fuller.ideal_dcg),
        ),
        replace(
            fuller.ndcg(
                "new-ndcg", f"What is our page's NDCG@{PAGE} now?", Slip("ideal-stale", query.scores["NDCG"], stale)
            ),
            builds_on=query.dcg / _own_new_ideal(query, fuller.ideal_dcg),
        ),
        Number(
            "rival",
            f"Another ranker returns our page with the new product inserted at rank {rank}, so the products from that "
            f"rank on move down by one. What is its NDCG@{PAGE}?",
            fair,
            [Slip("ideal-stale", rival_dcg / query.ideal_dcg, stale)],
            hints=[
                f"Write out the grades on the other ranker's page. Our last product is no longer in the top {PAGE}.",
                "The ideal ranking now includes the new product too.",
            ],
            working=dcg_working(page),
            builds_on=rival_dcg / _own_new_ideal(query, fuller.own_ideal_dcg),
        ),
        Number(
            "understated",
            f"Another ranker returns our page with the new product inserted at rank {rank}. Before it was graded, that "
            f"product counted as grade 0. By how much does its new grade increase that ranker's NDCG@{PAGE}?",
            fair - define("NDCG_before", unfair),
            hints=[
                "The new grade changes both that ranker's DCG and the ideal DCG.",
                f"Compute NDCG with the product at grade 0 and at grade {FOUND}, then subtract.",
            ],
            working=[
                by_rank({"Grade before": as_unjudged, "Grade after": page}),
                f"Before, DCG is {number(metrics.dcg(as_unjudged))} and IDCG is {number(query.scores['IDCG'])}. "
                f"After, DCG is {number(metrics.dcg(page))} and IDCG is {number(fuller.scores['IDCG'])}.",
            ],
            builds_on=fair - metrics.dcg(as_unjudged) / query.own_ideal_dcg,
        ),
    ]
    scores = {
        "Our page": {"Before": query.scores["NDCG"], "After": fuller.scores["NDCG"]},
        f"With the new product at rank {rank}": {"Before": unfair, "After": evaluate(fair)},
    }
    ours, theirs = scores.values()
    hides = Reveal(
        "NDCG depends on which products have been graded. Our page did not change, but its NDCG fell. A ranker that "
        "shows the new product scored below ours while that product was ungraded, and now scores above ours. This is "
        "pooling bias: grading only one system's results tends to favor that system. Grade the top results of every "
        "ranker that you compare.",
        [score_table(scores)],
        {
            "our NDCG falls": ours["After"] < ours["Before"],
            "the winner changes": theirs["Before"] < ours["Before"] and theirs["After"] > ours["After"],
        },
    )
    statement = [
        *query.page,
        f"The raters now grade one more product for this query, and give it grade {FOUND}. It is not on our page, and "
        "our page does not change.",
    ]
    return asking("ndcg-blind-spots", {}, statement, ladder, hides, rival_rank=rank)


def _own_new_ideal(query: Query, usual: Expr) -> Expr:
    """Someone who left the unshown products out of the first ideal ranking leaves them out of the new one too."""
    before, after = (Query(query.shown, added).ideal_dcg for added in ([], [FOUND]))
    return unless(usual, query.own_ideal_dcg, was=before, then=evaluate(after))


def click_rates(draw: Draw) -> Problem:
    looks, top = draw.pick("looks", (0.2, 0.25, 0.4, 0.5)), draw.pick("top rate", (0.1, 0.12, 0.16, 0.2))
    lower_wins = draw.steady.flip("lower wins")
    low = round(top * looks * draw.pick("appeal", (1.25, 1.5, 1.75) if lower_wins else (0.5, 0.75)), 4)
    appeal = metrics.ips([low], [looks])
    because = (
        f"The {'pine' if top > appeal else 'walnut'} desk would get more clicks at rank 1. The pine desk is clicked "
        f"by {percent(top)} of the shoppers who see it, and the walnut desk by {percent(appeal)}."
    )
    call = either(
        "Which desk would get more clicks at rank 1?",
        "The pine desk",
        "The walnut desk",
        first_wins=top > appeal,
        because=because,
        hint="Correct for position bias: divide each desk's click rate by the probability that its rank is seen.",
    )
    pitch = Explain(
        "pitch",
        "Tell the product manager what you think of the plan, and what you would do instead.",
        "I would not sort by raw click rate, because clicks depend on where we show a product as well as on how good "
        f"it is. {because} Sorting by raw clicks tends to keep the top product on top, whether or not it is the best. "
        "We can use clicks if we correct for position, which we can measure by shuffling a small share of pages. I "
        "would keep some human rating, and A/B test each change.",
        [
            "Explains position bias: higher ranks get more clicks",
            "Says that ranking by raw clicks reinforces the current order",
            "Proposes correcting for position, or randomizing some traffic",
            "Proposes confirming changes with an A/B test",
        ],
    )
    hides = Reveal(
        f"Raw click rates have position bias. The pine desk's click rate is {number(top / low, 2)} times the walnut "
        f"desk's, but position alone accounts for a factor of {number(1 / looks, 2)}. Inverse propensity weighting "
        "corrects this by dividing each click rate by the probability that its rank is seen. Those probabilities must "
        "be accurate, so estimate them with a randomized experiment.",
        [table(["", "Raw click rate", "Click rate when seen"], ["Pine", top, top], ["Walnut", low, appeal])],
        {"raw clicks favor the top": top > low},
    )
    statement = [
        "The product manager wants to stop using raters and sort by click rate. For one query, a pine desk at rank 1 "
        f"has a click rate of {percent(top)}, and a walnut desk at rank {PAGE} has a click rate of {percent(low)}. All "
        f"shoppers see rank 1, and {percent(looks)} see rank {PAGE}. Assume that rank affects only whether a product "
        "is seen."
    ]
    return asking("position-bias", {}, statement, [call, pitch], hides, top_rate=top, low_rate=low, looks=looks)
