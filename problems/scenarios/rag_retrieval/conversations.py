"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.faithful_or_correct import faithful_or_correct
from problems.follow_ups.lead_beyond_noise import lead_beyond_noise
from problems.follow_ups.paired_disagreements import paired_disagreements
from problems.follow_ups.release_gate import release_gate
from problems.follow_ups.rubric_criteria import rubric_criteria
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        rubric_criteria: "Asks how the answers are graded",
        faithful_or_correct: "Asks what kinds of error occur",
    },
    pitch={
        release_gate: "Counts both the answers that got better and those that got worse",
        lead_beyond_noise: "Says clearly whether chance could explain the gain",
        paired_disagreements: "Says clearly whether chance could explain the gain",
    },
    own_words=["support chatbot", "help chatbot"],
)
