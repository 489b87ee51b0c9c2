"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.margin_of_error import margin_of_error
from problems.follow_ups.metric_from_use import metric_from_use
from problems.follow_ups.micro_or_macro import micro_or_macro
from problems.follow_ups.slices_and_totals import slices_and_totals
from problems.follow_ups.trading_errors import trading_errors
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        micro_or_macro: "Asks for metrics on each class",
        slices_and_totals: "Asks for metrics on each class",
        metric_from_use: "Asks what action follows each prediction",
    },
    pitch={
        trading_errors: "Says that the cost of a missed threat is a policy decision",
        margin_of_error: "Warns that the sample contains few threats",
    },
    own_words=["comment", "moderation", "spam"],
)
