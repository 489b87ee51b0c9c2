import math

from problems.follow_ups.benchmark_contamination import benchmark_contamination
from problems.follow_ups.comparing_perplexity import comparing_perplexity
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

TEXTS = (
    "completing emails",
    "completing code",
    "a phone keyboard",
    "drafting legal documents",
    "transcribing medical dictation",
    "suggesting search queries",
    "captioning lectures",
    "drafting financial reports",
    "suggesting chat replies",
    "correcting scanned documents",
)


@family(level=2, kinds="explain")
def talk_compare_perplexity(draw: Draw) -> Problem:
    """What is perplexity, and when can you compare it?"""
    text, per_piece = draw.shared.pick("text", TEXTS), draw.pick("perplexity per piece", (8, 16))
    models = {"One token per word": (per_piece**2, 1), "Two tokens per word": (per_piece, 2)}
    scores = {
        name: {"perplexity per token": perplexity, "bits per word": tokens * math.log2(perplexity)}
        for name, (perplexity, tokens) in models.items()
    }
    return Problem(
        {},
        statement=[f"You are choosing a language model for {text}. Each candidate comes with a reported perplexity."],
        parts=[
            Explain(
                "answer",
                "What is perplexity, and when can you compare it between models?",
                "Perplexity is the exponential of the average negative log-likelihood per token, and lower is "
                "better. A perplexity of 20 is like choosing among 20 equally likely tokens at each step. I compare "
                "it directly only on the same held-out text, with the same tokenizer and context length. Across "
                "tokenizers, I convert to a shared unit, such as bits per byte. It measures how well a model "
                "predicts text, not whether its answers are true or helpful, so I also test the task itself.",
                [
                    "Perplexity is the exponential of the average negative log-likelihood per token, and lower is "
                    "better.",
                    "A comparison needs the same text, and the same tokenizer or a shared unit.",
                    "The text must be held out, because a model predicts memorized text too well.",
                    "Low perplexity does not show that answers are true or helpful.",
                ],
                follow_ups(draw, {comparing_perplexity: 1, benchmark_contamination: 2}),
                hints=["Say what is averaged, over which unit, and on which text."],
            )
        ],
        hides=blind_spot(
            "Perplexity per token can differ between equally good models. One model has a perplexity of "
            f"{per_piece**2} on whole words. Another splits each word into two tokens and has a perplexity of "
            f"{per_piece}. Both give the text the same probability, as the bits per word show.",
            scores,
            same="bits per word",
            moves="perplexity per token",
        ),
    )
