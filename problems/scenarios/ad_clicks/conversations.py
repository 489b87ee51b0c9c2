"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.calibrated_is_not_useful import calibrated_is_not_useful
from problems.follow_ups.calibration_by_use import calibration_by_use
from problems.follow_ups.reading_reliability import reading_reliability
from problems.follow_ups.what_recalibration_fixes import what_recalibration_fixes
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        reading_reliability: "Asks whether the predictions are calibrated",
        calibrated_is_not_useful: "Asks whether the predictions are calibrated",
    },
    pitch={
        calibration_by_use: "Explains that AUC measures ranking, while pricing needs calibrated probabilities",
        what_recalibration_fixes: "Proposes recalibrating the model and monitoring its calibration",
    },
)
