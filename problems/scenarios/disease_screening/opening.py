"""The stages that clarify, compute and derive."""

from problems.common.base_rates import ALARMS, CATCHES, REAL_SHARE, N, precision_curve
from problems.common.precision_from_rates import EVEN_ODDS, FROM_RATES, HALF_RIGHT
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values, define
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import GIVEN_FPR, GIVEN_PREVALENCE, GIVEN_TPR, PRECISION_FROM_RATES
from problems.scenarios._parts import asking, by_level, figures, first_questions

PEOPLE = 100_000
PATIENTS, VOLUNTEERS = 100, 900
IN_TRIAL = PATIENTS * GIVEN_TPR / (PATIENTS * GIVEN_TPR + VOLUNTEERS * GIVEN_FPR)
MISSED = N * GIVEN_PREVALENCE * (1 - GIVEN_TPR)
NOT_SPECIFICITY = Slip("precision-is-specificity", 1 - GIVEN_FPR, "That is the share of the healthy who test negative.")


def trial(given: Values) -> Problem:
    questions = first_questions(
        "What do you ask before the test is offered to everyone?",
        {
            "How common the disease is among those screened": "How rare is this cancer in the people we would test?",
            "Whether the trial's patients are like them": "Were its cases as early as those we hope to find?",
            "What each error does to a person": "What does a needless biopsy do to someone, and a false all-clear?",
            "Whether early detection helps": "Does screening save lives, or only bring the diagnosis forward?",
        },
    )
    in_trial = Number(
        "in-trial",
        "In the trial, what share of those who tested positive were ill?",
        IN_TRIAL,
        [Slip("precision-is-recall", GIVEN_TPR, "That is the share of the ill who test positive."), NOT_SPECIFICITY],
        hints=["Count the positives in each group. Specificity is the share of the healthy who test negative."],
    )
    shares = {
        f"{percent(share)} ill": evaluate(PRECISION_FROM_RATES, {**given, GIVEN_PREVALENCE: share})
        for share in (0.1, 0.01, 0.001)
    }
    hides = Reveal(
        "The trial chose how many ill people to enrol, so the share of positives who were ill describes the trial as "
        "much as the test. It falls as the disease gets rarer.",
        [figures(shares)],
        {"it falls with prevalence": list(shares.values()) == sorted(shares.values(), reverse=True)},
    )
    statement = [f"The trial enrolled {PATIENTS} known patients and {VOLUNTEERS} healthy volunteers."]
    return asking("derive-precision-prevalence", given, statement, [questions, in_trial], hides)


def population(level: int, given: Values) -> Problem:
    everyone = Slip("alarms-of-all-rows", N * GIVEN_FPR, "That applies the rate to everyone, not just to the healthy.")
    alarms = Number(
        "alarms",
        "How many healthy people are sent for a biopsy?",
        ALARMS,
        [everyone],
        tolerance=EXACT,
        hints=[
            "Count the healthy people. What share of them does the test get wrong?",
            "That share is one minus the specificity.",
        ],
    )
    precision = Number(
        "precision",
        "Someone tests positive. What is the chance that they are ill? This is the test's precision.",
        REAL_SHARE,
        [NOT_SPECIFICITY],
        without=["catches-of-all-rows"],
        hints=["Count the true and the false positives.", "Divide the true positives by the two counts together."],
    )
    cleared = define("negatives", N - CATCHES - ALARMS)
    missed = Number(
        "missed",
        "Someone tests negative. What is the chance that they are ill?",
        MISSED / cleared,
        [Slip("miss-rate-for-chance", 1 - GIVEN_TPR, "That is the share of the ill who test negative.")],
        without=["catches-of-all-rows"],
        hints=[
            "Count the ill people who test negative, and everyone who does.",
            "Divide the first count by the second.",
        ],
    )
    share = evaluate(REAL_SHARE, given)
    hides = Reveal(
        f"The test is as good as in the trial, yet it takes {number(1 / share, 2)} biopsies to find one cancer. The "
        "healthy are so many that their rare false alarms outnumber all of the ill.",
        [precision_curve(given, 0.5)],
        {"false alarms outnumber the ill": evaluate(ALARMS - N * GIVEN_PREVALENCE, given) > 0},
    )
    statement = [
        f"The pilot will screen {exact(PEOPLE)} adults, of whom {percent(given[GIVEN_PREVALENCE])} have the cancer. "
        "Assume that sensitivity and specificity stay as they were."
    ]
    parts = by_level(level, [alarms, precision], [alarms, precision], [precision, missed])
    return asking("base-rate", given, statement, parts, hides)


def bayes(level: int, given: Values) -> Problem:
    flagged = Formula(
        "flagged",
        "What share of all the people screened test positive?",
        GIVEN_PREVALENCE * GIVEN_TPR + (1 - GIVEN_PREVALENCE) * GIVEN_FPR,
        [GIVEN_PREVALENCE, GIVEN_TPR, GIVEN_FPR],
        [Slip("precision-no-prior", GIVEN_TPR + GIVEN_FPR, "That leaves out how large each group is.")],
        hints=[
            "Positives come from the ill and from the healthy.",
            "Multiply each group's share by its rate of positives, and add.",
        ],
        working=["Weight each group's rate of positives by its share of the people."],
    )
    even = evaluate(EVEN_ODDS, given)
    hides = Reveal(
        f"A positive is more likely right than wrong only where over {percent(even, 2)} of people are ill. That is "
        "why a test can suit a clinic, where people come with symptoms, and fail as a screen.",
        [precision_curve(given, 3 * even)],
        {"the pilot is below that": given[GIVEN_PREVALENCE] < even},
    )
    statement = [
        "Each region has its own prevalence π, so you want a formula. Write TPR for the sensitivity, and FPR for one "
        "minus the specificity." + " A row is a person, and a flag is a positive result." * (level > 1)
    ]
    parts: list[Part] = by_level(level, [flagged], [FROM_RATES], [FROM_RATES, HALF_RIGHT])
    return asking("derive-precision-prevalence", given, statement, parts, hides)
