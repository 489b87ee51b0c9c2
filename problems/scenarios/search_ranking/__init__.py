from problems import metrics
from problems.kit.draws import Draw
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.search_ranking.closing import click_rates, rejudged
from problems.scenarios.search_ranking.conversations import CONVERSATIONS
from problems.scenarios.search_ranking.facts import PAGE, Query
from problems.scenarios.search_ranking.opening import one_query, precision_target, swap_value
from problems.scenarios.search_ranking.rubrics import RUBRICS

# The last of each goes first on the page, so that there is something to fix.
GRADES = ((2, 2, 1, 0), (2, 2, 0, 1), (2, 1, 1, 0), (2, 1, 0, 1), (2, 0, 0, 1), (2, 2, 1, 1), (2, 2, 0, 0))


def search_ranking(draw: Draw, level: int) -> Script:
    """Search ranking"""
    *others, first = draw.pick("grades", GRADES)
    shown = [first, *draw.shuffled("order", others)]
    query = Query(shown, [draw.pick("unshown", [grade for grade in (1, 2) if grade > min(shown)]), 0])
    briefing = (
        f"You are responsible for search at an online furniture store, which always shows {PAGE} products per page. "
        "Human raters grade each product's relevance from 0 (irrelevant) to 3 (perfect), and any grade above 0 counts "
        "as relevant. For DCG, the gain is the grade itself and the discount is 1/log₂(rank + 1)."
    )
    problems = {
        "A precision target": precision_target(draw),
        "NDCG for one query": one_query(level, query),
        "Swapping two results": swap_value(level, query),
        "A newly graded product": rejudged(draw, query),
        "Ranking by clicks": click_rates(draw),
    }
    stages = staged(level, problems, _exercise(query), RUBRICS)
    dcg = StandIn("DCG", f"our page's DCG@{PAGE}", (1.5, 2, 3, 4))
    return Script([briefing], stages, CONVERSATIONS, {query.dcg: dcg})


def _exercise(query: Query) -> Exercise:
    judged = [*query.shown, *query.unshown]
    from_rows = metrics.ndcg_from_scores(judged, range(len(judged), 0, -1), PAGE, gain="exponential")
    by_hand = metrics.dcg(query.shown, gain="exponential") / metrics.dcg(query.ideal, gain="exponential")
    lead_in = (
        "Now you need to evaluate ten thousand queries. Note that the dashboard uses a gain of 2^grade − 1, not the "
        "grade itself."
    )
    return Exercise("ndcg-at-k", "ndcg", lead_in, f"NDCG@{PAGE} with the exponential gain", from_rows, by_hand)
