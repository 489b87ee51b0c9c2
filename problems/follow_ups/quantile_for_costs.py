"""When errors in the two directions have different costs per unit, the best forecast is a quantile."""

from problems.follow_ups._regression import Shop, constant_score, shop
from problems.kit.blocks import Block, table
from problems.kit.conversations import ask, thread
from problems.kit.draws import Draw
from problems.kit.figures import money, number, percent
from problems.kit.parts import FollowUp, Option
from problems.metrics import pinball

DEMAND = range(1, 101)


@thread
def quantile_for_costs(draw: Draw) -> FollowUp:
    story, ratio = shop(draw), draw.pick("cost ratio", (3, 4, 9))
    cases = ((ratio, 1), (1, ratio), (ratio, ratio))
    under, over = draw.steady.pick("costs", cases)
    tau, high = under / (under + over), 100 * ratio // (ratio + 1)
    why = (
        "The best quantile is the cost of a unit too few, divided by the sum of both costs: "
        f"{under}/({under} + {over}) = {number(tau)}."
    )
    swapped = "quantile-costs-swapped" if under != over else None
    question = ask(
        f"Say that at one location of {story.seller}, each unit of unmet demand costs {money(under)} and each unsold "
        f"unit costs {money(over)}. Demand is right-skewed, and the location stocks what we forecast. Which "
        "forecast gives the lowest expected cost?",
        [
            Option(f"The {high}th percentile of demand", tau > 0.5, why, swapped if tau < 0.5 else None),
            Option(f"The {100 - high}th percentile of demand", tau < 0.5, why, swapped if tau > 0.5 else None),
            Option("The median of demand", tau == 0.5, why, "minimizer-is-median"),
            Option("The mean of demand", False, f"The mean minimizes squared error. {why}", "minimizer-is-mean"),
        ],
        hint="One more unit pays off while the chance of selling it, times the cost of unmet demand, exceeds the "
        "chance of not selling it, times the cost of an unsold unit.",
    )
    level = draw.pick("level", (0.8, 0.9))
    exceeded = round((1 - level) * draw.steady.pick("exceeded", (0.2, 1, 3)), 2)
    simple_costs = draw.steady.pick("simple costs", ((5, 1), (1, 5), (5, 5)))
    return FollowUp(
        question,
        _expected_costs(under, over, [100 - high, 50, high]),
        deeper=_coverage(story, level, exceeded),
        easier=_direction(*simple_costs),
        facts={"costs": [under, over], "tau": level, "exceeded": exceeded, "simple_costs": simple_costs},
    )


def _expected_costs(under: int, over: int, forecasts: list[int]) -> list[Block]:
    tau = under / (under + over)
    rows = ([each, money((under + over) * constant_score(pinball, DEMAND, each, tau=tau))] for each in forecasts)
    return [
        "For example, if each demand from 1 to 100 is equally likely, a forecast is also its own percentile:",
        table(["Forecast", "Expected cost"], *rows),
    ]


def _coverage(story: Shop, tau: float, exceeded: float) -> FollowUp:
    expected = round(1 - tau, 2)
    why = (
        f"With τ = {number(tau)}, demand should exceed the forecast on {percent(expected)} of days. It does on "
        f"{percent(exceeded)}."
    )
    question = ask(
        f"Now say {story.forecasts}, using quantile loss with τ = {number(tau)}. Over thousands of held-out "
        f"forecasts, demand exceeds the forecast {percent(exceeded)} of the time, and ties are rare. What do you "
        "conclude about the forecasts overall?",
        [
            Option("They are too low for this τ", exceeded > expected, why),
            Option("They are about right for this τ", exceeded == expected, why),
            Option("They are too high for this τ", exceeded < expected, why),
        ],
        hint="What fraction of the actual values should be above the τ-quantile?",
    )
    shares = {"Expected": expected, "Observed": exceeded}
    rows = ([name, percent(1 - share), percent(share)] for name, share in shares.items())
    return FollowUp(question, [table(["", "Demand below the forecast", "Demand above it"], *rows)])


def _direction(under: int, over: int) -> FollowUp:
    why = (
        f"At the median, one more unit is as likely to sell as not. It saves {money(under)} if it sells, and costs "
        f"{money(over)} if it does not."
    )
    question = ask(
        f"Take a simpler case. Each unit too few costs {money(under)}, and each unit too many costs {money(over)}. "
        "Demand varies widely. Where is the best forecast?",
        [
            Option("Above the median of demand", under > over, why),
            Option("At the median of demand", under == over, why),
            Option("Below the median of demand", under < over, why),
        ],
        hint="Move the forecast so that the more expensive error, if there is one, happens less often.",
    )
    return FollowUp(question, _expected_costs(under, over, [20, 50, 80]))
