import math

from problems.common.rankers import ranker
from problems.follow_ups.unshown_items import unshown_items
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Constant, Slip, define, inputs
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

UNSEEN, NEEDED, PAGES, DAYS = inputs("unseen needed pages days")
USUAL, RANDOM, PER_PAGE, BUDGET = inputs("CTR_usual CTR_random per_page budget", UNIT)
# The same inputs, as the worked solution writes them.
N, M, V, T = define("N", UNSEEN), define("m", NEEDED), define("V", PAGES), define("T", DAYS)
C, B = define("c", PER_PAGE), define("B", BUDGET)
SHARE = define(
    "ε",
    N * M / (V * T),
    Slip(
        "explore-in-one-day",
        UNSEEN * NEEDED / PAGES,
        "You assumed that all the exploration impressions are collected in one day. Spread them over the whole period.",
    ),
    Slip(
        "explore-one-item",
        NEEDED / (PAGES * DAYS),
        "You counted the impressions needed for only one item. Multiply by the number of items that were never shown.",
    ),
)
LOSS = define(
    "L",
    SHARE * (USUAL - RANDOM) / C,
    Slip(
        "explore-earns-nothing",
        SHARE * USUAL / PER_PAGE,
        "You assumed that the exploration slot gets no clicks. A random item still gets some, so use the difference "
        "between the two click-through rates.",
    ),
    Slip(
        "explore-loss-per-page",
        SHARE * (USUAL - RANDOM),
        "You used the clicks lost per page view. To get the share of all clicks lost, divide by the total clicks per "
        "page view.",
    ),
)


@family(level=2, kinds="number explain")
def feedback_loop(draw: Draw) -> Problem:
    """Break a feedback loop with exploration traffic"""
    story = ranker(draw)
    given = draw(
        {
            UNSEEN: (500, 1000, 2000, 4000),
            NEEDED: (100, 200, 400, 500),
            PAGES: (100_000, 200_000, 500_000),
            DAYS: (5, 10, 20),
            USUAL: (0.03, 0.04, 0.05, 0.06),
            RANDOM: (0.01, 0.02),
            PER_PAGE: (0.2, 0.25, 0.4, 0.5),
            BUDGET: (0.002, 0.005, 0.01),
        }
    )
    share, overspend = evaluate(SHARE, given), evaluate(LOSS / BUDGET, given)
    require(0.02 <= share <= 0.5, "the share is too small to matter, or too large to be plausible")
    require(1.2 < overspend < 6, "the budget does not bind, or is out of reach")
    chance = share / given[UNSEEN]
    weights = [evaluate(1 / Constant(propensity)) for propensity in (0, chance)]
    lost_clicks = evaluate(UNSEEN * NEEDED * (USUAL - RANDOM), given)
    return Problem(
        given,
        statement=[
            f"{story.opening} and retrains nightly on its own click logs. There are {exact(given[UNSEEN])} "
            f"{story.items} that it has never shown. To explore them, it will show a random one in the last slot on "
            f"some page views, until they average {exact(given[NEEDED])} impressions each.",
            table(
                ["Current traffic", ""],
                ["Page views per day", given[PAGES]],
                ["Clicks per page view, all slots", given[PER_PAGE]],
                ["Click-through rate (CTR) of the last slot", percent(given[USUAL])],
                [f"Expected CTR of that slot with a random {story.item}", percent(given[RANDOM])],
            ),
        ],
        parts=[
            Number(
                "share",
                f"The exploration must finish in {exact(given[DAYS])} days. What share ε of page views does it need?",
                SHARE,
                hints=["Divide the total impressions needed by the page views in that period."],
                working=[
                    f"There are N unseen {story.items}, and each needs m impressions. They are spread over T days, "
                    "with V page views per day."
                ],
            ),
            Number(
                "loss",
                "During this exploration, what share L of all clicks is lost? The other slots are not affected.",
                LOSS,
                hints=[
                    "Multiply the share of page views used for exploration by the drop in the last slot's CTR.",
                    "Then divide by the current clicks per page view.",
                ],
                working=[
                    f"A random {story.item} lowers the last slot's CTR from CTR_usual to CTR_random, on a share ε of "
                    "page views. Divide this average loss by c, the clicks per page view."
                ],
            ),
            Number(
                "days",
                f"The product team accepts losing at most {percent(given[BUDGET])} of each day's clicks. How many days "
                "does the exploration take at that limit? Do not round to a whole day.",
                T * LOSS / B,
                unit="days",
                hints=[
                    "The total number of lost clicks stays the same. Divide it by the clicks that you may lose per day."
                ],
                working=[
                    "The total number of lost clicks is fixed. Losing a share L of the clicks for T days costs the "
                    "same as losing the allowed share B for T·L/B days."
                ],
            ),
            Explain(
                "explain",
                "A colleague says that inverse propensity scoring (IPS) on the existing logs could evaluate these "
                f"{story.items} without any exploration. How do you respond?",
                "IPS works only for items that had some probability of being shown. That probability, the propensity, "
                "is 0 for these items. So there are no clicks to reweight, and the weight 1/0 is undefined. Any "
                "estimate would be a model's extrapolation from similar items. This is also a feedback loop: items "
                "that are never shown get no clicks, so the retrained model still does not show them. Random "
                "exploration with logged probabilities breaks the loop and gives each item a positive propensity.",
                [
                    "IPS needs a propensity above zero",
                    "It is a feedback loop: items that are not shown get no clicks, so they stay hidden",
                    "Random exploration with logged probabilities supplies the missing data",
                ],
                follow_ups(draw.for_wording, {unshown_items: 0}),
            ),
        ],
        hides=Reveal(
            f"No metric computed on the current logs can evaluate these {exact(given[UNSEEN])} {story.items}. The logs "
            f"look the same whether these {story.items} are the best or the worst in the collection. Their propensity "
            "(probability of being shown) is 0, so inverse propensity scoring (IPS) cannot weight them. Exploration "
            f"gives each one a known, positive propensity, at a total cost of about {number(lost_clicks)} clicks.",
            [
                table(
                    ["", "Probability of being shown", "IPS weight"],
                    ["Current logs", 0, weights[0]],
                    ["With exploration", chance, weights[1]],
                )
            ],
            {
                "today there is no weight": math.isnan(weights[0]),
                "the random slot gives one": math.isfinite(weights[1]),
            },
        ),
    )
