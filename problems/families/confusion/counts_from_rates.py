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
    Slip("recall-of-all-rows", N * RECALL, "That applies recall to every row. It is a share of the positives."),
    Slip("misses-for-catches", N * PREVALENCE * (1 - RECALL), "That is the number that it misses."),
)
OF_ALL_ROWS = "That applies the rate to every row. It is a share of the negatives."

# For each rate that may be quoted: its values, the false alarms that it implies, and a hint.
SECOND_RATES = {
    FPR: (
        (0.03, 0.05, 0.08, 0.1),
        define("FP", N * (1 - PREVALENCE) * FPR, Slip("fpr-of-all-rows", N * FPR, OF_ALL_ROWS)),
        "FPR is the share of the negatives that are flagged.",
    ),
    SPECIFICITY: (
        (0.9, 0.92, 0.95, 0.97),
        define(
            "FP",
            N * (1 - PREVALENCE) * (1 - SPECIFICITY),
            Slip("fpr-of-all-rows", N * (1 - SPECIFICITY), OF_ALL_ROWS),
            Slip("tn-for-fp", N * (1 - PREVALENCE) * SPECIFICITY, "That counts the negatives that it leaves alone."),
        ),
        "Specificity is the share of the negatives that are not flagged.",
    ),
    PRECISION: (
        (0.1, 0.2, 0.25, 0.4),
        define(
            "FP",
            TP / PRECISION - TP,
            Slip("flags-for-fp", TP / PRECISION, "That is all the flags, the right ones included."),
            Slip("fdr-of-catches", TP * (1 - PRECISION), "1 − precision is a share of the flags, not of the catches."),
        ),
        "Precision is the share of the flags that are right, so first find how many flags there are.",
    ),
}


@family(level=2, kinds="number choice")
def counts_from_rates(draw: Draw) -> Problem:
    """From quoted rates back to counts"""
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
    load = f"There are {exact(caught)} + {exact(alarms)} = {exact(flags)} flags, and room for {exact(capacity)}."
    return Problem(
        given,
        statement=[
            f"{story.opening} It sees {exact(given[N])} a month, of which {percent(given[PREVALENCE])} are "
            f"{story.positive}. Its recall is {percent(given[RECALL])} and its {rate.name} is {percent(given[rate])}."
        ],
        parts=[
            Number(
                "caught",
                f"How many {story.positive} {story.items} does it catch in a month?",
                TP,
                tolerance=EXACT,
                hints=["Count the positives first. Recall is the share of them that are flagged."],
            ),
            Number("false-alarms", "How many false alarms does it raise?", false_alarms, tolerance=EXACT, hints=[hint]),
            Number(
                "left-alone",
                f"How many {story.negative} {story.items} does it rightly leave alone?",
                define("TN", N * (1 - PREVALENCE) - false_alarms),
                [Slip("unflagged-for-tn", N - TP - false_alarms, "That is all the unflagged rows, misses included.")],
                tolerance=EXACT,
                without=["recall-of-all-rows", "misses-for-catches"],
                hints=["Each negative is either a false alarm or left alone."],
            ),
            Choice(
                "capacity",
                f"A person checks every flag, and the team can check {exact(capacity)} a month. Can it keep up?",
                [
                    Option("Yes: all the flags together fit", copes, load, "workload-without-alarms"),
                    Option("No: the flags will pile up unread", not copes, load, "workload-overcounted"),
                ],
                hints=["Nobody knows which flags are right until they have been checked."],
            ),
        ],
        hides=Reveal(
            f"Rates hide volumes. This model flags only {percent(alarms / (given[N] - positives), 2)} of the "
            f"{story.negative} {story.items}, but there are so many that it raises {number(alarms / caught, 2)} false "
            "alarms for each catch. Turn rates into counts before you promise anything to those who work the queue.",
            [
                table(
                    ["", "Flagged", "Not flagged"],
                    [f"Truly {story.positive}", caught, positives - caught],
                    [f"Truly {story.negative}", alarms, given[N] - positives - alarms],
                )
            ],
            {
                "false alarms outnumber catches": alarms > 1.2 * caught,
                "FPR is low": alarms < 0.11 * (given[N] - positives),
            },
        ),
        data={"capacity": capacity},
    )
