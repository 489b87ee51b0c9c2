"""The stages that adapt and explain."""

from problems.common.base_rates import ALARMS, CATCHES, REAL_SHARE, N
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, as_expression, define, expand
from problems.kit.figures import counted, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import GIVEN_FPR, GIVEN_PREVALENCE, GIVEN_TPR, PRECISION_FROM_RATES
from problems.scenarios._parts import asking, either

TPR_2, FPR_2, REPEATS, GOAL = Symbol("TPR_2"), Symbol("FPR_2"), Symbol("r"), Symbol("goal")
BOTH = define("TPR_both", GIVEN_TPR * TPR_2)
SICK_AND_POSITIVE = REAL_SHARE * TPR_2
# By way of the combined TPR, so that an error there counts only once.
CONFIRMED = define("s", REAL_SHARE * BOTH / GIVEN_TPR)
AFTER_TWO = define("precision_both", CONFIRMED / (CONFIRMED + (1 - REAL_SHARE) * FPR_2))
UPSTREAM = ("catches-of-all-rows", "precision-is-recall", "precision-no-prior")


def second_test(draw: Draw, first: Values) -> Problem:
    ranges = {TPR_2: (0.8, 0.9, 0.95), FPR_2: (0.01, 0.02, 0.03), REPEATS: (0.2, 0.25, 0.4), GOAL: (0.3, 0.4, 0.5)}
    given = {**first, **draw(ranges)}
    repeated = SICK_AND_POSITIVE / (SICK_AND_POSITIVE + (1 - REAL_SHARE) * REPEATS)
    goal = as_expression(given[GOAL])
    bearable = SICK_AND_POSITIVE * (1 - goal) / (goal * (1 - REAL_SHARE))
    ladder = [
        Number(
            "both",
            "What share of the people with cancer are now sent for a biopsy?",
            BOTH,
            [
                Slip(
                    "either-test",
                    1 - (1 - GIVEN_TPR) * (1 - TPR_2),
                    "You computed the probability that at least one test is positive. A biopsy requires both tests to "
                    "be positive.",
                )
            ],
            hints=[
                "A person with cancer must test positive on both tests.",
                "The tests are independent among people with cancer, so multiply their sensitivities.",
            ],
            working=["Multiply the blood test's sensitivity, TPR, by the scan's sensitivity, TPR_2."],
        ),
        Number(
            "after-two",
            "A person tests positive on both tests. What is the probability that they have cancer?",
            AFTER_TWO,
            [
                Slip(
                    "prior-not-updated",
                    _alone(given),
                    "You used the population's prevalence as the prior for the scan. Only people with a positive blood "
                    "test are scanned, and cancer is more common among them.",
                )
            ],
            without=UPSTREAM,
            hints=[
                "The blood test's precision is the prevalence among the people who are scanned.",
                "Use Bayes' rule to compute the scan's precision at that prevalence.",
            ],
            working=[
                "Among the people who are scanned, the prevalence is the blood test's precision. The scan's "
                "sensitivity is TPR_2 = TPR_both/TPR, and its false positive rate is FPR_2. Let s be the share of the "
                "people scanned who have cancer and a positive scan."
            ],
        ),
        Number(
            "repeated",
            "Suppose instead that benign tumors cause false positives on both tests, so the scan is positive for "
            f"{percent(given[REPEATS])} of the healthy people who are scanned. Its sensitivity is unchanged. What is "
            "the probability of cancer after two positive tests?",
            repeated,
            [
                Slip(
                    "errors-independent",
                    AFTER_TWO,
                    "You treated the two tests' false positives as independent. Use the scan's false positive rate "
                    "among the healthy people who had a positive blood test.",
                )
            ],
            without=UPSTREAM,
            hints=[
                "Use the scan's true and false positive rates among the people who are scanned.",
                "Count the people with cancer and the healthy people who are positive on both tests, then compute "
                "precision.",
            ],
            working=[
                "Apply Bayes' rule, with the blood test's precision as the prior. TPR_2 is the scan's sensitivity, and "
                "r is its false positive rate among the people who are scanned."
            ],
        ),
        Number(
            "bearable",
            f"The two tests' false positives may be correlated. At least {percent(given[GOAL])} of biopsies must find "
            "cancer. With its sensitivity unchanged, what is the highest false positive rate that the scan can have "
            "among the healthy people who are scanned?",
            bearable,
            without=UPSTREAM,
            hints=[
                "Convert the required precision to odds, and do the same for the blood test's precision.",
                "The odds after the scan equal the odds before it times the scan's TPR/FPR. Solve for FPR.",
            ],
            working=[
                "The odds of the required precision equal the odds of the blood test's precision times TPR_2/r. Here "
                "TPR_2 is the scan's sensitivity, and r is its false positive rate. Solve for r."
            ],
        ),
    ]
    cases = {
        "Blood test alone": REAL_SHARE,
        "Both tests, correlated errors": repeated,
        "Both tests, independent errors": AFTER_TWO,
    }
    alone, linked, independent = chances = [evaluate(chance, given) for chance in cases.values()]
    hides = Reveal(
        "Requiring a second positive test raises precision and lowers sensitivity. The gain depends on whether the two "
        f"tests' errors are independent. If the scan is positive for {percent(given[REPEATS])} of the blood test's "
        f"false positives, precision reaches only {percent(linked, 2)} instead of {percent(independent, 2)}. Measure "
        "the second test on people who were positive on the first.",
        [table(["", "Precision"], *zip(cases, chances, strict=True))],
        {"linked errors take much of the gain": 0 < linked - alone < 0.7 * (independent - alone)},
    )
    statement = [
        f"Return to the pilot, where the prevalence is {percent(given[GIVEN_PREVALENCE])}. Everyone with a positive "
        "blood test will now get a scan, and a biopsy only if the scan is also positive. The scan is positive for "
        f"{percent(given[TPR_2])} of people with cancer and {percent(given[FPR_2])} of healthy people. Unless a "
        "question says otherwise, assume that the two results are independent within each of these groups."
    ]
    return asking("base-rate", given, statement, ladder, hides)


def _alone(given: Values) -> float:
    return evaluate(PRECISION_FROM_RATES, {**given, GIVEN_TPR: given[TPR_2], GIVEN_FPR: given[FPR_2]})


def budget(draw: Draw, given: Values) -> Problem:
    fpr, sensitive_wins = given[GIVEN_FPR], draw.steady.flip("sensitivity wins")
    new_fpr = round(fpr - draw.steady.pick("FPR gain", (0.004, 0.005, 0.006, 0.008)), 4)
    # The sensitivity that would do exactly as well. The one on offer lies a little to one side of it.
    matching = given[GIVEN_TPR] * fpr / new_fpr
    new_tpr = round(matching + draw.pick("TPR margin", (0.03, 0.04, 0.05)) * (1 if sensitive_wins else -1), 2)
    require(given[GIVEN_TPR] + 0.015 < new_tpr < 1, "that is no upgrade, or a perfect one")
    changes = {"Current test": {}, "More sensitive": {GIVEN_TPR: new_tpr}, "More specific": {GIVEN_FPR: new_fpr}}
    rows = {name: _per_cancer({**given, **change}) for name, change in changes.items()}
    _, by_tpr, by_fpr = (row[1] for row in rows.values())
    require(by_tpr < 0.97 * by_fpr if sensitive_wins else by_fpr < 0.97 * by_tpr, "the other change wins")
    because = (
        f"Raising {'sensitivity' if sensitive_wins else 'specificity'} needs fewer biopsies per cancer found. The more "
        f"sensitive test needs {number(by_tpr, 3)}, and the more specific test needs {number(by_fpr, 3)}."
    )
    call = either(
        "Which upgrade results in fewer biopsies per cancer found?",
        f"Sensitivity up by {counted(round(100 * (new_tpr - given[GIVEN_TPR])), 'percentage point')}",
        f"Specificity up by {counted(round(100 * (fpr - new_fpr), 1), 'percentage point')}",
        first_wins=sensitive_wins,
        because=because,
        hint=(
            "Compute the likelihood ratio TPR/FPR after each upgrade. A higher ratio means fewer biopsies per cancer "
            "found."
        ),
    )
    each = {**given, N: 10_000}
    pitch = Explain(
        "pitch",
        "Write two or three sentences for the letter that a patient receives after a positive result on the current "
        "test.",
        "Most people with this result do not have cancer. Of every 10,000 people tested, about "
        f"{round(evaluate(CATCHES + ALARMS, each)):,} get this result, and about {round(evaluate(CATCHES, each))} of "
        "them have cancer. Your risk is still higher than average, so please schedule a biopsy to find out.",
        [
            "Says that most people with this result do not have cancer",
            "Uses counts of people instead of sensitivity and specificity",
            "Says that the risk is higher than average, and what to do next",
        ],
    )
    found_now, found_by_tpr, found_by_fpr = (row[0] for row in rows.values())
    hides = Reveal(
        "At a fixed prevalence, biopsies per cancer found depend only on the likelihood ratio TPR/FPR. Compare "
        "upgrades by how much they multiply that ratio, not by percentage points. Fewer biopsies is also not the only "
        "goal: only the more sensitive test finds more cancers.",
        [table(["", "Cancers found", "Biopsies per cancer"], *([name, *row] for name, row in rows.items()))],
        {"only sensitivity finds more": found_by_tpr > found_now == found_by_fpr},
    )
    statement = [
        "The scans turn out to be too expensive. The program's director can fund one upgrade to the blood test, "
        "raising either sensitivity or specificity and leaving the other unchanged. The director also wants help with "
        f"a letter to patients. As in the pilot, the prevalence is {percent(given[GIVEN_PREVALENCE])}."
    ]
    return asking("base-rate", given, statement, [call, pitch], hides, upgrade=[new_tpr, new_fpr])


def _per_cancer(given: Values) -> tuple[float, float]:
    return evaluate(CATCHES, given), evaluate(1 / expand(REAL_SHARE), given)
