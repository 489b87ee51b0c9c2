"""The stages that adapt and explain."""

from itertools import accumulate, pairwise

from problems.common.constants import Loss, median_slip
from problems.kit.blocks import Block, Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values, define
from problems.kit.figures import counted, exact, money, number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_OVER, C_UNDER, QUANTILE_FROM_COSTS
from problems.scenarios._parts import asking, either
from problems.scenarios.demand_forecasting.opening import SALVAGE

DAYS = 20
NEW_OVER = define("new C_over", C_OVER - SALVAGE)
NEW_TAU = define(
    "new τ",
    C_UNDER / (C_UNDER + NEW_OVER),
    Slip("salvage-ignored", C_UNDER / (C_UNDER + C_OVER), "That leaves out what a leftover now brings back."),
)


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
    # The bill is pinball loss, scaled by the sum of the two costs.
    scale = evaluate(C_UNDER + C_OVER - SALVAGE, given)
    bills = {float(baked): scale * new.mean(days, baked) for baked in levels}
    ladder = [
        Number(
            "new-over",
            "What does a leftover cake cost now?",
            NEW_OVER,
            unit="dollars",
            hints=["Part of the waste comes back."],
        ),
        Number(
            "tau-rise",
            "What is the best τ now, minus the best τ before?",
            NEW_TAU - QUANTILE_FROM_COSTS,
            [Slip("level-for-change", NEW_TAU, "That is the new τ itself, not the difference.")],
            without=["salvage-ignored", "quantile-costs-swapped"],
            hints=[
                "Only one of the two costs has changed.",
                "Work out τ again, with the café's price taken off the waste.",
            ],
        ),
        Number(
            "bake",
            "How many lemon cakes should the bakery now bake?",
            define("c", after),
            [Slip("salvage-ignored", before, "That was best while leftovers were thrown away."), median_slip(days)],
            tolerance=EXACT,
            hints=[
                "Add up the shares of days from the left until they pass the new τ.",
                "For the new τ, take the café's price off the waste.",
            ],
            working=[
                f"Take the first level at which the running share passes {number(new.tau, 3)}.",
                table(["Demand", *levels], ["Running share", *(count / DAYS for count in accumulate(counts))]),
            ],
        ),
        Number(
            "top-price",
            f"Above what price from the café is it best to bake {levels[-1]} lemon cakes, the most ever wanted?",
            top_price,
            [Slip("quantile-is-full", C_OVER, "That makes leftovers free. The last cakes pay their way before that.")],
            unit="dollars",
            hints=[
                f"Look at one cake between {levels[-2]} and {levels[-1]}. On how many days is it sold?",
                "Find the price at which its profit on those days just covers its waste on the others.",
            ],
            working=[
                f"Each of the last ten cakes earns C_under on {counted(counts[-1], 'day')}, and wastes C_over less the "
                f"price on the other {DAYS - counts[-1]}. Set the two totals equal."
            ],
        ),
    ]
    hides = Reveal(
        f"Demand is the same and so is the model, yet the best plan moves from {exact(before)} to {exact(after)} "
        "cakes. A forecast of the whole distribution survives a change of costs. A single number does not.",
        [Plot("cakes baked", "expected cost ($)", [series("with the deal", bills, bills.values())])],
        {"no plan is cheaper": min(bills.values()) == bills[after]},
    )
    statement: list[Block] = [
        f"A café offers {money(given[SALVAGE])} for every leftover cake. Until now, one wasted {money(given[C_OVER])}. "
        f"A cake too few still loses {money(given[C_UNDER])}. Take these {DAYS} days as the true distribution of "
        "demand for lemon cake.",
        table(["Demand", *levels], ["Days", *counts]),
    ]
    return asking("quantile-from-costs", given, statement, ladder, hides, levels=levels, days=counts)


def two_forecasts(draw: Draw, given: Values) -> Problem:
    lean_wins, short = draw.steady.flip("lean wins"), draw.pick("short", range(100, 200, 20))
    spare, rescued = draw.pick("spare", range(60, 140, 20)), draw.pick("rescued", (40, 50, 60))
    ratio = given[C_UNDER] / given[C_OVER]
    extra = 5 * round(rescued * (1.4 * ratio if lean_wins else (1 + ratio) / 2) / 5)
    plans = {"A": (short, spare), "B": (short - rescued, spare + extra)}
    scores = {
        name: {"cakes off": few + many, "cost ($)": few * given[C_UNDER] + many * given[C_OVER]}
        for name, (few, many) in plans.items()
    }
    first, second = (row["cost ($)"] for row in scores.values())
    require((first < second) == lean_wins and first != second, "the other forecast is cheaper")
    because = f"Over the month, A's errors cost {money(first)} and B's {money(second)}."
    call = either(
        "Which forecast is cheaper to bake by?",
        "Forecast A",
        "Forecast B",
        first_wins=lean_wins,
        because=because,
        hint="Price the two kinds of error separately.",
    )
    pitch = Explain(
        "pitch",
        "The owner hates to see cakes in the bin. Give your advice in under a minute.",
        f"Use {'A' if lean_wins else 'B'}. {because} You can see a cake in the bin, but not the customer who left "
        f"with nothing, and that one costs {money(given[C_UNDER])} against {money(given[C_OVER])}. Some waste is the "
        "price of having enough. Let us judge forecasts in dollars from now on.",
        [
            "Leads with the choice, in dollars",
            "Makes the unseen cost of running out plain",
            "Says that the best plan has some waste",
        ],
    )
    hides = Reveal(
        f"A has the lower MAE. B throws away {number(extra / rescued, 3)} more cakes for each sale that it "
        f"saves, and that pays only below {number(ratio, 3)}, the ratio of the costs. MAE sets that ratio to 1.",
        [score_table(scores)],
        {"A has the lower MAE": scores["A"]["cakes off"] < scores["B"]["cakes off"]},
    )
    statement: list[Block] = [
        f"The café deal falls through, so a leftover wastes {money(given[C_OVER])} again, and a cake too few loses "
        f"{money(given[C_UNDER])}. Two forecasts were tested on the same month.",
        table(["", "Cakes too few", "Cakes left over"], *([f"Forecast {name}", *row] for name, row in plans.items())),
    ]
    return asking("quantile-from-costs", given, statement, [call, pitch], hides, plans=list(plans.values()))
