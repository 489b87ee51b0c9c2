"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.faithful_or_correct import faithful_or_correct
from problems.follow_ups.lead_beyond_noise import lead_beyond_noise
from problems.follow_ups.rubric_criteria import rubric_criteria
from problems.follow_ups.selection_optimism import selection_optimism
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        rubric_criteria: "Asks how the answers are graded",
        faithful_or_correct: "Asks what kinds of error occur",
    },
    pitch={
        lead_beyond_noise: "Says clearly whether chance could explain the gain",
        selection_optimism: "Asks whether the prompt was tuned on the test questions",
    },
    own_words=["support chatbot", "help chatbot"],
)
