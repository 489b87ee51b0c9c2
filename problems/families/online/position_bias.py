import math

from problems.common.rankers import ranker
from problems.kit.blocks import table
from problems.kit.draws import Draw, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, define, inputs
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

TOP_VIEWS, TOP_CLICKS, LOW_VIEWS, LOW_CLICKS = inputs("views_top clicks_top views_low clicks_low")
CTR_A, CTR_B = inputs("CTR_A CTR_B", UNIT)
TOP_CTR, LOW_CTR = define("CTR_top", TOP_CLICKS / TOP_VIEWS), define("CTR_low", LOW_CLICKS / LOW_VIEWS)
PROPENSITY = define(
    "θ",
    LOW_CTR / TOP_CTR,
    Slip(
        "propensity-from-counts",
        LOW_CLICKS / TOP_CLICKS,
        "That compares clicks, but the impressions differ. Compare rates.",
    ),
    Slip("propensity-is-weight", TOP_CTR / LOW_CTR, "That uses the inverse of the propensity, which is its weight."),
    Slip("propensity-is-ctr", LOW_CTR, "That uses the click rate, which also depends on the appeal of what is shown."),
)


@family(level=1, kinds="number choice")
def position_bias(draw: Draw) -> Problem:
    """Click rates in two slots, and the propensity"""
    story, slot = ranker(draw), draw.pick("slot", (3, 4, 5, 6))
    looks, appeal = draw.pick("looks", (0.2, 0.25, 0.4, 0.6)), draw.pick("appeal", (0.1, 0.2, 0.3, 0.4))
    top_views, low_views = draw.pick("top views", (4000, 5000, 8000)), draw.pick("low views", (1000, 2000))
    worse, better = sorted(draw.sample("pair", steps(0.08, 0.4, 0.04), 2))
    b_wins = draw.steady.flip("B is better")
    appeal_a, appeal_b = (worse, better) if b_wins else (better, worse)
    given = {
        TOP_VIEWS: top_views,
        TOP_CLICKS: round(top_views * appeal),
        LOW_VIEWS: low_views,
        LOW_CLICKS: round(low_views * appeal * looks),
        CTR_A: appeal_a,
        CTR_B: round(appeal_b * looks, 6),
    }
    why_a = f"Everyone looks at slot 1, so {percent(appeal_a)} of those who look click it."
    why_b = f"Divide its CTR by the propensity: {percent(appeal_b)} of those who look click it."
    return Problem(
        given,
        statement=[
            f"{story.opening}. In a swap test, its top pick is moved to slot {slot} on pages chosen at random. Assume "
            f"that people click when they look at a slot and like what is in it, that looking depends on the slot "
            "alone, and that everyone looks at slot 1.",
            table(
                ["Top pick shown in", "Impressions", "Clicks"],
                ["Slot 1", top_views, given[TOP_CLICKS]],
                [f"Slot {slot}", low_views, given[LOW_CLICKS]],
            ),
        ],
        parts=[
            Number(
                "ctr",
                f"What is the top pick's click-through rate (CTR) in slot {slot}?",
                LOW_CTR,
                hints=["It is clicks per impression."],
            ),
            Number(
                "propensity",
                f"What is the propensity of slot {slot}: the chance that a person looks at it?",
                PROPENSITY,
                hints=[f"The {story.items} are equally good in both rows. Only the looking differs."],
            ),
            Choice(
                "better",
                f"In the everyday log, {story.item} A is always in slot 1, with a CTR of {percent(given[CTR_A])}. B is "
                f"always in slot {slot}, with {percent(given[CTR_B])}. Which is liked more by those who look at it?",
                [
                    Option("A: its lead is more than its slot explains", not b_wins, why_a, "raw-ctr-is-quality"),
                    Option("B: its slot more than explains the gap", b_wins, why_b, "lower-slot-is-always-underrated"),
                ],
                hints=["Work out the CTR that B would have in slot 1."],
            ),
        ],
        hides=Reveal(
            f"A click log measures the old ranker as well as the {story.items}. Slot {slot} hides "
            f"{percent(1 - looks)} of the clicks that B would earn at the top. A model trained on raw CTR tends to "
            "keep on top whatever was put there, and an evaluation on the same log agrees with it.",
            [
                score_table(
                    {
                        "A": {"Logged CTR": appeal_a, "CTR in slot 1": appeal_a},
                        "B": {"Logged CTR": given[CTR_B], "CTR in slot 1": appeal_b},
                    }
                )
            ],
            {
                "the log favours A": given[CTR_B] < 0.9 * appeal_a,
                "the slot hides that share": math.isclose(evaluate(PROPENSITY, given), looks),
            },
        ),
    )
