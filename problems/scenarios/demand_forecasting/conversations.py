"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.backtest_horizon import backtest_horizon
from problems.follow_ups.quantile_for_costs import quantile_for_costs
from problems.follow_ups.rmse_against_baseline import rmse_against_baseline
from problems.follow_ups.trading_errors import trading_errors
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        rmse_against_baseline: "Asks about the sales volume of each product",
        backtest_horizon: "Asks for a backtest over many days",
    },
    pitch={
        trading_errors: "Starts with the recommendation, and supports it in dollars",
        quantile_for_costs: "Says that even the best plan has some waste",
    },
    own_words=["bakery", "cake"],
)
