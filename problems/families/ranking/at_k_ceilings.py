from statistics import fmean

from problems.common.rankers import ranker
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, Symbol, total
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import CUTOFF, HITS, PRECISION_AT_K, RECALL_AT_K, RELEVANT

NAMES = "ABC"


def _scores(metric: Symbol, hits: list[int], relevant: list[int], k: int) -> list[float]:
    return [float(score) for score in evaluate_each(metric, {HITS: hits, RELEVANT: relevant, CUTOFF: k})]


@family(level=2, kinds="number choice")
def at_k_ceilings(draw: Draw) -> Problem:
    """The best precision@k and recall@k on offer"""
    story, k = ranker(draw), draw.steady.pick("k", (5, 10))
    metric, other = draw.steady.shuffled("metric", (PRECISION_AT_K, RECALL_AT_K))
    name = metric.name.replace("@k", f"@{k}")
    few, many = (2, 4) if k == 5 else (2, 4, 5, 8), (2 * k, 4 * k, 5 * k)
    relevant = draw.shuffled(
        "queries", [draw.pick("few", few), draw.pick("many", many), draw.pick("third", (*few, k, *many))]
    )
    most = [min(k, count) for count in relevant]
    hits = [draw.pick(f"hits {query}", range(1, limit + 1)) for query, limit in zip(NAMES, most, strict=True)]
    scores, ceilings = _scores(metric, hits, relevant, k), _scores(metric, most, relevant, k)
    room = [ceiling - score for ceiling, score in zip(ceilings, scores, strict=True)]
    require(sorted(room)[-1] > sorted(room)[-2] + 0.04, "two queries have as much room")
    roomiest, lowest = room.index(max(room)), scores.index(min(scores))
    require(
        scores[roomiest] > scores[lowest] or draw.steady.pick("lowest may win", range(3)) == 0,
        "the lowest score has most room",
    )
    pooled = evaluate(metric, {HITS: sum(hits), RELEVANT: sum(relevant), CUTOFF: len(NAMES) * k})
    pooled_slip = Slip("at-k-pooled", pooled, f"That pools the counts. Score each {story.query} first, then average.")
    other_slip = Slip("at-k-other-metric", fmean(_scores(other, hits, relevant, k)), f"That is the mean {other.name}.")
    best = {each.name: _scores(each, most, relevant, k) for each in (PRECISION_AT_K, RECALL_AT_K)}
    return Problem(
        {},
        statement=[
            f"{story.opening} for three {story.queries} and shows the top {k} for each. Precision@{k} divides the hits "
            f"by {k}, and recall@{k} divides them by all the relevant {story.items}.",
            table(
                [capitalized(story.query), *NAMES],
                [f"Relevant {story.items} in all", *relevant],
                [f"Hits in the top {k}", *hits],
            ),
        ],
        parts=[
            Number(
                "mean",
                f"What is {name}, averaged over the three {story.queries}?",
                total(*scores) / len(NAMES),
                [other_slip, pooled_slip] if metric == RECALL_AT_K else [other_slip],
                hints=[f"Work it out for each {story.query}, then take the plain mean."],
                working=[table(["", *NAMES], [name, *scores])],
            ),
            Number(
                "ceiling",
                "What would that average be for a perfect ranker?",
                total(*ceilings) / len(NAMES),
                [
                    Slip(
                        "at-k-ceiling-one",
                        1,
                        f"Even a perfect ranker has only {k} slots, and only so much that is relevant to put in them.",
                    )
                ],
                hints=[f"How many hits could each top {k} hold at the very most?"],
                working=[table(["", *NAMES], ["Most hits possible", *most], [f"Best {name}", *ceilings])],
            ),
            Choice(
                "room",
                f"For which {story.query} could a better ranker add the most {name}?",
                [
                    Option(
                        f"{capitalized(story.query)} {query}",
                        place == roomiest,
                        f"It scores {number(scores[place])}, and its ceiling is {number(ceilings[place])}.",
                        "lowest-score-has-most-room" if place == lowest else None,
                    )
                    for place, query in enumerate(NAMES)
                ],
                ordered=True,
                hints=["Measure each score against its own ceiling, not against 1."],
            ),
        ],
        hides=Reveal(
            f"Neither average can reach 1 here. Precision is capped when fewer than {k} {story.items} are relevant, "
            f"and recall when more are. A change in the mix of {story.queries} can therefore move both, with the "
            "ranker untouched. Report the ceiling beside the score, or use a metric that divides by it.",
            [table(["A perfect ranker", *NAMES, "Mean"], *([label, *row, fmean(row)] for label, row in best.items()))],
            {f"the best mean {label} is below 1": fmean(row) < 1 for label, row in best.items()},
        ),
        data={"k": k, "relevant": relevant, "hits": hits, "metric": metric.name},
    )
