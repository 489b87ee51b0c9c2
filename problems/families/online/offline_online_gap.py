from collections.abc import Sequence
from itertools import pairwise

from problems.common.rankers import RANKERS
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Expr, Slip
from problems.kit.family import family
from problems.kit.figures import number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

STAGES = ("As reported", "On the live mix", "With unbiased labels", "As served")
CAUSES = (
    ("The mix: the test set is unlike live traffic", "Reweighting to the live mix", "gap-blamed-on-mix"),
    ("The labels: the offline ones flatter the new model", "Using the unbiased labels", "gap-blamed-on-labels"),
    ("The serving: users do not get the lists tested", "Scoring the lists as served", "gap-blamed-on-serving"),
)
SEARCHES = [story for story in RANKERS if story.query in ("query", "question", "search")]


def _blend(frequent_share: float, changes: Sequence[int]) -> Expr:
    frequent, rare = changes
    return Constant(frequent_share) * frequent + Constant(round(1 - frequent_share, 2)) * rare


@family(level=3, kinds="number choice explain")
def offline_online_gap(draw: Draw) -> Problem:
    """NDCG rose offline, but clicks fell online"""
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
            f"{story.opening}. A new model raised NDCG offline, yet clicks fell in an A/B test. The table gives new "
            "minus old NDCG, in points (hundredths), measured three ways. Unbiased labels come from randomised "
            "traffic, and served lists are those that production returned.",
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
                "The offline report used the test set and logged clicks. What change in mean NDCG did it show?",
                blends[0],
                [Slip("gap-uses-live-mix", blends[1], "That weights by live traffic. The report used the test set.")],
                unit="points",
                hints=["Weight each column by its share."],
            ),
            Number(
                "live",
                "What is the best estimate of the change that users really got?",
                blends[-1],
                [
                    Slip(
                        "gap-uses-test-mix",
                        _blend(tested, served),
                        "That weights by the test set. Users arrive in the live mix.",
                    )
                ],
                unit="points",
                hints=["Which row scores what users saw, on labels that you can trust?"],
            ),
            Choice(
                "cause",
                "Correct the mix, then the labels, then the serving. Which step explains most of the gap?",
                [
                    Option(
                        text,
                        place == cause,
                        f"{step} takes the change from {number(levels[place])} to {number(levels[place + 1])}.",
                        slip,
                    )
                    for place, (text, step, slip) in enumerate(CAUSES)
                ],
                ordered=True,
                hints=["Change one thing at a time, and see which moves the mean most."],
            ),
            Explain(
                "explain",
                "If offline gains can vanish online, why keep the offline test at all, and how would you make it "
                "more trustworthy?",
                "It is fast, cheap and harms no user, so it screens out bad models before they take traffic. It "
                "cannot settle a launch, because it scores a proxy on yesterday's data. Sample it like live traffic, "
                "take labels from randomised or propensity-weighted logs, and check that serving gives the same "
                "lists. Then track how often its verdicts agree with past experiments.",
                [
                    "Offline tests are a cheap, safe filter",
                    "The online experiment decides the launch",
                    "Match the live mix, correct the labels and check the serving",
                    "Check the offline metric against past experiments",
                ],
            ),
        ],
        hides=Reveal(
            f"One offline number rested on three assumptions: the right {story.queries}, fair labels and faithful "
            f"serving. Testing each in turn takes the change from {number(levels[0])} to {number(levels[-1])}. The two "
            "headline figures alone could not have said which had failed. Gate offline, and decide online.",
            [table(["", "Change in NDCG, points"], *zip(STAGES, levels, strict=True))],
            {"the report showed a gain": levels[0] >= 1, "users got a loss": levels[-1] <= -0.5},
        ),
        data={"tested": tested, "live": live, "offline": offline, "unbiased": unbiased, "served": served},
    )
