"""Reordering a list, in NDCG, MAP and MRR."""

from collections.abc import Callable
from functools import cache

import numpy as np

from problems import metrics
from problems.kit.blocks import Plot, Scale, series
from problems.lab.experiment import UNIT, Change, Control, Experiment, Figure, Panel, Reading, upright

# Chosen, not drawn: a result that moves down passes an irrelevant one, two of different grades, and a late one.
OTHERS = (0, 2, 1, 0, 0, 1, 0, 0, 0)
_RANKS = range(1, len(OTHERS) + 2)
RANK = Control("rank", "Result's rank", _RANKS, 1)
GRADE = Control("grade", "Result's grade", range(4), 3)
CUTOFF = Control("k", "Cutoff k", _RANKS, 10)
_ACROSS, _GRADES, _GAINS = Scale(0.5, 10.5, is_whole=True), Scale(0, 3, is_whole=True), Scale(0, 7, is_whole=True)


def ranked(rank: float, grade: float) -> list[float]:
    return [*OTHERS[: int(rank) - 1], grade, *OTHERS[int(rank) - 1 :]]


def set_up(_: np.random.Generator) -> Callable[..., Reading]:
    @cache
    def scores(rank: int, grade: int, k: int) -> dict[str, float]:
        grades = ranked(rank, grade)
        return {
            "NDCG": metrics.ndcg(grades, k, gain="exponential"),
            "MAP": metrics.mean_average_precision([grades], k),
            "MRR": metrics.mrr([grades], k),
        }

    def read(rank: int, grade: int, k: int) -> Reading:
        grades, now = ranked(rank, grade), scores(rank, grade, k)
        rest = [place for place in _RANKS if place != rank]
        results = [series("yours", [rank], [grade], "bars"), series("others", rest, OTHERS, "bars")]
        paths = [series(name, _RANKS, [scores(place, grade, k)[name] for place in _RANKS]) for name in now]
        dots = series("", [rank] * len(now), now.values(), "points")
        terms = metrics.dcg_terms(grades, k, gain="exponential")
        hits = [place for place in _RANKS[:k] if grades[place - 1]]
        precisions = series("", hits, [metrics.precision_at_k(grades, place) for place in hits], "bars")
        panels = [
            Panel(Plot("rank", "grade", [*results, upright("k", k + 0.5, _GRADES)]), _ACROSS, _GRADES),
            Panel(Plot("result's rank", "score", [*paths, dots]), _ACROSS, UNIT),
            Panel(Plot("rank", "DCG term", [series("", _RANKS[:k], terms, "bars")]), _ACROSS, _GAINS),
            Panel(Plot("rank", "precision if relevant", [precisions]), _ACROSS, UNIT),
        ]
        others = {
            "DCG": terms.sum(),
            "precision@k": metrics.precision_at_k(grades, k),
            "recall@k": metrics.recall_at_k(grades, k),
        }
        return Reading(panels, {name: Figure(value) for name, value in (now | others).items()})

    return read


def narrate(change: Change) -> str:
    return f"{change.went('NDCG')}, {change.went('MAP')} and {change.went('MRR')}. {_reason(change)}."


def _reason(change: Change) -> str:
    rank, grade, k = (int(change.settings[key]) for key in ("rank", "grade", "k"))
    if change.control == "k":
        return "The ideal DCG also stops at k, but MAP divides by all relevant results"
    if change.control == "grade":
        if grade and change.old and rank > k:
            return "Your result is below the cutoff, so its grade can affect only the ideal DCG"
        if grade and change.old:
            return "Only NDCG uses the grades; MAP and MRR treat relevance as binary"
        return (
            f"Your result {'now counts' if grade else 'no longer counts'} as relevant, which also changes the ideal "
            "ranking"
        )
    old, new = ranked(change.old, grade)[:k], ranked(rank, grade)[:k]
    if old == new:
        return "The grades in the top k did not change"
    if [each > 0 for each in old] == [each > 0 for each in new]:
        return "The same ranks hold relevant results, and only NDCG uses their grades"
    if metrics.reciprocal_rank(old) == metrics.reciprocal_rank(new):
        return "MRR ignores everything after the first relevant result"
    return "The rank of the first relevant result changed, and MRR depends only on that"


EXPERIMENT = Experiment(
    "ranking",
    "Ranking: NDCG, MAP and MRR",
    "MRR uses the first relevant result, MAP all of them, and NDCG the grades",
    "Move one result in one query's list. Grades above 0 are relevant, and MAP divides by their count. NDCG uses gain "
    "2^grade − 1 and a log₂ discount.",
    [RANK, GRADE, CUTOFF],
    set_up,
    narrate,
    [
        "Move the best result down one rank at a time. At which ranks does each metric change?",
        "Change the result's grade from 3 to 1. Which of the three metrics changes?",
        "Set k to 3, then move the result between ranks 4 and 10. Does any metric change?",
    ],
)
