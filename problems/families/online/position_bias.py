import math

from problems.common.rankers import ranker
from problems.kit.blocks import table
from problems.kit.draws import Draw, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Constant, Slip, Symbol, Values, define, inputs
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

TOP_VIEWS, TOP_CLICKS, LOW_VIEWS, LOW_CLICKS = inputs("views_top clicks_top views_low clicks_low")
CTR_A, CTR_B = inputs("CTR_A CTR_B", UNIT)


def _estimates(given: Values, slot: int) -> tuple[Symbol, Symbol]:
    """The CTR at the lower position, and that position's propensity."""
    top_ctr = define("CTR_1", Constant(given[TOP_CLICKS]) / given[TOP_VIEWS])
    low_ctr = define(f"CTR_{slot}", Constant(given[LOW_CLICKS]) / given[LOW_VIEWS])
    return low_ctr, define(
        "propensity",
        low_ctr / top_ctr,
        Slip(
            "propensity-from-counts",
            LOW_CLICKS / TOP_CLICKS,
            "You divided the click counts, but the two positions have different numbers of impressions. Compare their "
            "click-through rates.",
        ),
        Slip(
            "propensity-is-weight",
            top_ctr / low_ctr,
            "You gave the inverse of the propensity, which is the weight used to correct clicks. A propensity is a "
            "probability, so it is at most 1.",
        ),
        Slip(
            "propensity-is-ctr",
            low_ctr,
            "You used the click-through rate as the propensity. CTR also depends on how relevant the result is, so "
            "compare it with the CTR at position 1.",
        ),
    )


@family(level=1, kinds="number choice")
def position_bias(draw: Draw) -> Problem:
    """Estimate position bias from a swap experiment"""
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
    low_ctr, propensity = _estimates(given, slot)
    x, y = (f"{story.item} {letter}" for letter in "XY")
    cause = f"{capitalized(x)} has the higher raw CTR {'only' if b_wins else 'only partly'} because of its position."
    why = (
        f"{capitalized(y if b_wins else x)} is more likely to be clicked once examined. Dividing each CTR by its "
        f"position's propensity gives {percent(appeal_a)}/1 = {percent(appeal_a)} for {x}, and "
        f"{percent(given[CTR_B])}/{exact(looks)} = {percent(appeal_b)} for {y}. {cause}"
    )
    return Problem(
        given,
        statement=[
            f"{story.opening}. In a swap experiment, the top result is moved to position {slot} on randomly chosen "
            "pages. Assume that users click when they examine a position and find its result relevant. The "
            "probability of examining depends only on the position, and every user examines position 1.",
            table(
                ["Top result shown at", "Impressions", "Clicks"],
                ["Position 1", top_views, given[TOP_CLICKS]],
                [f"Position {slot}", low_views, given[LOW_CLICKS]],
            ),
        ],
        parts=[
            Number(
                "ctr",
                f"What is the top result's click-through rate (CTR) at position {slot}?",
                low_ctr,
                hints=["Divide the clicks by the impressions."],
            ),
            Number(
                "propensity",
                f"What is the propensity of position {slot}, that is, the probability that a user examines it?",
                propensity,
                hints=[
                    f"Randomization makes the {story.items} equally relevant in both rows, so the ratio of the CTRs "
                    "depends only on position."
                ],
                working=[
                    "Relevance is the same in both rows, and every user examines position 1. So the propensity is the "
                    "ratio of the two CTRs."
                ],
            ),
            Choice(
                "better",
                f"In the regular logs, {x} is always at position 1 and has a CTR of {percent(given[CTR_A])}. "
                f"{capitalized(y)} is always at position {slot} and has a CTR of {percent(given[CTR_B])}. Which is "
                "more likely to be clicked once a user examines it?",
                [
                    Option(
                        f"{capitalized(x)}: it stays ahead after correcting for position",
                        not b_wins,
                        why,
                        "raw-ctr-is-quality",
                        right_if=[CTR_B / propensity < CTR_A],
                    ),
                    Option(
                        f"{capitalized(y)}: it moves ahead after correcting for position",
                        b_wins,
                        why,
                        "lower-slot-is-always-underrated",
                        right_if=[CTR_B / propensity > CTR_A],
                    ),
                ],
                hints=[f"Use the propensity to estimate the CTR that {y} would have at position 1."],
            ),
        ],
        hides=Reveal(
            f"Raw CTR depends on position as well as relevance. This is called position bias. At position {slot}, {y} "
            f"gets {percent(1 - looks)} fewer clicks than it would at position 1. A model trained on raw clicks tends "
            "to favor whatever the old ranker put on top, and an evaluation on the same logs has the same bias. Divide "
            f"by the propensity before you compare {story.items}.",
            [
                score_table(
                    {
                        capitalized(x): {"Logged CTR": appeal_a, "CTR at position 1": appeal_a},
                        capitalized(y): {"Logged CTR": given[CTR_B], "CTR at position 1": appeal_b},
                    }
                )
            ],
            {
                "the log favors the item on top": given[CTR_B] < 0.9 * appeal_a,
                "the slot hides that share": math.isclose(evaluate(propensity, given), looks),
            },
        ),
    )
