from problems.common.detectors import detector
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import exact, number, percent, rounded
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT

N = Symbol("N")
PREVALENCE, RECALL, PRECISION, FPR, SPECIFICITY = (
    Symbol(name, domain=UNIT) for name in ("prevalence", "recall", "precision", "FPR", "specificity")
)
TP = define(
    "TP",
    N * PREVALENCE * RECALL,
    Slip(
        "recall-of-all-rows",
        N * RECALL,
        "You applied recall to all examples. It is a fraction of the actual positives.",
    ),
    Slip(
        "misses-for-catches",
        N * PREVALENCE * (1 - RECALL),
        "You counted the false negatives. The true positives are recall times the actual positives.",
    ),
)
OF_ALL_ROWS = "You applied the false positive rate to all examples. It is a fraction of the actual negatives."

# For each rate that may be quoted: its values, the false positives that it implies, and a hint.
SECOND_RATES = {
    FPR: (
        (0.03, 0.05, 0.08, 0.1),
        define("FP", N * (1 - PREVALENCE) * FPR, Slip("fpr-of-all-rows", N * FPR, OF_ALL_ROWS)),
        "The false positive rate (FPR) is the fraction of actual negatives that are flagged.",
    ),
    SPECIFICITY: (
        (0.9, 0.92, 0.95, 0.97),
        define(
            "FP",
            N * (1 - PREVALENCE) * (1 - SPECIFICITY),
            Slip("fpr-of-all-rows", N * (1 - SPECIFICITY), OF_ALL_ROWS),
            Slip(
                "tn-for-fp",
                N * (1 - PREVALENCE) * SPECIFICITY,
                "You counted the true negatives. The false positives are the remaining actual negatives.",
            ),
        ),
        "Specificity is the fraction of actual negatives that are not flagged.",
    ),
    PRECISION: (
        (0.1, 0.2, 0.25, 0.4),
        define(
            "FP",
            TP / PRECISION - TP,
            Slip(
                "flags-for-fp",
                TP / PRECISION,
                "You counted all predicted positives, TP + FP. Subtract the true positives.",
            ),
            Slip(
                "fdr-of-catches",
                TP * (1 - PRECISION),
                "You multiplied TP by 1 − precision. That rate is a fraction of all predicted positives, TP + FP.",
            ),
        ),
        "Precision is TP/(TP + FP), so first find the number of predicted positives, TP + FP.",
    ),
}


@family(level=2, kinds="number choice")
def counts_from_rates(draw: Draw) -> Problem:
    """Confusion matrix counts from prevalence and rates"""
    story = detector(draw)
    rate = draw.steady.pick("second rate", list(SECOND_RATES))
    values, false_alarms, hint = SECOND_RATES[rate]
    given = draw(
        {N: (10_000, 20_000, 50_000), PREVALENCE: (0.01, 0.02, 0.04), RECALL: (0.6, 0.7, 0.8, 0.9), rate: values}
    )
    caught, alarms = round(evaluate(TP, given)), round(evaluate(false_alarms, given))
    positives, flags = round(given[N] * given[PREVALENCE]), caught + alarms
    copes = draw.steady.flip("the team copes")
    capacity = rounded(flags * (1.3 if copes else 0.75), 2)
    require(capacity > positives, "the team could not even check the positives")
    load = (
        f"The workload is the true positives plus the false positives: {exact(caught)} + {exact(alarms)} = "
        f"{exact(flags)} {story.items} a month. That is {'less' if copes else 'more'} than the team's capacity of "
        f"{exact(capacity)}."
    )
    rate_name = "false positive rate (FPR)" if rate == FPR else rate.name
    return Problem(
        given,
        statement=[
            f"{story.opening} It sees N = {exact(given[N])} {story.items} a month, and {percent(given[PREVALENCE])} "
            f"of them are {story.positive}. Its recall is {percent(given[RECALL])} and its {rate_name} is "
            f"{percent(given[rate])}."
        ],
        parts=[
            Number(
                "caught",
                f"How many true positives (correctly flagged {story.positive} {story.items}) are there in a month?",
                TP,
                tolerance=EXACT,
                hints=["Count the actual positives first. Recall is the fraction of them that are flagged."],
            ),
            Number(
                "false-alarms",
                "How many false positives are there in a month?",
                false_alarms,
                tolerance=EXACT,
                hints=[hint],
            ),
            Number(
                "left-alone",
                "How many true negatives are there in a month?",
                define("TN", N * (1 - PREVALENCE) - false_alarms),
                [
                    Slip(
                        "unflagged-for-tn",
                        N - TP - false_alarms,
                        "You counted all predicted negatives. They include false negatives as well as true negatives.",
                    )
                ],
                tolerance=EXACT,
                without=["recall-of-all-rows", "misses-for-catches"],
                hints=["Each actual negative is either a false positive or a true negative."],
            ),
            Choice(
                "capacity",
                f"Every flagged {story.item} needs a manual review, and the team can review {exact(capacity)} a month. "
                "Can the team keep up?",
                [
                    Option(
                        "Yes: the workload is within its capacity",
                        copes,
                        load,
                        "workload-without-alarms",
                        right_if=[TP + false_alarms <= capacity],
                    ),
                    Option(
                        "No: the workload is more than its capacity",
                        not copes,
                        load,
                        "workload-overcounted",
                        right_if=[TP + false_alarms > capacity],
                    ),
                ],
                hints=["The team reviews every predicted positive, whether it is a true positive or a false positive."],
            ),
        ],
        hides=Reveal(
            f"A low false positive rate can still mean many false positives. This model flags only "
            f"{percent(alarms / (given[N] - positives), 2)} of the {story.negative} {story.items}, but that class is "
            f"so large that there are about {number(alarms / caught, 2)} false positives for each true positive. "
            "Convert rates to counts before you plan a review workload.",
            [
                table(
                    ["", f"Predicted {story.positive}", f"Predicted {story.negative}"],
                    [f"Actually {story.positive}", caught, positives - caught],
                    [f"Actually {story.negative}", alarms, given[N] - positives - alarms],
                )
            ],
            {
                "false positives outnumber true positives": alarms > 1.2 * caught,
                "FPR is low": alarms < 0.11 * (given[N] - positives),
            },
        ),
        data={"capacity": capacity},
    )
