"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.filtered_test_set import filtered_test_set
from problems.follow_ups.margin_of_error import margin_of_error
from problems.follow_ups.quantile_for_costs import quantile_for_costs
from problems.follow_ups.slices_and_totals import slices_and_totals
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        slices_and_totals: "Asks for the errors by segment",
        filtered_test_set: "Asks which orders are missing from the data",
    },
    pitch={
        margin_of_error: "Uses the sample size to say whether chance could explain the gap",
        quantile_for_costs: "Says that promising later times loses orders",
    },
    own_words=["deliver"],
)
