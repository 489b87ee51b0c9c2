from problems.follow_ups.backtest_horizon import DAILY_STEP, backtest_horizon, horizon_in, walk_errors, walk_table
from problems.follow_ups.leaky_feature import leaky_feature
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import counted, number
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

STORIES = (
    "A grocery chain has a model of daily sales.",
    "A power company has a model of daily electricity demand.",
    "A hospital has a model of daily admissions.",
    "A call center has a model of daily call volume.",
    "A bike-sharing service has a model of daily rentals.",
    "A warehouse has a model of daily orders.",
)


@family(level=2, kinds="explain")
def talk_time_series(draw: Draw) -> Problem:
    """How do you validate a time-series model?"""
    opening, ahead = draw.pick("story", STORIES), counted(horizon_in(draw), "day")
    shuffled, *forecasts = walk_errors().values()
    return Problem(
        {},
        statement=[
            f"{opening} There are three years of data, and the model forecasts {ahead} ahead. A colleague suggests "
            "shuffled five-fold cross-validation."
        ],
        parts=[
            Explain(
                "answer",
                "How would you validate this time-series model?",
                "I would backtest in time order, because shuffled folds let the model learn from the future. I train "
                f"up to a date, forecast {ahead} ahead as production does, then move the date forward and repeat. "
                "This is called rolling-origin validation. Every feature and preprocessing step may use only what "
                "was known on that date, allowing for late data. I would cover several seasons, and compare the "
                "error with a naive forecast, such as the last known value for the same weekday.",
                [
                    "Train on the past and test on the future, at the horizon that production uses.",
                    "Roll the forecast date forward, to cover several periods.",
                    "Features and preprocessing may use only what was known at the time.",
                    "Compare with a naive or seasonal naive forecast.",
                ],
                follow_ups(draw, {backtest_horizon: 0, leaky_feature: 2}),
                hints=["Ask what is known on the day when each forecast is made."],
            )
        ],
        hides=Reveal(
            "Shuffled folds measure how well a model fills gaps, which is easier than forecasting. Take a random "
            f"walk whose daily steps have a standard deviation of {DAILY_STEP}. Averaging the two neighboring days "
            f"gives an RMSE of {number(shuffled, 2)}, which no forecast from the past alone can match. The older the "
            "last known value is, the larger the error.",
            [walk_table()],
            {"filling a gap beats every forecast": shuffled < min(forecasts)},
        ),
    )
