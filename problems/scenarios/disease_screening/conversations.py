"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.easier_test_set import easier_test_set
from problems.follow_ups.precision_follows_prevalence import precision_follows_prevalence
from problems.follow_ups.precision_from_fpr import precision_from_fpr
from problems.follow_ups.trading_errors import trading_errors
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        easier_test_set: "Asks whether the trial's patients are representative",
        trading_errors: "Asks about the harm from false positives and false negatives",
    },
    pitch={
        precision_from_fpr: "Says that most people with this result do not have cancer",
        precision_follows_prevalence: "Says that most people with this result do not have cancer",
    },
    own_words=["patient", "screening"],
)
