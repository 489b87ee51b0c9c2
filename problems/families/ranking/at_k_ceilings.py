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

NAMES = "XYZ"
DRAW_LABELS = "ABC"  # Part of each id, so they stay when the names change.


def _scores(metric: Symbol, hits: list[int], relevant: list[int], k: int) -> list[float]:
    return [float(score) for score in evaluate_each(metric, {HITS: hits, RELEVANT: relevant, CUTOFF: k})]


def _room_in_words(room: float, largest: float) -> str:
    if room == 0:
        return "So it cannot increase at all."
    if room == largest:
        return f"That increase, {number(room)}, is the largest of the three."
    return f"That increase, {number(room)}, is less than the largest of the three, {number(largest)}."


@family(level=2, kinds="number choice")
def at_k_ceilings(draw: Draw) -> Problem:
    """Best possible precision@k and recall@k"""
    story, k = ranker(draw), draw.steady.pick("k", (5, 10))
    metric, other = draw.steady.shuffled("metric", (PRECISION_AT_K, RECALL_AT_K))
    names = {each: each.name.replace("@k", f"@{k}") for each in (PRECISION_AT_K, RECALL_AT_K)}
    name = names[metric]
    few, many = (2, 4) if k == 5 else (2, 4, 5, 8), (2 * k, 4 * k, 5 * k)
    relevant = draw.shuffled(
        "queries", [draw.pick("few", few), draw.pick("many", many), draw.pick("third", (*few, k, *many))]
    )
    most = [min(k, count) for count in relevant]
    hits = [draw.pick(f"hits {query}", range(1, limit + 1)) for query, limit in zip(DRAW_LABELS, most, strict=True)]
    scores, ceilings = _scores(metric, hits, relevant, k), _scores(metric, most, relevant, k)
    room = [ceiling - score for ceiling, score in zip(ceilings, scores, strict=True)]
    require(sorted(room)[-1] > sorted(room)[-2] + 0.04, "two queries have as much room")
    roomiest, lowest = room.index(max(room)), scores.index(min(scores))
    require(
        scores[roomiest] > scores[lowest] or draw.steady.pick("lowest may win", range(3)) == 0,
        "the lowest score has most room",
    )
    pooled = evaluate(metric, {HITS: sum(hits), RELEVANT: sum(relevant), CUTOFF: len(NAMES) * k})
    pooled_slip = Slip(
        "at-k-pooled",
        pooled,
        f"You pooled the counts across {story.queries}. Compute {name} for each {story.query} first, then average.",
    )
    other_slip = Slip(
        "at-k-other-metric",
        fmean(_scores(other, hits, relevant, k)),
        f"You computed mean {names[other]} instead of mean {name}. Precision@{k} divides by {k}, and recall@{k} by the "
        f"total number of relevant {story.items}.",
    )
    shortfall = "fewer" if metric == PRECISION_AT_K else "more"
    best = {label: _scores(each, most, relevant, k) for each, label in names.items()}
    return Problem(
        {},
        statement=[
            f"{story.opening} for three {story.queries} and shows the top {k} for each. Precision@{k} divides the "
            f"number of relevant {story.items} in the top {k} by {k}. Recall@{k} divides it by the total number of "
            f"relevant {story.items}.",
            table(
                [capitalized(story.query), *NAMES],
                [f"Total relevant {story.items}", *relevant],
                [f"Relevant in the top {k}", *hits],
            ),
        ],
        parts=[
            Number(
                "mean",
                f"What is {name}, averaged over the three {story.queries}?",
                total(*scores) / len(NAMES),
                [other_slip, pooled_slip] if metric == RECALL_AT_K else [other_slip],
                hints=[f"Compute {name} for each {story.query}, then take the unweighted mean."],
                working=[table(["", *NAMES], [name, *scores]), f"Average the three values of {name}."],
            ),
            Number(
                "ceiling",
                f"What would the mean {name} be for a perfect ranker?",
                total(*ceilings) / len(NAMES),
                [
                    Slip(
                        "at-k-ceiling-one",
                        1,
                        f"You assumed that a perfect ranker always has a {name} of 1. It cannot reach 1 for a "
                        f"{story.query} with {shortfall} than {k} relevant {story.items}.",
                    )
                ],
                hints=[
                    f"For each {story.query}, find the largest number of relevant {story.items} that the top {k} could "
                    "hold."
                ],
                working=[
                    table(["", *NAMES], [f"Maximum relevant in the top {k}", *most], [f"Best {name}", *ceilings]),
                    "Average the three best values.",
                ],
            ),
            Choice(
                "room",
                f"For which {story.query} could a better ranker increase {name} the most?",
                [
                    Option(
                        f"{capitalized(story.query)} {query}",
                        place == roomiest,
                        f"For {story.query} {query}, {name} is {number(scores[place])}, and would be "
                        f"{number(ceilings[place])} with a perfect ranker. {_room_in_words(room[place], max(room))}",
                        "lowest-score-has-most-room" if place == lowest else None,
                    )
                    for place, query in enumerate(NAMES)
                ],
                ordered=True,
                hints=[f"Compare each score with the best possible score for that {story.query}, not with 1."],
            ),
        ],
        hides=Reveal(
            f"Even a perfect ranker cannot reach a mean of 1 on either metric here. Precision@{k} stays below 1 when "
            f"fewer than {k} {story.items} are relevant, and recall@{k} stays below 1 when more than {k} are. So a "
            f"different set of {story.queries} can change both metrics with no change to the ranker. Report the best "
            "possible score too, or use a normalized metric such as NDCG.",
            [table(["Perfect ranker", *NAMES, "Mean"], *([label, *row, fmean(row)] for label, row in best.items()))],
            {f"the best mean {label} is below 1": fmean(row) < 1 for label, row in best.items()},
        ),
        data={"k": k, "relevant": relevant, "hits": hits, "metric": metric.name},
    )
