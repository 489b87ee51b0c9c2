from problems import metrics
from problems.common.constants import SQUARED
from problems.kit.draws import Draw
from problems.kit.figures import exact
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.delivery_times.closing import audit, flat_tire
from problems.scenarios.delivery_times.conversations import CONVERSATIONS
from problems.scenarios.delivery_times.facts import MONTH_RMSE, ORDERS, SPREAD, Shift
from problems.scenarios.delivery_times.opening import complaints, one_shift, promise
from problems.scenarios.delivery_times.rubrics import RUBRICS


def delivery_times(draw: Draw, level: int) -> Script:
    """Delivery times"""
    estimates = draw.sample("estimates", range(20, 50, 5), ORDERS)
    sizes = [
        *draw.picks("late", range(1, 6), 2),
        *draw.picks("early", range(-5, 0), 2),
        draw.pick("worst", range(8, 13)),
    ]
    errors = draw.shuffled("order", sizes)
    shift = Shift([said + error for said, error in zip(estimates, errors, strict=True)], estimates)
    month = draw({MONTH_RMSE: (5, 6, 7), SPREAD: (12, 14, 15, 16, 20)})
    briefing = (
        "A food delivery app shows each customer an estimated delivery time, from a model trained on squared error. "
        f"Last month the model's RMSE was {exact(month[MONTH_RMSE])} minutes. Complaints about late orders keep "
        "increasing."
    )
    tau = draw.steady.pick("tau", (0.75, 0.8))
    problems = {
        "Customer complaints": complaints(month),
        "One driver's shift": one_shift(level, shift),
        "A promised time": promise(draw, level, tau),
        "An outlier": flat_tire(draw, shift),
        "Checking the promise": audit(draw, tau),
    }
    stages = staged(level, problems, _exercise(shift), RUBRICS)
    mae = StandIn("MAE", "the MAE of the first five orders", (3, 7, 8))
    rmse = StandIn("RMSE", "the RMSE of the first five orders", (4, 9, 10))
    return Script([briefing], stages, CONVERSATIONS, {shift.mae: mae, shift.rmse: rmse})


def _exercise(shift: Shift) -> Exercise:
    mean = SQUARED.best(shift.actual)
    by_hand = 1 - shift.scores["RMSE"] ** 2 / SQUARED.mean(shift.actual, mean)
    lead_in = "The team still wants R² for every neighborhood, including one where every delivery takes the same time."
    return Exercise(
        "r2",
        "r2-from-rows",
        lead_in,
        "R² on the shift's first five orders",
        metrics.r2(shift.actual, shift.estimates),
        by_hand,
    )
