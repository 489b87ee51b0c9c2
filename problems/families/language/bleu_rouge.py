from statistics import fmean

from problems import metrics
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Expr, Slip, define, exp, sqrt
from problems.kit.family import family
from problems.kit.figures import capitalized
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import reversal

# Who acts, the verb, a synonym of it, and what is acted on.
PROMISES = (
    ("bank", "approve", "grant", "loan"),
    ("shop", "ship", "send", "order"),
    ("garage", "repair", "fix", "car"),
    ("airline", "refund", "repay", "fare"),
    ("landlord", "return", "repay", "deposit"),
    ("council", "review", "examine", "case"),
    ("clinic", "cancel", "drop", "booking"),
    ("courier", "collect", "fetch", "parcel"),
)
# Each is shorter than the reference, and has "the" once more than it does.
OUTPUTS = (
    "the {who} will {verb} the {what}",
    "the {who} will {synonym} the {what} on {day}",
    "on {day} the {who} will {verb} the {what}",
    "the {who} should {verb} the {what} {day}",
    "the {who} will {verb} the {what} soon",
    "{day} {time} the {who} will {synonym} the {what}",
)
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def _matches(reference: str, output: str, n: int) -> Expr:
    """Clipped n-gram precision, as the fraction that a person would write."""
    written = len(output.split()) - n + 1
    return Constant(round(metrics.ngram_precision(reference, output, n) * written)) / written


@family(level=2, kinds="number explain")
def bleu_rouge(draw: Draw) -> Problem:
    """BLEU and ROUGE on one sentence"""
    who, verb, synonym, what = draw.steady.pick("promise", PROMISES)
    day, time = draw.pick("day", DAYS), draw.pick("time", ("morning", "afternoon"))
    reference = f"the {who} will {verb} your {what} on {day} {time}"
    output = draw.steady.pick("output", OUTPUTS).format(
        who=who, verb=verb, synonym=synonym, what=what, day=day, time=time
    )
    wanted, written, n = reference.split(), output.split(), draw.steady.pick("n", (1, 2))
    unigrams, bigrams = define("p_1", _matches(reference, output, 1)), define("p_2", _matches(reference, output, 2))
    penalty = define("BP", exp(1 - Constant(len(wanted)) / len(written)))
    rouge, grams = metrics.rouge_n(reference, output, n), len(wanted) - n + 1
    # Built on BLEU's precision, which counts the same matches, so that a miscount is charged once.
    recall = (unigrams if n == 1 else bigrams) * (len(written) - n + 1) / grams
    rivals = {
        "Negation": reference.replace("will", "will not"),
        "Paraphrase": f"expect the {who} to {synonym} your {what} {day} {time}",
    }
    scores = {
        name: {"BLEU-2": metrics.bleu(reference, text, 2), "ROUGE-1 recall": metrics.rouge_n(reference, text).recall}
        for name, text in rivals.items()
    }
    return Problem(
        {},
        statement=[
            "A translation is scored against one reference, word by word. BLEU-2 gives equal weight to single words "
            "and to pairs of adjacent words, has no smoothing, and runs from 0 to 1.",
            table(["", "Text"], ["Reference", reference], ["Output", output]),
        ],
        parts=[
            Number(
                "unigrams",
                "What is the output's clipped unigram precision?",
                unigrams,
                [
                    Slip(
                        "bleu-not-clipped",
                        fmean(word in wanted for word in written),
                        "That credits every “the”. A word counts only as often as the reference has it.",
                    ),
                    Slip(
                        "bleu-is-recall",
                        metrics.rouge_n(reference, output).recall,
                        "That divides by the length of the reference. Precision divides by the output's.",
                    ),
                ],
                hints=["Match each word of the output to the reference, using no reference word twice."],
            ),
            Number(
                "bleu",
                "What is BLEU-2, with its brevity penalty?",
                penalty * sqrt(unigrams * bigrams),
                [
                    Slip(
                        "bleu-no-penalty",
                        sqrt(unigrams * bigrams),
                        "That leaves out the brevity penalty, and the output is the shorter text.",
                    ),
                    Slip(
                        "bleu-no-root",
                        penalty * unigrams * bigrams,
                        "That multiplies the precisions. Take their geometric mean.",
                    ),
                ],
                hints=[
                    "It is a penalty times the geometric mean of the two clipped precisions.",
                    "For an output of c words and a longer reference of r, the penalty is exp(1 − r/c).",
                ],
            ),
            Number(
                "rouge",
                f"What is ROUGE-{n} recall?",
                recall,
                [
                    Slip(
                        "rouge-is-precision",
                        rouge.precision,
                        "That divides by the output. Recall divides by the reference.",
                    ),
                    Slip(
                        "rouge-is-f1",
                        rouge.f1,
                        "That is the F1 form of ROUGE, which many tools report. Recall was asked for.",
                        convention=True,
                    ),
                ],
                hints=[f"What share of the reference's {'words' if n == 1 else 'word pairs'} does the output have?"],
                working=["The matches are those of the clipped precision, but the reference supplies the divisor."],
            ),
            Explain(
                "explain",
                "A team wants to choose between two chat models by BLEU against one reference answer each. What do "
                "you tell them?",
                "BLEU counts shared words, not meaning. A chat question has many good answers that share few words "
                "with the reference, and a wrong answer can copy nearly all of it. The metric was built for whole "
                "test sets of translations, where wording is constrained. Use checks of the task itself, or human or "
                "model judgements that have been validated, and keep overlap as a cheap alarm for regressions.",
                [
                    "Overlap misses good answers in other words",
                    "One changed word can reverse the meaning at little cost",
                    "Open-ended tasks have many right answers",
                    "Prefer task checks or validated judgements",
                ],
            ),
        ],
        hides=reversal(
            f"Overlap is not meaning. “{capitalized(rivals['Negation'])}” says the opposite of the reference, and "
            f"“{capitalized(rivals['Paraphrase'])}” says the same in other words. Both metrics prefer the first.",
            scores,
            first={"BLEU-2": "higher", "ROUGE-1 recall": "higher"},
        ),
        data={"reference": reference, "output": output, "n": n},
    )
