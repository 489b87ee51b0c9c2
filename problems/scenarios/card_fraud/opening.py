"""The stages that clarify, compute and derive."""

from problems.common.detectors import DETECTORS, confusion_table
from problems.common.stakes import DEAR_MISSES, P
from problems.kit.blocks import Block
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values, define
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.metrics.formulas import (
    ACCURACY,
    C_FN,
    C_FP,
    F1,
    FPR,
    GIVEN_PREVALENCE,
    GIVEN_THRESHOLD,
    IMPLIED_COST_RATIO,
    PRECISION,
    RECALL,
    THRESHOLD_FROM_COSTS,
)
from problems.scenarios._decisions import SWAPPED_RATES, break_even, crossing_costs, do_nothing_accuracy, f1_at
from problems.scenarios._parts import asking, by_level, figures, first_questions

BLOCKING, APPROVING = (1 - P) * C_FP, P * C_FN


def headline(given: Values) -> Problem:
    accuracy, baseline = evaluate(ACCURACY, given), 1 - given[GIVEN_PREVALENCE]
    questions = first_questions(
        "What do you ask before you agree?",
        {
            "What is done about fraud today": "What do today's rules catch, and what does this add?",
            "The two kinds of error, counted apart": "How many frauds get through, and how many good payments do not?",
            "What each error costs": "What does each of those cost us?",
            "Whether the labels are complete": "Chargebacks take weeks, so are last month's labels all in?",
        },
    )
    hides = Reveal(
        "Approving everything is more accurate than the model, and stops no fraud. Accuracy prices a missed fraud and "
        "a blocked coffee alike, so it cannot say whether the model is worth having.",
        [figures({"The model's accuracy": accuracy, "Approving everything": baseline})],
        {"doing nothing is more accurate": baseline > accuracy},
    )
    parts: list[Part] = [questions, do_nothing_accuracy("How accurate is a rule that approves every payment?")]
    return asking("accuracy-paradox", given, ["The head of risk asks you to sign it off today."], parts, hides)


def rates(draw: Draw, level: int, given: Values) -> Problem:
    recall = Number(
        "recall",
        "What share of the fraud does it flag?",
        RECALL,
        hints=["Look only at the frauds.", "Divide the frauds flagged by all the frauds."],
    )
    precision = Number(
        "precision",
        "What share of its flags are fraud?",
        PRECISION,
        hints=["Look only at the flags.", "Divide the frauds flagged by all the flags."],
    )
    f1 = Number(
        "f1",
        "What is its F1?",
        define("F1", f1_at(PRECISION), *F1.slips),
        without=SWAPPED_RATES,
        hints=["F1 is the harmonic mean of precision and recall.", "In counts, it is 2·TP/(2·TP + FP + FN)."],
    )
    fpr = Number(
        "fpr",
        "What is its false positive rate?",
        FPR,
        hints=["Look only at the genuine payments.", "Divide those that are flagged by all of them."],
    )
    scores = measured([RECALL, PRECISION, F1, FPR], given)
    hides = Reveal(
        f"Only {percent(scores['FPR'], 2)} of genuine payments are flagged, yet most flags are wrong, because genuine "
        "payments are so many. The cardholders feel the first rate, and the team that answers their calls the second.",
        [score_table({"The model": scores})],
        {"most flags are wrong": scores["precision"] < 0.5},
    )
    statement: list[Block] = ["You ask for the counts behind the headline.", confusion_table(draw, DETECTORS[0], given)]
    parts = by_level(level, [recall, precision], [precision, f1], [fpr, f1])
    return asking("rates-from-counts", given, statement, parts, hides)


def cutoff(draw: Draw, level: int, priced: Values) -> Problem:
    # Calibrated scores above a cut have at least that precision, and the counts give more than 0.25.
    given = {**priced, **draw({GIVEN_THRESHOLD: (0.125, 0.16, 0.2, 0.25)})}
    cut, best = given[GIVEN_THRESHOLD], evaluate(THRESHOLD_FROM_COSTS, given)
    expected = Formula(
        "expected-cost",
        "What is the expected cost of blocking one payment?",
        BLOCKING,
        [P, C_FP, C_FN],
        [Slip("cost-wrong-chance", P * C_FP, "C_fp is paid when the payment is genuine, which is not chance p.")],
        hints=[
            "When is blocking a mistake, and how likely is that?",
            "Multiply the cost of that mistake by its chance.",
        ],
        working=["It is genuine with probability 1 − p, and only then does blocking cost anything."],
    )
    swapped = Slip("threshold-costs-swapped", (1 - P) * C_FN < P * C_FP, "That gives each error the other's cost.")
    why = "Blocking costs C_fp if the payment is genuine, and approving costs C_fn if it is not."
    derivation = break_even("blocking", BLOCKING < APPROVING, why, C_FP / (C_FP + C_FN), [C_FP, C_FN], swapped)
    threshold = Number(
        "threshold",
        "Above what probability t should a payment be blocked?",
        THRESHOLD_FROM_COSTS,
        [Slip("threshold-is-half", 0.5, "That is right only when the two errors cost the same.")],
        hints=[
            "Find the p at which blocking and approving cost the same on average.",
            "Blocking risks C_fp with chance 1 − p, and approving risks C_fn with chance p.",
        ],
    )
    implied = Number(
        "implied-ratio",
        f"The team's counts came from a cut of {exact(cut)}. At what ratio C_fn/C_fp would that cut be the best one?",
        IMPLIED_COST_RATIO,
        hints=["Run the break-even condition backwards.", "Put the team's cut in for p, and solve for C_fn/C_fp."],
    )
    hides = Reveal(
        f"Every cut is a claim about costs. The team has been cutting at {exact(cut)}, as if a fraud were worth "
        f"{number(evaluate(IMPLIED_COST_RATIO, given), 3)} false alarms, when it is worth "
        f"{number(given[C_FN] / given[C_FP], 3)}. The costs cross at {number(best, 3)}, so long as p is calibrated.",
        [crossing_costs({"block": BLOCKING, "approve": APPROVING}, given, best)],
        {"the team's cut is too high": cut > 1.2 * best},
    )
    statement = [f"The model's probability of fraud, p, is calibrated. {DEAR_MISSES[0].prices(given)}"]
    parts: list[Part] = by_level(
        level, [expected, threshold], [derivation, threshold], [derivation, threshold, implied]
    )
    return asking("threshold-from-costs", given, statement, parts, hides)
