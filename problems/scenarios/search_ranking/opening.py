"""The stages that clarify, compute and derive."""

from dataclasses import replace

from problems import metrics
from problems.common.rank_swaps import D_I, D_J, G_A, G_B, LOSS, SWAP
from problems.common.rankers import dcg_working, discounts, swapped
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import CUTOFF, RELEVANT
from problems.scenarios._parts import asking, figures, first_questions
from problems.scenarios.search_ranking.facts import PAGE, Query


def precision_target(draw: Draw) -> Problem:
    narrow, relevant = draw.pick("narrow share", (0.3, 0.4, 0.5, 0.6)), draw.pick("relevant", (1, 2))
    target = draw.pick("target", (0.9, 0.95))
    questions = first_questions(
        "What do you ask before you accept that target?",
        {
            "What shoppers want from a search": "Are they after one exact product, or a range to browse?",
            "Whether order and grades matter": "Is a perfect match in first place no better than a fair one in fourth?",
            "Which queries and products were judged": "How were the queries sampled, and what of unjudged products?",
            "How it bears on the business": "Has a rise in this number ever raised sales?",
        },
    )
    ceiling = Number(
        "ceiling",
        f"What mean precision@{PAGE} would a perfect ranker get?",
        narrow * (RELEVANT / CUTOFF) + (1 - narrow),
        [
            Slip("perfect-scores-one", 1, "A page cannot hold more relevant products than there are."),
            Slip("ceiling-of-one-group", RELEVANT / CUTOFF, "That is the ceiling of the narrow queries alone."),
        ],
        hints=["Find the best score for each kind of query, then average.", "Weight each by its share of the queries."],
    )
    given = {RELEVANT: relevant, CUTOFF: PAGE}
    best = evaluate(ceiling.expression, given)
    hides = Reveal(
        f"No ranker can meet this target. Precision@{PAGE} measures the catalogue as well as the ranking, and it "
        "cannot see the order within the page.",
        [figures({"Target": target, "A perfect ranker": best})],
        {"the target is out of reach": best < target},
    )
    statement = [
        f"Your director wants a mean precision@{PAGE} of {target}. The shop stocks just {relevant} relevant "
        f"{'product' if relevant == 1 else 'products'} for {percent(narrow)} of queries, and plenty for the rest."
    ]
    return asking("at-k-ceilings", given, statement, [questions, ceiling], hides, narrow=narrow)


def one_query(level: int, query: Query) -> Problem:
    own_list = Query(query.shown, []).scores
    shortcut = Slip("ideal-from-list", own_list["NDCG"], "That sorts only the products shown, not all those judged.")
    dcg = Number(
        "dcg",
        f"What is DCG@{PAGE}?",
        query.dcg,
        hints=["Multiply each grade by the discount under it, and add."],
        working=dcg_working(query.shown),
    )
    ideal = Number(
        "ideal",
        f"What is the ideal DCG@{PAGE}, taken from all the judged products?",
        query.ideal_dcg,
        [replace(shortcut, answer=own_list["IDCG"])],
        hints=[f"Sort all the judged grades, and score the best {PAGE}."],
        working=dcg_working(query.ideal),
    )
    ndcg = query.ndcg("ndcg", f"What is NDCG@{PAGE}, with the ideal page taken from all the judged products?", shortcut)
    # Level 3 divides by the ideal DCG again in the next stage, so it is asked for here and an error carries over.
    parts = [dcg, ideal, ndcg, _average_precision(query)] if level == 3 else [dcg, ndcg]
    hides = Reveal(
        "If the ideal page is made only of what was shown, a ranker is never charged for what it failed to fetch, "
        "and the score is flattered.",
        [score_table({"Ideal from all judged": query.scores, "Ideal from those shown": own_list})],
        {"the shortcut flatters": own_list["NDCG"] > query.scores["NDCG"]},
    )
    return asking("ndcg", {}, query.page, parts, hides, shown=query.shown, unshown=query.unshown)


def _average_precision(query: Query) -> Number:
    relevant = sum(grade > 0 for grade in [*query.shown, *query.unshown])
    precisions = [metrics.precision_at_k(query.shown, rank) for rank, grade in enumerate(query.shown, 1) if grade]
    over_hits = metrics.ap_at_k(query.shown)
    return Number(
        "ap",
        "What is the page's average precision, counting every relevant product that was judged?",
        define("AP", metrics.ap_at_k(query.shown, n_relevant=relevant)),
        [Slip("ap-over-hits", over_hits, "That divides by the hits, so a missed product costs nothing.")],
        hints=[
            "Take the precision at each hit. A product that is not shown adds 0.",
            "Divide the sum by the number of relevant products, shown or not.",
        ],
        working=[f"The precisions at the hits are {listed(map(number, precisions))}, over {relevant} relevant."],
    )


def swap_value(level: int, query: Query) -> Problem:
    rank, weights = query.shown.index(2) + 1, discounts(PAGE)
    given = {G_A: query.shown[0], G_B: 2, D_I: 1, D_J: round(weights[rank - 1], 6)}
    one_item = Formula(
        "one-item",
        "A product with gain g_a drops from a rank with discount d_i to one with discount d_j. By how much does its "
        "own term of DCG fall?",
        G_A * (D_I - D_J),
        [G_A, D_I, D_J],
        [Slip("swap-sign", G_A * (D_J - D_I), "That is after minus before.")],
        hints=["Write its term before and after."],
        working=["It keeps its gain, and takes the new rank's discount."],
    )
    rise = define("rise", -LOSS)
    gain = Number(
        "swap-gain",
        f"On this page, the products at ranks 1 and {rank} change places. By how much does "
        f"{'NDCG' if level == 3 else 'DCG'} rise?",
        rise / query.ideal_dcg if level == 3 else rise,
        hints=[
            "One product gains and the other loses. The ideal page does not change.",
            "Work out those two terms before and after.",
        ],
    )
    drops = {f"Ranks {top + 1} and {top + 2}": weights[top] - weights[top + 1] for top in range(PAGE - 1)}
    top, *_, bottom = drops.values()
    moved = metrics.dcg(swapped(query.shown, 1, rank)) - metrics.dcg(query.shown)
    hides = Reveal(
        "A swap is worth the gap in gain times the gap in discount. The same mistake costs "
        f"{number(top / bottom, 2)} times as much at the top of this page as at the bottom. LambdaRank weights each "
        "pair's gradient by the change in NDCG for this reason.",
        [figures(drops)],
        {
            "the formula gives the change": abs(moved - evaluate(rise, given)) < 1e-5,
            "the top counts more": top > bottom,
        },
    )
    statement = [
        "A ranker learns from pairs of products, so you want to know what one pair's order is worth.",
        *query.page,
    ]
    return asking("ndcg-swap", given, statement, [one_item if level == 1 else SWAP, gain], hides, swapped_rank=rank)
