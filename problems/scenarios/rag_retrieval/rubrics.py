"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Discusses which language model to use, without separating retrieval from generation.",
        "Also proposes giving the model the relevant passage directly, to measure its accuracy with perfect retrieval.",
        "If an LLM judge grades the answers, how do you validate the judge?",
        "Have people grade a random sample without seeing the judge's grades. Count separately the wrong answers that "
        "the judge accepts and the correct ones that it rejects. Compare its agreement with the agreement between two "
        "people, and check for bias toward long answers or its own writing style.",
    ),
    "compute": Rubric(
        "Cannot compute a retrieval metric from the ranks.",
        "Also chooses k to match the number of passages that the language model reads.",
        "What changes if an answer needs two passages?",
        "Count a question as a success only when both passages are retrieved. Recall gives half credit for one "
        "passage, and reciprocal rank looks only at the first, so both overstate retrieval quality.",
    ),
    "derive": Rubric(
        "Cannot combine retrieval and generation into an overall accuracy.",
        "Also questions whether a stays constant, since the questions that retrieval now fails on may be harder.",
        "Is it good news when an answer is correct without the relevant passage?",
        "Only partly. Another passage may contain the answer, which means that the relevance labels are incomplete. Or "
        "the model memorized or guessed it, and will keep giving that answer after the help center changes.",
    ),
    "adapt": Rubric(
        "Assumes that higher recall always means better answers.",
        "Also considers latency and token cost, and notes that a reranker can choose only among the retrieved "
        "passages.",
        "What would you try for the questions whose relevant passage is not in the top five?",
        "Read those questions first. Then try hybrid keyword and embedding search, query rewriting, or a different way "
        "of chunking the documents. A reranker helps with these questions only if you retrieve more candidates for it.",
    ),
    "explain": Rubric(
        "Treats any increase in accuracy as a real improvement.",
        "Also asks how many prompts were tried on this test set.",
        "Suppose that the gain is real. What would you check in the answers that the new prompt broke?",
        "Read them, and look for a shared topic or a serious kind of error. Accuracy counts every question equally, "
        "but a few wrong answers about refunds or account security can outweigh many small fixes. Also run both "
        "prompts again, because some answers change from run to run.",
    ),
}
