from statistics import fmean

from problems import metrics
from problems.follow_ups.judge_validation import judge_validation
from problems.follow_ups.word_overlap import word_overlap
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Slip, define, exp, sqrt
from problems.kit.family import family
from problems.kit.figures import capitalized
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, one_of, reversal, score_table

# Who acts, the verb, a synonym of it, and what is acted on.
PROMISES = (
    ("bank", "approve", "grant", "loan"),
    ("store", "ship", "send", "order"),
    ("mechanic", "repair", "fix", "car"),
    ("airline", "refund", "repay", "fare"),
    ("landlord", "return", "repay", "deposit"),
    ("court", "review", "examine", "case"),
    ("clinic", "cancel", "drop", "appointment"),
    ("courier", "deliver", "bring", "package"),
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
INVENTED, UNRELATED = "and send you a free gift", "it rained all day in Boston"


def _ngram_count(text: str, n: int) -> int:
    return len(text.split()) - n + 1


def _matches(reference: str, output: str, n: int) -> int:
    """How many of the output's n-grams are in the reference, after clipping."""
    return round(metrics.ngram_precision(reference, output, n) * _ngram_count(output, n))


def _overlap_is_not_meaning(reference: str, paraphrase: str, n: int) -> Reveal:
    negation, rouge = reference.replace("will", "will not"), f"ROUGE-{n} recall"
    return reversal(
        f"BLEU and ROUGE measure word overlap, not meaning. The negation “{capitalized(negation)}” says the opposite "
        f"of the reference. The paraphrase “{capitalized(paraphrase)}” has the same meaning as the reference. Both "
        "metrics give the negation the higher score. When meaning matters, add human review or a validated LLM judge.",
        {
            name: {"BLEU-2": metrics.bleu(reference, text, 2), rouge: metrics.rouge_n(reference, text, n).recall}
            for name, text in {"Negation": negation, "Paraphrase": paraphrase}.items()
        },
        first={"BLEU-2": "higher", rouge: "higher"},
    )


def _recall_ignores_extra_text(reference: str, n: int) -> Reveal:
    recall, precision = f"ROUGE-{n} recall", f"ROUGE-{n} precision"
    outputs = {"Exact copy": reference, "With invented text": f"{reference} {INVENTED}"}
    scores = {name: metrics.rouge_n(reference, text, n) for name, text in outputs.items()}
    return blind_spot(
        "ROUGE recall does not penalize extra text, even if it is false. An output that copies the reference and adds "
        f"“{INVENTED}” still has a perfect {recall}. So recall alone favors longer outputs and misses hallucinations. "
        "Report ROUGE precision or F1 too, and check factual accuracy separately.",
        {name: {recall: score.recall, precision: score.precision} for name, score in scores.items()},
        same=recall,
        moves=precision,
    )


def _one_sentence_scores_zero(reference: str, paraphrase: str) -> Reveal:
    scores = {
        name: {f"BLEU-{n}": metrics.bleu(reference, text, n) for n in (2, 4)}
        for name, text in {"Paraphrase": paraphrase, "Unrelated": UNRELATED}.items()
    }
    return Reveal(
        "BLEU is unreliable on a single sentence. Standard BLEU-4 is a geometric mean of the precisions for "
        "sequences of one to four words, so without smoothing it is 0 whenever no sequence of four words matches. "
        f"The correct paraphrase “{capitalized(paraphrase)}” therefore gets the same BLEU-4 as the unrelated "
        f"“{capitalized(UNRELATED)}”. Compute BLEU over a whole test set, or use smoothing.",
        [score_table(scores)],
        {"both have a BLEU-4 of 0": all(row["BLEU-4"] == 0 for row in scores.values())},
    )


@family(level=2, kinds="number explain")
def bleu_rouge(draw: Draw) -> Problem:
    """Compute BLEU and ROUGE for one sentence"""
    who, verb, synonym, what = draw.steady.pick("promise", PROMISES)
    day, time = draw.pick("day", DAYS), draw.pick("time", ("morning", "afternoon"))
    reference = f"the {who} will {verb} your {what} on {day} {time}"
    output = draw.steady.pick("output", OUTPUTS).format(
        who=who, verb=verb, synonym=synonym, what=what, day=day, time=time
    )
    wanted, written, n = reference.split(), output.split(), draw.steady.pick("n", (1, 2))
    matches = {size: _matches(reference, output, size) for size in (1, 2)}
    unigrams, bigrams = (define(f"p_{size}", Constant(matches[size]) / _ngram_count(output, size)) for size in (1, 2))
    penalty = define("BP", exp(1 - Constant(len(wanted)) / len(written)))
    bleu = define("BLEU-2", penalty * sqrt(unigrams * bigrams))
    rouge, grams = metrics.rouge_n(reference, output, n), _ngram_count(reference, n)
    # BLEU counts the same matches as ROUGE, so a miscount there is carried forward.
    own_precision = unigrams if n == 1 else (bleu / penalty) ** 2 / unigrams
    paraphrase = f"expect the {who} to {synonym} your {what} {day} {time}"
    ngrams = "unigrams" if n == 1 else "bigrams"
    return Problem(
        {},
        statement=[
            "A machine translation is scored against one reference. BLEU-2 gives equal weight to unigrams (single "
            "words) and bigrams (pairs of adjacent words). Here it uses no smoothing, and ranges from 0 to 1.",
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
                        "You counted every “the” as a match. With clipping, a word matches only as many times as it "
                        "appears in the reference.",
                    ),
                    Slip(
                        "bleu-is-recall",
                        metrics.rouge_n(reference, output).recall,
                        "You divided by the length of the reference, which gives recall. BLEU's precision divides by "
                        "the length of the output.",
                    ),
                ],
                hints=[
                    "Match the output's words to the reference, using each reference word at most once. Divide by the "
                    "length of the output."
                ],
                working=[
                    f"Let p_1 be the clipped unigram precision. Of the output's {len(written)} words, {matches[1]} "
                    "match the reference. Only one “the” counts, because the reference has only one."
                ],
            ),
            Number(
                "bleu",
                "What is BLEU-2, including the brevity penalty (BP)?",
                bleu,
                [
                    Slip(
                        "bleu-no-penalty",
                        sqrt(unigrams * bigrams),
                        "You left out BLEU's brevity penalty. It applies here because the output is shorter than the "
                        "reference.",
                    ),
                    Slip(
                        "bleu-no-root",
                        penalty * unigrams * bigrams,
                        "You multiplied the two precisions. BLEU-2 uses their geometric mean, the square root of the "
                        "product.",
                    ),
                ],
                hints=[
                    "BLEU-2 is the brevity penalty times the geometric mean of the clipped unigram and bigram "
                    "precisions.",
                    "If the output has c words and the reference has r > c words, the brevity penalty is exp(1 − r/c).",
                ],
                working=[
                    f"The output has {len(written)} words and the reference has {len(wanted)}, so the brevity penalty "
                    f"applies. Let p_2 be the clipped bigram precision: the reference matches {matches[2]} of the "
                    f"output's {_ngram_count(output, 2)} bigrams. BLEU-2 is BP times the geometric mean of p_1 and "
                    "p_2."
                ],
            ),
            Number(
                "rouge",
                f"What is ROUGE-{n} recall?",
                define("recall", Constant(matches[n]) / grams),
                [
                    Slip(
                        "rouge-is-precision",
                        rouge.precision,
                        f"You divided by the number of {ngrams} in the output, which gives precision. ROUGE recall "
                        "divides by the number in the reference.",
                    ),
                    Slip(
                        "rouge-is-f1",
                        rouge.f1,
                        "You gave ROUGE F1, which many tools report. The question asks for ROUGE recall.",
                        convention=True,
                    ),
                ],
                hints=[f"Find the share of the reference's {ngrams} that also appear in the output."],
                working=[f"The reference has {grams} {ngrams}, and the output matches {matches[n]} of them."],
                builds_on=own_precision * _ngram_count(output, n) / grams,
            ),
            Explain(
                "explain",
                "A team wants to choose between two chat models using BLEU, with one reference answer per question. "
                "What do you tell them?",
                "BLEU measures word overlap, not meaning. A chat question has many good answers that share few words "
                "with the reference, and a wrong answer can match almost all of the reference. BLEU was designed for "
                "whole test sets of translations, where the wording varies less. I would use task-specific checks, "
                "human ratings or a validated LLM judge, and keep BLEU only as a cheap check for sudden drops in "
                "quality.",
                [
                    "Word overlap gives low scores to correct paraphrases",
                    "One changed word can reverse the meaning and barely change the score",
                    "Open-ended tasks have many correct answers",
                    "Prefer task-specific checks, human ratings or a validated LLM judge",
                ],
                follow_ups(draw.for_wording, {word_overlap: 0, judge_validation: 3}),
            ),
        ],
        hides=one_of(
            draw,
            _overlap_is_not_meaning(reference, paraphrase, n),
            _recall_ignores_extra_text(reference, n),
            _one_sentence_scores_zero(reference, paraphrase),
        ),
        data={"reference": reference, "output": output, "n": n},
    )
