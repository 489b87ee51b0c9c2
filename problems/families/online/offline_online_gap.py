from collections.abc import Sequence
from itertools import pairwise

from problems.common.rankers import RANKERS, Ranker
from problems.follow_ups.clicks_depend_on_position import clicks_depend_on_position
from problems.follow_ups.offline_predicts_online import offline_predicts_online
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Expr, Slip
from problems.kit.family import family
from problems.kit.figures import number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of

STAGES = ("As reported", "Weighted by live traffic", "With unbiased labels too", "With served lists too")
CAUSES = (
    ("Traffic distribution: the test set differs from live traffic", "Weighting by live traffic", "gap-blamed-on-mix"),
    ("Label bias: the logged clicks favor the new model", "Using unbiased labels", "gap-blamed-on-labels"),
    (
        "Serving skew: production returns different lists than offline",
        "Scoring the served lists",
        "gap-blamed-on-serving",
    ),
)
SEARCHES = [story for story in RANKERS if story.query in ("query", "question", "search")]


def _blend(frequent_share: float, changes: Sequence[int]) -> Expr:
    frequent, rare = changes
    return Constant(frequent_share) * frequent + Constant(round(1 - frequent_share, 2)) * rare


def _causes(blends: Sequence[Expr], levels: Sequence[float], cause: int) -> list[Option]:
    """The first and last levels are earlier answers, so the drops are written in terms of them."""
    drops = [before - after for before, after in pairwise([blends[0], *map(Constant, levels[1:-1]), blends[-1]])]

    def option(place: int, text: str, step: str, slip: str) -> Option:
        verdict = "That is the largest drop of the three steps."
        if place != cause:
            verdict = (
                f"That is not the main cause of the gap. {CAUSES[cause][1]} explains more: a drop of "
                f"{number(levels[cause] - levels[cause + 1])} points."
            )
        change = f"takes the NDCG change from {number(levels[place])} to {number(levels[place + 1])} points"
        if levels[place] == levels[place + 1]:
            change = f"leaves the NDCG change at {number(levels[place])} points"
        largest = [drops[place] > drop for other, drop in enumerate(drops) if other != place]
        return Option(text, place == cause, f"{step} {change}. {verdict}", slip, right_if=largest)

    return [option(place, *words) for place, words in enumerate(CAUSES)]


def _rests_on_assumptions(levels: Sequence[float]) -> Reveal:
    return Reveal(
        "An offline gain depends on three assumptions: a test set that matches live traffic, unbiased labels, and "
        f"production serving the same results. Correcting for all three takes the NDCG change from {number(levels[0])} "
        f"to {number(levels[-1])} points. Comparing the offline report with the A/B test does not show which "
        "assumption failed. Use offline metrics to screen models, and an online experiment to decide on a launch.",
        [table(["", "NDCG change (points)"], *zip(STAGES, levels, strict=True))],
        {"the report showed a gain": levels[0] >= 1, "users got a loss": levels[-1] <= -0.5},
    )


def _mean_hides_segments(story: Ranker, live: float, served: Sequence[int]) -> Reveal:
    frequent, rare = served
    overall = round(evaluate(_blend(live, served)), 10)
    return Reveal(
        f"An overall metric hides differences between segments. In production, NDCG changes by {number(overall)} "
        f"points overall: by {number(frequent)} on frequent {story.queries} and by {number(rare)} on rare ones. "
        f"Frequent {story.queries} are {percent(live)} of live traffic, so they dominate the mean. Report results by "
        "segment, and look for the cause where the loss is largest.",
        [
            table(
                ["", "Share of live traffic", "NDCG change (points)"],
                [f"Frequent {story.queries}", percent(live), frequent],
                [f"Rare {story.queries}", percent(1 - live), rare],
                ["Overall", percent(1), overall],
            )
        ],
        {"frequent queries lose": frequent < 0, "rare ones do clearly better": rare >= frequent + 2},
    )


@family(level=3, kinds="number choice explain")
def offline_online_gap(draw: Draw) -> Problem:
    """Diagnose a gap between offline and online results"""
    story, cause = draw.steady.pick("ranker", SEARCHES), draw.steady.pick("cause", range(len(CAUSES)))
    tested, live = draw.pick("tested", (0.3, 0.4, 0.5)), draw.pick("live", (0.7, 0.8, 0.9))
    offline = [draw.pick("frequent", range(-4, 0) if cause == 0 else range(1, 5)), draw.pick("rare", range(3, 10))]

    def worn(label: str, changes: list[int], is_cause: bool) -> list[int]:
        drops = draw.picks(label, range(4, 9) if is_cause else (-1, 0, 1, 1, 2), 2)
        return [change - drop for change, drop in zip(changes, drops, strict=True)]

    unbiased = worn("labels", offline, cause == 1)
    served = worn("serving", unbiased, cause == 2)
    blends = [_blend(tested, offline), *(_blend(live, changes) for changes in (offline, unbiased, served))]
    levels = [round(evaluate(blend), 10) for blend in blends]
    drops = [round(before - after, 10) for before, after in pairwise(levels)]
    require(
        all(drops[cause] > 2 * abs(drop) for place, drop in enumerate(drops) if place != cause), "no cause stands out"
    )
    return Problem(
        {},
        statement=[
            f"{story.opening}. A new model raised NDCG offline, but clicks fell in an A/B test. The last three rows "
            "show the change in NDCG (new minus old) in points, where a point is 0.01. Unbiased labels come from "
            "randomized traffic. Served lists are what production actually returned.",
            table(
                ["", f"Frequent {story.queries}", f"Rare {story.queries}"],
                ["Share of the test set", percent(tested), percent(1 - tested)],
                ["Share of live traffic", percent(live), percent(1 - live)],
                ["Offline lists, logged clicks", *offline],
                ["Offline lists, unbiased labels", *unbiased],
                ["Served lists, unbiased labels", *served],
            ),
        ],
        parts=[
            Number(
                "reported",
                "The offline report used the test set and logged clicks. What change in mean NDCG did it show, in "
                "points?",
                blends[0],
                [
                    Slip(
                        "gap-uses-live-mix",
                        blends[1],
                        f"You weighted frequent and rare {story.queries} by their shares of live traffic. The offline "
                        "report used their shares of the test set.",
                    )
                ],
                unit="points",
                hints=[
                    "Take the row for offline lists with logged clicks, and weight each column by its share of the "
                    "test set."
                ],
                working=["Weight the row for offline lists with logged clicks by the shares of the test set."],
            ),
            Number(
                "live",
                "What is the best estimate of the change in mean NDCG that users actually experienced, in points?",
                blends[-1],
                [
                    Slip(
                        "gap-uses-test-mix",
                        _blend(tested, served),
                        f"You weighted frequent and rare {story.queries} by their shares of the test set. The effect "
                        "on users depends on their shares of live traffic.",
                    )
                ],
                unit="points",
                hints=[
                    "Choose the row that measures the lists that users saw, without label bias. Then use the shares "
                    "that describe real users."
                ],
                working=["Weight the row for served lists with unbiased labels by the shares of live traffic."],
            ),
            Choice(
                "cause",
                "Correct the offline result for traffic distribution, then label bias, then serving skew. Which step "
                "explains most of the gap between the offline and live results?",
                _causes(blends, levels, cause),
                ordered=True,
                hints=["Apply one correction at a time, and compute the mean NDCG change after each."],
            ),
            Explain(
                "explain",
                "If offline gains can disappear online, why keep offline evaluation at all? How would you make it more "
                "reliable?",
                "Offline evaluation is fast, cheap and safe for users, so it filters out bad models before they get "
                "traffic. It should not decide a launch, because it measures a proxy metric on past data. To improve "
                "it, I would sample the test set to match live traffic, take labels from randomized or "
                "propensity-weighted logs, and check that production returns the same lists. Then I would track how "
                "often offline results agree with A/B tests.",
                [
                    "Offline evaluation is a cheap, safe filter",
                    "The online experiment decides the launch",
                    "Match live traffic, correct label bias and check for serving skew",
                    "Validate the offline metric against past A/B tests",
                ],
                follow_ups(draw.for_wording, {offline_predicts_online: 3, clicks_depend_on_position: 2}),
            ),
        ],
        hides=one_of(draw, _rests_on_assumptions(levels), _mean_hides_segments(story, live, served)),
        data={"tested": tested, "live": live, "offline": offline, "unbiased": unbiased, "served": served},
    )
