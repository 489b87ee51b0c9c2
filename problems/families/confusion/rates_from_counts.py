from problems.common.detectors import Detector, confusion_table, detector
from problems.families.confusion._counts import THOUSANDTH, changes, scaled
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol
from problems.kit.family import family
from problems.kit.figures import listed, percent
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.kit.tolerance import ONE_PERCENT
from problems.metrics.formulas import FN, FP, FPR, NPV, PRECISION, RECALL, SPECIFICITY, TN, TP

RATES = (PRECISION, RECALL, SPECIFICITY, FPR, NPV)


def _in_plain_words(rate: Symbol, story: Detector) -> Number:
    positives, negatives = f"the {story.positive} {story.items}", f"the {story.negative} {story.items}"
    group, question, name = {
        PRECISION: (f"the {story.items} that it flags", f"are truly {story.positive}", "precision"),
        RECALL: (positives, "does it catch", "recall, also called sensitivity or the true positive rate"),
        SPECIFICITY: (negatives, "does it leave alone", "specificity, or the true negative rate"),
        FPR: (negatives, "does it flag by mistake", "the false positive rate, FPR"),
        NPV: (
            f"the {story.items} that it does not flag",
            f"are truly {story.negative}",
            "NPV, the negative predictive value",
        ),
    }[rate]
    return Number(
        rate.name.lower(),
        f"Of {group}, what share {question}?",
        rate,
        tolerance=THOUSANDTH if rate in (SPECIFICITY, NPV) else ONE_PERCENT,
        hints=[f"Start by counting {group}: they fill one row or one column.", "That total goes under the line."],
        working=[f"This is {name}. It divides by {group}."],
    )


@family(level=1, kinds="number order")
def rates_from_counts(draw: Draw) -> Problem:
    """Precision, recall and their kin, in plain words"""
    story = detector(draw)
    positives, negatives = draw.pick("positives", (50, 100, 200)), draw.pick("negatives", (400, 500, 800))
    caught = positives * draw.pick("tenths caught", (4, 6, 7, 8, 9)) // 10
    alarms = draw.pick("false alarms", range(20, 140, 20))
    given = {TP: caught, FP: alarms, FN: positives - caught, TN: negatives - alarms}
    third = draw.steady.pick("third rate", (SPECIFICITY, FPR, NPV))
    asked = [*draw.steady.shuffled("first two rates", (RECALL, PRECISION)), third]

    word, factor = draw.steady.pick("factor", (("twice", 2), ("three times", 3)))
    grown, after = draw.steady.pick(
        "class that grows",
        ((story.positive, scaled(given, positives=factor)), (story.negative, scaled(given, negatives=factor))),
    )
    rarer = scaled(given, negatives=10)
    return Problem(
        given,
        statement=[
            f"{story.opening} Here is how it did on last week's audit sample.",
            confusion_table(draw, story, given),
        ],
        parts=[
            *(_in_plain_words(rate, story) for rate in asked),
            Moves(
                "mix",
                f"Those were {listed(rate.name for rate in asked)}. This week's sample has {word} as many {grown} "
                f"{story.items}, and the same number of the others. The model gets the same share of each class right. "
                "Which way does each rate move?",
                changes(asked, given, after),
                hints=[
                    f"Multiply both counts of truly {grown} {story.items} by {factor}.",
                    "A rate that is measured within one true class cannot notice how large that class is.",
                ],
            ),
        ],
        hides=blind_spot(
            "Recall, specificity and FPR each look at one true class; precision and NPV mix the two. With ten times "
            f"as many {story.negative} {story.items}, the very same model keeps its recall, while its precision falls "
            f"from {percent(evaluate(PRECISION, given))} to {percent(evaluate(PRECISION, rarer))}. So ask what mix of "
            "classes a precision was measured on.",
            {"Last week": measured(RATES, given), "10 × the negatives": measured(RATES, rarer)},
            same="recall",
            moves="precision",
        ),
        data={"factor": factor, "positives_grow": grown == story.positive},
    )
