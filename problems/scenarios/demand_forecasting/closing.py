"""The stages that adapt and explain."""

from itertools import accumulate, pairwise

from problems.common.constants import Loss, median_slip
from problems.common.quantiles import first_exceeding
from problems.kit.blocks import Block, Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, Values, define
from problems.kit.figures import counted, exact, money, number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_OVER, C_UNDER, QUANTILE_FROM_COSTS
from problems.scenarios._carried import unless
from problems.scenarios._parts import asking, either
from problems.scenarios.demand_forecasting.opening import SALVAGE, SWAPPED_TAU

DAYS = 20
NEW_OVER = define("new C_over", C_OVER - SALVAGE)
NEW_TAU = define(
    "new τ",
    C_UNDER / (C_UNDER + NEW_OVER),
    Slip(
        "salvage-ignored",
        C_UNDER / (C_UNDER + C_OVER),
        "You used the old cost of a leftover. Subtract its salvage value, the price that it now sells for.",
    ),
)
RISE = NEW_TAU - QUANTILE_FROM_COSTS


def _own_new_tau(usual: Expr) -> Expr:
    """Someone who swapped the two costs for the original τ swaps them for the new τ too."""
    return unless(usual, QUANTILE_FROM_COSTS, was=SWAPPED_TAU, then=1 - NEW_TAU)


def leftovers(draw: Draw, costs: Values) -> Problem:
    given = {**costs, **draw({SALVAGE: (2, 3)})}
    lowest = draw.pick("lowest demand", (50, 60, 70, 80))
    levels = list(range(lowest, lowest + 60, 10))
    cuts = [0, *sorted(draw.sample("quiet days", range(1, 13), 2) + draw.sample("busy days", range(13, DAYS), 3)), DAYS]
    counts = [high - low for low, high in pairwise(cuts)]
    days = [wanted for wanted, count in zip(levels, counts, strict=True) for _ in range(count)]
    old, new = (Loss("pinball", evaluate(tau, given)) for tau in (QUANTILE_FROM_COSTS, NEW_TAU))
    before, after = old.best(days), new.best(days)
    require(before < after, "the plan does not change")
    top_price = C_OVER - C_UNDER * counts[-1] / (DAYS - counts[-1])
    require(evaluate(top_price, given) > 1, "the most is worth baking at almost any price")
    # The cost is pinball loss, scaled by the sum of the two costs.
    scale = evaluate(C_UNDER + C_OVER - SALVAGE, given)
    expected_costs = {float(baked): scale * new.mean(days, baked) for baked in levels}
    ladder = [
        Number(
            "new-over",
            "What is the net cost of a leftover cake now?",
            NEW_OVER,
            unit="dollars",
            hints=["Subtract the price that the café pays from the original cost of a leftover."],
            working=["Subtract the salvage value s, which is the café's price."],
        ),
        Number(
            "tau-rise",
            "The best amount to bake is the τ-quantile of demand. What is the new τ minus the original τ?",
            RISE,
            [
                Slip(
                    "level-for-change",
                    NEW_TAU,
                    "You gave the new value of τ. The change is the new τ minus the original τ.",
                )
            ],
            without=["salvage-ignored", "quantile-costs-swapped"],
            hints=[
                "C_under is unchanged, and C_over is lower.",
                "Compute τ again with the café's price subtracted from C_over, then subtract the original τ.",
            ],
            working=["The café's price s lowers the cost of a leftover, which raises τ."],
            builds_on=_own_new_tau(NEW_TAU) - QUANTILE_FROM_COSTS,
        ),
        Number(
            "bake",
            "How many lemon cakes should the bakery now bake to minimize expected cost?",
            define("c", after),
            [
                Slip(
                    "salvage-ignored",
                    before,
                    "You gave the amount that was best when leftovers were thrown away. A salvage value lowers the "
                    "cost of a leftover, which raises the best quantile.",
                ),
                median_slip(days),
            ],
            tolerance=EXACT,
            hints=[
                "Find the smallest demand at which the cumulative share of days exceeds the new τ.",
                "To get the new τ, subtract the café's price from C_over.",
            ],
            working=[
                "Take the smallest demand at which the cumulative share of days exceeds the new τ, "
                f"{number(new.tau, 3)}.",
                table(["Demand", *levels], ["Cumulative share", *(count / DAYS for count in accumulate(counts))]),
            ],
            builds_on=first_exceeding(_own_new_tau(QUANTILE_FROM_COSTS + RISE), days),
        ),
        Number(
            "top-price",
            f"Above what price from the café is it best to bake {levels[-1]} lemon cakes, enough for the highest "
            "demand?",
            top_price,
            [
                Slip(
                    "quantile-is-full",
                    C_OVER,
                    "You found the price at which leftovers cost nothing. Baking for the highest demand becomes best "
                    "at a lower price, because the extra cakes are sometimes sold.",
                )
            ],
            unit="dollars",
            hints=[
                f"Consider one extra cake beyond {levels[-2]}. Count the days on which it is sold and the days on "
                "which it is left over.",
                "Find the price at which its profit on the days that it is sold equals its net cost on the other days.",
            ],
            working=[
                f"Each of the last ten cakes earns C_under on {counted(counts[-1], 'day')}, and costs C_over minus the "
                f"café's price on the other {DAYS - counts[-1]}. Set the two totals equal, and solve for the price."
            ],
        ),
    ]
    hides = Reveal(
        "The best amount to bake depends on the costs as well as on demand. Demand has not changed, but the best "
        f"amount rises from {exact(before)} to {exact(after)} cakes. A point forecast is tuned to one ratio of costs. "
        "If you forecast the whole distribution, you can choose a new quantile whenever the costs change.",
        [
            Plot(
                "cakes baked",
                "expected cost ($)",
                [series("with the café's offer", expected_costs, expected_costs.values())],
            )
        ],
        {"no plan is cheaper": min(expected_costs.values()) == expected_costs[after]},
    )
    statement: list[Block] = [
        f"A café offers to buy all leftover cakes for {money(given[SALVAGE])} each. Until now, a leftover cost C_over "
        f"= {money(given[C_OVER])}. Each cake of unmet demand still costs C_under = {money(given[C_UNDER])}. Treat "
        f"these {DAYS} days as the true distribution of demand for lemon cake.",
        table(["Demand", *levels], ["Days", *counts]),
    ]
    return asking("quantile-from-costs", given, statement, ladder, hides, levels=levels, days=counts)


def two_forecasts(draw: Draw, given: Values) -> Problem:
    lean_wins, short = draw.steady.flip("lean wins"), draw.pick("short", range(100, 200, 20))
    spare, recovered = draw.pick("spare", range(60, 140, 20)), draw.pick("rescued", (40, 50, 60))
    ratio = given[C_UNDER] / given[C_OVER]
    extra = 5 * round(recovered * (1.4 * ratio if lean_wins else (1 + ratio) / 2) / 5)
    plans = {"A": (short, spare), "B": (short - recovered, spare + extra)}
    scores = {
        name: {"total absolute error": few + many, "cost ($)": few * given[C_UNDER] + many * given[C_OVER]}
        for name, (few, many) in plans.items()
    }
    first, second = (row["cost ($)"] for row in scores.values())
    require((first < second) == lean_wins and first != second, "the other forecast is cheaper")
    winner = "A" if lean_wins else "B"
    because = (
        f"Forecast {winner} costs less. Over the month, Forecast A's errors cost {money(first)} and Forecast B's "
        f"errors cost {money(second)}."
    )
    call = either(
        "If the bakery bakes the forecast amounts, which forecast has the lower total cost?",
        "Forecast A",
        "Forecast B",
        first_wins=lean_wins,
        because=because,
        hint="For each forecast, multiply the unmet demand and the leftovers by their costs, then add.",
    )
    pitch = Explain(
        "pitch",
        "The owner hates throwing cakes away. Give your recommendation in under a minute.",
        f"Use Forecast {winner}. Over the month, its errors cost {money(min(first, second))}, compared with "
        f"{money(max(first, second))} for the other forecast. Leftovers are easy to see and lost sales are not, but "
        f"both cost money. Forecast B avoids {recovered} lost sales, worth {money(recovered * given[C_UNDER])}, and "
        f"adds {extra} leftovers, which cost {money(extra * given[C_OVER])}. Even the best plan has some waste, "
        "because that is how we avoid running out. From now on, we should compare forecasts in dollars, since "
        "percentage errors can favor a forecast that is too low.",
        [
            "Starts with the recommendation, and supports it in dollars",
            "Explains the hidden cost of lost sales",
            "Says that even the best plan has some waste",
            "Proposes judging forecasts by their cost, not by their percentage error",
        ],
    )
    hides = Reveal(
        "The lower MAE does not always mean the lower cost, because MAE treats both kinds of error as equally costly. "
        f"Forecast A has the lower MAE. Forecast B has {number(extra / recovered, 3)} more leftovers for each lost "
        f"sale that it avoids. That is worthwhile only below the cost ratio C_under/C_over = {number(ratio, 3)}, so "
        f"Forecast {winner} costs less here.",
        [score_table({f"Forecast {name}": row for name, row in scores.items()})],
        {"A has the lower MAE": scores["A"]["total absolute error"] < scores["B"]["total absolute error"]},
    )
    statement: list[Block] = [
        f"The café withdraws its offer, so each leftover costs {money(given[C_OVER])} again, and each cake of unmet "
        f"demand costs {money(given[C_UNDER])}. Two forecasts were tested on the same month. The table shows their "
        "totals, in cakes.",
        table(["", "Unmet demand", "Leftovers"], *([f"Forecast {name}", *row] for name, row in plans.items())),
    ]
    return asking("quantile-from-costs", given, statement, [call, pitch], hides, plans=list(plans.values()))
