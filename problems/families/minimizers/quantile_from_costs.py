from dataclasses import dataclass
from itertools import accumulate, pairwise

from problems import metrics
from problems.common.constants import ABSOLUTE, Loss, median_slip
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw
from problems.kit.expressions import Slip, Symbol, define, inputs, maximum, total
from problems.kit.family import family
from problems.kit.figures import money, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

UNDER, OVER = inputs("C_under C_over")
TAU = define(
    "τ",
    UNDER / (UNDER + OVER),
    Slip("quantile-costs-swapped", OVER / (UNDER + OVER), "That swaps the costs. A dearer shortfall raises the level."),
    Slip("quantile-is-odds", UNDER / OVER, "That is the ratio of the costs, which gives the odds, not the share."),
)
COSTS = ((3, 1), (4, 1), (9, 1), (7, 3), (8, 2), (6, 2), (5, 1), (1, 3), (1, 4), (2, 6), (3, 7))
OCCASIONS = 20


@dataclass(frozen=True)
class Plan:
    """`costs` has a place for the cost of one unit too few and of one too many."""

    decision: str
    costs: str
    level: str
    outcome: str
    occasion: str
    smallest: int
    step: int


PLANS = (
    Plan(
        "A bakery decides how many cakes to bake each morning.",
        "Each cake too few loses {} of profit, and each one left over wastes {}.",
        *("number of cakes", "demand", "day", 20, 10),
    ),
    Plan(
        "A courier promises a delivery time in minutes.",
        "It reckons that each minute late costs {}, and each minute early {} in lost sales.",
        *("promised time", "delivery time", "trip", 20, 5),
    ),
    Plan(
        "A platform team reserves servers for each night's jobs.",
        "Each server too few costs {} extra to rent on demand, and each idle one wastes {}.",
        *("number of servers", "servers needed", "night", 40, 20),
    ),
    Plan(
        "A canteen decides how many lunches to cook.",
        "Each lunch too few loses {} of profit, and each one left over wastes {}.",
        *("number of lunches", "demand", "day", 100, 25),
    ),
)


@family(level=2, kinds="number explain")
def quantile_from_costs(draw: Draw) -> Problem:
    """From the costs of too few and too many to a quantile"""
    plan, (under, over) = draw.steady.pick("plan", PLANS), draw.steady.pick("costs", COSTS)
    levels = [plan.smallest + plan.step * position for position in range(6)]
    cuts = [0, *sorted(draw.sample("cuts", range(1, OCCASIONS), len(levels) - 1)), OCCASIONS]
    counts = [high - low for low, high in pairwise(cuts)]
    y = [level for level, count in zip(levels, counts, strict=True) for _ in range(count)]
    loss = Loss("pinball", under / (under + over))
    best, median = loss.best(y), ABSOLUTE.best(y)
    # The bill is pinball loss, scaled by the sum of the two costs.
    bills = {level: (under + over) * loss.mean(y, level) for level in map(float, levels)}
    chosen = define("level", best)
    mix = dict(zip(levels, counts, strict=True))
    late = sum(value > median for value in y) / OCCASIONS
    return Problem(
        {UNDER: under, OVER: over},
        statement=[
            f"{plan.decision} {plan.costs.format(money(under), money(over))} Treat these {OCCASIONS} "
            f"{plan.occasion}s as the true distribution.",
            table([plan.outcome, *levels], [f"{plan.occasion}s", *counts]),
        ],
        parts=[
            Number(
                "tau",
                f"Whatever the distribution, these costs make its τ-quantile the best {plan.level}. What is τ, "
                "between 0 and 1?",
                TAU,
                hints=["One more unit saves the first cost with chance 1 − τ, and adds the second with chance τ."],
                working=[
                    f"If the level is already enough on a share τ of {plan.occasion}s, one more unit saves "
                    "C_under·(1 − τ) and costs C_over·τ. Raising it stops paying where the two are equal."
                ],
            ),
            Number(
                "level",
                f"What {plan.level} has the lowest expected cost?",
                chosen,
                [
                    Slip(
                        "quantile-costs-swapped",
                        metrics.pinball_minimizer(y, 1 - loss.tau).low,
                        "That is the best level with the two costs swapped.",
                    ),
                    median_slip(y),
                ],
                hints=["Add up the shares from the left until they pass τ."],
                working=[
                    f"Take the first level at which the running share passes τ = {number(loss.tau, 3)}.",
                    table([plan.outcome, *levels], ["running share", *(n / OCCASIONS for n in accumulate(counts))]),
                ],
            ),
            _cost_part(plan, mix, chosen),
            Explain(
                "explain",
                "The team plans to use the forecast with the best MAE as the decision itself. What do you tell them?",
                "MAE charges both directions alike, so it aims at the median, which is the right decision when a "
                "unit too few costs the same as a unit too many. Here the bill is a multiple of pinball loss, with "
                "τ = C_under/(C_under + C_over). Train and compare models on that, and expect a worse MAE.",
                [
                    "MAE aims at the median and assumes equal costs",
                    "Unequal costs per unit make the bill a pinball loss",
                    "τ is the cost of too few over the sum of both costs",
                ],
            ),
        ],
        hides=Reveal(
            f"The most accurate forecast need not be the best decision. The median, {number(median)}, has the lowest "
            f"MAE and falls short on {percent(late)} of {plan.occasion}s, but these costs call for falling short "
            f"{'less' if best > median else 'more'} often. It costs {money(bills[median])} per {plan.occasion}, "
            f"against {money(bills[best])} at {number(best)}.",
            [Plot(plan.level, "expected cost in dollars", [series("cost", bills, bills.values())], "level")],
            {
                "the median is clearly dearer": bills[median] > 1.05 * bills[best],
                "no level is cheaper": min(bills.values()) == bills[best],
            },
        ),
        data={"levels": levels, "counts": counts},
    )


def _cost_part(plan: Plan, mix: dict[int, int], level: Symbol) -> Number:
    needed = sum(value * count for value, count in mix.items())
    short = define("shortfalls", total(*(count * maximum(value - level, 0) for value, count in mix.items())))
    spare = define("surpluses", short + OCCASIONS * level - needed)
    bill = UNDER * short + OVER * spare
    return Number(
        "cost",
        f"What is the expected cost per {plan.occasion} at that level, in dollars?",
        bill / OCCASIONS,
        [
            Slip("loss-is-sum", bill, f"That is the cost of all {OCCASIONS}, not of one."),
            Slip("cost-swapped", (OVER * short + UNDER * spare) / OCCASIONS, "That swaps the two costs."),
        ],
        unit="dollars",
        hints=["Total the shortfalls and the surpluses separately, then price each."],
        working=[
            f"The {OCCASIONS} {plan.occasion}s need {number(needed)} in all. Each surplus or shortfall is a gap "
            "between the level and the need, so one total gives the other."
        ],
    )
