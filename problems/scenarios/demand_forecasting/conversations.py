"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.backtest_horizon import backtest_horizon
from problems.follow_ups.mape_favors_low import mape_favors_low
from problems.follow_ups.quantile_for_costs import quantile_for_costs
from problems.follow_ups.trading_errors import trading_errors
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        trading_errors: "Asks what underforecasting and overforecasting each cost",
        backtest_horizon: "Asks for a backtest over many days",
    },
    pitch={
        quantile_for_costs: "Says that even the best plan has some waste",
        mape_favors_low: "Proposes judging forecasts by their cost, not by their percentage error",
    },
    own_words=["bakery", "cake"],
)
