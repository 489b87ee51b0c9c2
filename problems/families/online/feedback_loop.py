import math

from problems.common.rankers import ranker
from problems.kit.blocks import table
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
SHARE = define(
    "share",
    UNSEEN * NEEDED / (PAGES * DAYS),
    Slip("explore-in-one-day", UNSEEN * NEEDED / PAGES, "That gathers every impression in one day."),
    Slip("explore-one-item", NEEDED / (PAGES * DAYS), "That is enough for only one of them."),
)
LOSS = define(
    "loss",
    SHARE * (USUAL - RANDOM) / PER_PAGE,
    Slip(
        "explore-earns-nothing",
        SHARE * USUAL / PER_PAGE,
        "That writes off the slot. Random picks still earn some clicks.",
    ),
    Slip(
        "explore-loss-per-page",
        SHARE * (USUAL - RANDOM),
        "That uses the clicks lost per page, not as a share of all clicks.",
    ),
)


@family(level=2, kinds="number explain")
def feedback_loop(draw: Draw) -> Problem:
    """Sizing a random slot for items that are never shown"""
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
    return Problem(
        given,
        statement=[
            f"{story.opening}, and retrains each night on its own clicks. It has never shown {exact(given[UNSEEN])} of "
            f"the {story.items}. So on a share of pages, the last slot will go to one of those, picked at random. Each "
            f"needs {exact(given[NEEDED])} impressions, on average.",
            table(
                ["Today", ""],
                ["Pages shown a day", given[PAGES]],
                ["Clicks per page, all slots", given[PER_PAGE]],
                ["Click rate of the last slot", percent(given[USUAL])],
                ["Its expected rate with a random pick", percent(given[RANDOM])],
            ),
        ],
        parts=[
            Number(
                "share",
                f"What share of pages needs a random pick, to finish in {exact(given[DAYS])} days?",
                SHARE,
                hints=["Compare the impressions needed in all with the pages shown in that time."],
            ),
            Number(
                "loss",
                "While that runs, what share of all clicks is lost? The other slots are unaffected.",
                LOSS,
                hints=[
                    "Find the clicks lost on the average page.",
                    "Then compare that with the clicks that a page earns today.",
                ],
            ),
            Number(
                "days",
                f"The product team will give up no more than {percent(given[BUDGET])} of each day's clicks. How many "
                "days does it take at that pace, without rounding to a whole day?",
                DAYS * LOSS / BUDGET,
                unit="days",
                hints=["The total of lost clicks is fixed. The budget only spreads it out."],
            ),
            Explain(
                "explain",
                f"A colleague says that inverse propensity weights on the existing log would rate these {story.items} "
                "at no cost. Answer them.",
                "Weights can only scale up clicks that had some chance of happening. These were shown with probability "
                "0, so there is no click to weight, and 1/0 is no weight. Any score for them would be a model's guess "
                "from similar items. The loop also sustains itself: never shown means never clicked, which means never "
                "shown. Random exposure with logged probabilities breaks it, and gives each a propensity above 0.",
                [
                    "Weighting needs a propensity above zero",
                    "No exposure gives no clicks, which gives no exposure",
                    "Random exposure, with its probabilities logged, supplies the missing data",
                ],
            ),
        ],
        hides=Reveal(
            f"Every metric on today's log is silent about these {exact(given[UNSEEN])} {story.items}: it reads the "
            "same whether they are the best in the collection or the worst. No weight exists for a propensity of "
            "zero. The random slot gives each a known chance, for about "
            f"{number(evaluate(UNSEEN * NEEDED * (USUAL - RANDOM), given))} lost clicks in all.",
            [
                table(
                    ["", "Chance that a page shows it", "IPS weight"],
                    ["Today", 0, weights[0]],
                    ["With the random slot", chance, weights[1]],
                )
            ],
            {
                "today there is no weight": math.isnan(weights[0]),
                "the random slot gives one": math.isfinite(weights[1]),
            },
        ),
    )
