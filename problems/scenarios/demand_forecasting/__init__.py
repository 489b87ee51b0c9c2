from collections.abc import Sequence

from problems import metrics
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Values
from problems.kit.figures import exact
from problems.metrics.formulas import C_OVER, C_UNDER, QUANTILE_FROM_COSTS
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.demand_forecasting.closing import leftovers, two_forecasts
from problems.scenarios.demand_forecasting.conversations import CONVERSATIONS
from problems.scenarios.demand_forecasting.opening import CAKES, one_more, percentages, worth_having
from problems.scenarios.demand_forecasting.rubrics import RUBRICS

_DEMAND = ((80, 100), (40, 50, 60), (20, 25), (2, 4, 5))
_ERRORS = ((-20, -16, -12), (-6, 6, 12), (-5, -4, 5), (4, 5, 6))


def demand_forecasting(draw: Draw, level: int) -> Script:
    """Demand forecasting"""
    demand = [draw.pick(name, options) for name, options in zip(CAKES, _DEMAND, strict=True)]
    errors = [draw.pick(f"{name} error", options) for name, options in zip(CAKES, _ERRORS, strict=True)]
    forecast = [wanted + error for wanted, error in zip(demand, errors, strict=True)]
    costs = draw({C_UNDER: (7, 8, 9, 10, 12), C_OVER: (4, 5, 6)})
    mae = metrics.mae(demand, forecast)
    briefing = (
        "A bakery forecasts the daily demand for each of its four kinds of cake, and bakes the forecast amounts. Cakes "
        "that are left at closing time are thrown away. Yesterday the forecast's mean absolute error (MAE) across the "
        f"four kinds was {exact(mae)} cakes."
    )
    problems = {
        "Beating a baseline": worth_having(draw, mae),
        "Percentage errors": percentages(level, demand, forecast),
        "How many to bake": one_more(level, costs),
        "Selling leftovers": leftovers(draw, costs),
        "Comparing two forecasts": two_forecasts(draw, costs),
    }
    stages = staged(level, problems, _exercise(demand, forecast, costs), RUBRICS)
    tau = StandIn("τ", "the best quantile level τ for the original costs", (0.4, 0.45))
    return Script([briefing], stages, CONVERSATIONS, {QUANTILE_FROM_COSTS: tau})


def _exercise(demand: Sequence[int], forecast: Sequence[int], given: Values) -> Exercise:
    tau = evaluate(QUANTILE_FROM_COSTS, given)
    gaps = [guess - wanted for wanted, guess in zip(demand, forecast, strict=True)]
    cost = sum(gap * given[C_OVER] if gap > 0 else -gap * given[C_UNDER] for gap in gaps)
    lead_in = (
        "From now on, you will compare forecasts with a loss that penalizes underforecasts and overforecasts "
        "differently."
    )
    by_hand = cost / len(CAKES) / (given[C_UNDER] + given[C_OVER])
    measure = "pinball loss, which equals the mean cost of the errors divided by C_under + C_over"
    return Exercise(
        "pinball", "derive-pinball-quantile", lead_in, measure, metrics.pinball(demand, forecast, tau), by_hand
    )
