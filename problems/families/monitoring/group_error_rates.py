from problems.families.monitoring._reports import cells, fpr_part, totals, totals_table
from problems.kit.draws import Draw
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Explain, Formula, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.metrics.formulas import (
    FPR,
    GIVEN_PRECISION,
    GIVEN_PREVALENCE,
    GIVEN_RECALL,
    PRECISION,
    PREVALENCE,
    RECALL,
)

PEOPLE = (
    ("A lender's model flags applicants that it expects to default.", "Defaulted", ("Under 30", "30 and over")),
    ("A screening model flags patients that it takes to be ill.", "Ill", ("Women", "Men")),
    ("A college's model flags students that it expects to drop out.", "Dropped out", ("Full-time", "Part-time")),
    ("An insurer's model flags drivers that it expects to claim.", "Claimed", ("Urban", "Rural")),
    ("A moderation model flags posts that it takes to be abusive.", "Abusive", ("Old accounts", "New accounts")),
)
# Which rate differs, and whether TP and FP grow with the second group's extra positives.
GAPS = {"precision": (True, False), "FPR": (True, True), "recall": (False, False)}
RATES = (RECALL, FPR, PRECISION)
R, P, PI = GIVEN_RECALL, GIVEN_PRECISION, GIVEN_PREVALENCE
IMPLIED_FPR = PI / (1 - PI) * ((1 - P) / P) * R


@family(level=3, kinds="number choice formula explain")
def group_error_rates(draw: Draw) -> Problem:
    """Error rates that cannot all match across groups"""
    opening, outcome, names = draw.steady.pick("story", PEOPLE)
    gap, (lower, higher) = draw.steady.pick("gap", list(GAPS)), draw.shuffled("groups", names)
    negatives, caught = draw.pick("negatives", (600, 800, 900)), draw.pick("caught", (60, 70, 80, 90))
    alarms, ratio = draw.pick("alarms", (20, 30, 40, 60, 80)), draw.pick("ratio", (1.5, 2, 3))
    more_caught, more_alarms = (ratio if grows else 1 for grows in GAPS[gap])
    scale = draw.pick("scale", (2, 3))
    groups = {
        lower: cells(100 * scale, negatives * scale, caught * scale, alarms * scale),
        higher: cells(100 * ratio, negatives, caught * more_caught, alarms * more_alarms),
    }
    scores = {name: measured((PREVALENCE, *RATES), groups[name]) for name in names}
    first, second = scores.values()
    differing = [rate.name for rate in RATES if direction(first[rate.name], second[rate.name]) != "same"]
    options = [
        Option(
            capitalized(rate.name),
            rate.name in differing,
            f"It is {number(first[rate.name])} in one group and {number(second[rate.name])} in the other.",
        )
        for rate in RATES
    ]
    asked = draw.pick("asked", names)
    return Problem(
        groups[asked],
        statement=[
            f"{opening} An audit splits its results by group.",
            totals_table("All", outcome, {name: groups[name] for name in names}),
        ],
        parts=[
            fpr_part(f"What is the false positive rate (FPR) in the “{asked}” group?"),
            Choice(
                "gap", "Which rate differs between the groups?", options, hints=["Work out all three for each group."]
            ),
            Formula(
                "identity",
                "Write any group's FPR in terms of its prevalence π, its precision P and its recall R.",
                IMPLIED_FPR,
                [PI, P, R],
                [
                    Slip(
                        "fpr-is-fdr", 1 - P, "That is the share of flags that are wrong. FPR divides by the negatives."
                    ),
                    Slip(
                        "fpr-of-all-rows", PI * R * (1 - P) / P, "That is FP as a share of all rows, not of negatives."
                    ),
                ],
                hints=["As a share of all rows, TP is π·R. Precision then gives FP."],
                working=["As shares of all rows, TP is π·R, FP is TP·(1 − P)/P, and the negatives are 1 − π."],
            ),
            Explain(
                "explain",
                "The auditor asks you to make recall, FPR and precision all equal across the groups. What do you say?",
                "With different prevalences that cannot be done, short of making no false alarms or catching nobody. "
                "Prevalence, recall and precision fix FPR, so matching any two of the rates forces the third apart. "
                "We must choose which error matters most to the people affected, match that, and report the gap that "
                "remains. It is also worth asking whether the labels, and so the prevalences, are themselves biased.",
                [
                    "The three rates are tied together through prevalence",
                    "With unequal prevalence, and flags both right and wrong, one of them must differ",
                    "Choose which to match from the harm that each error does",
                ],
            ),
        ],
        hides=Reveal(
            f"An audit of either matching rate would pass this model, and an audit of {gap} would fail it. Some gap is "
            "arithmetic, not a fault that tuning can remove: when prevalence differs, a model with both right and "
            "wrong flags cannot match recall, FPR and precision at once.",
            [score_table(scores)],
            {
                "just one rate differs": differing == [gap],
                "prevalence differs": first["prevalence"] != second["prevalence"],
            },
        ),
        data={"groups": {name: totals(groups[name]) for name in names}, "asked": asked},
    )
