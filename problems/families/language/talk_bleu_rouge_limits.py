from problems import metrics
from problems.follow_ups.judge_validation import judge_validation
from problems.follow_ups.word_overlap import SENTENCES, word_overlap
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import capitalized
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import reversal

TASKS = (
    "summarizes news articles",
    "summarizes support calls",
    "translates product listings",
    "drafts replies to customers",
    "writes captions for photos",
    "summarizes meetings",
    "translates hotel reviews",
    "rewrites contracts in plain language",
    "summarizes doctors' notes",
    "writes headlines",
)


@family(level=1, kinds="explain")
def talk_bleu_rouge_limits(draw: Draw) -> Problem:
    """What is wrong with BLEU and ROUGE?"""
    task, sentence = draw.shared.pick("task", TASKS), draw.pick("sentence", SENTENCES)
    scores = {
        name: {
            "BLEU-1": metrics.bleu(sentence.reference, text, 1),
            "ROUGE-1 recall": metrics.rouge_n(sentence.reference, text).recall,
        }
        for name, text in {"Wrong output": sentence.wrong_close, "Correct output": sentence.right_reworded}.items()
    }
    reference, wrong, right = map(capitalized, (sentence.reference, sentence.wrong_close, sentence.right_reworded))
    return Problem(
        {},
        statement=[
            f"Your team's model {task}. It is scored with BLEU and ROUGE, against one reference text per example."
        ],
        parts=[
            Explain(
                "answer",
                "What is wrong with BLEU and ROUGE?",
                "They measure word overlap, not meaning. BLEU is based on n-gram precision, and ROUGE traditionally "
                "on recall. A correct paraphrase can score low, while changing one word can make the output false "
                "and barely move the score. This is worse in open-ended tasks, where one reference cannot cover all "
                "the good answers. They are cheap and repeatable, so I might keep them to spot regressions. For "
                "decisions, I would check the facts and use human ratings or a validated LLM judge.",
                [
                    "BLEU and ROUGE count shared words, so a correct paraphrase can score below a false statement.",
                    "One reference cannot cover the many good answers to an open-ended task.",
                    "BLEU and ROUGE are cheap and repeatable, which makes them useful for spotting regressions.",
                    "Decisions need fact checks, human ratings or a judge that is validated against them.",
                ],
                follow_ups(draw, {word_overlap: 0, judge_validation: 3}),
                hints=["Think of a good output that would score low, and a bad one that would score high."],
            )
        ],
        hides=reversal(
            f"Word overlap can rank a false statement above a true one. Against the reference “{reference}”, the "
            f"wrong output “{wrong}” beats the correct output “{right}” on both metrics.",
            scores,
            first={"BLEU-1": "higher", "ROUGE-1 recall": "higher"},
        ),
    )
