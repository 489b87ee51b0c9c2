"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.easier_test_set import easier_test_set
from problems.follow_ups.roc_operating_point import roc_operating_point
from problems.follow_ups.threshold_trade_off import threshold_trade_off
from problems.follow_ups.trading_errors import trading_errors
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        easier_test_set: "Asks how the model compares with the current system",
        threshold_trade_off: "Asks for false positives and false negatives separately",
    },
    pitch={
        trading_errors: "Compares the models in dollars",
        roc_operating_point: "Proposes comparing the models at each one's best threshold",
    },
    own_words=["fraud", "payment"],
)
