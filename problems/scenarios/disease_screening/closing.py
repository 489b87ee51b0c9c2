"""The stages that adapt and explain."""

from problems.common.base_rates import ALARMS, CATCHES, REAL_SHARE, N
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, define, expand
from problems.kit.figures import counted, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import GIVEN_FPR, GIVEN_PREVALENCE, GIVEN_TPR, PRECISION_FROM_RATES
from problems.scenarios._parts import asking, either

TPR_2, FPR_2, REPEATS, GOAL = Symbol("TPR_2"), Symbol("FPR_2"), Symbol("r"), Symbol("goal")
BOTH = define("caught twice", GIVEN_TPR * TPR_2)
STILL_ILL = REAL_SHARE * TPR_2
# By way of the share caught twice, so that an error there is charged once.
CONFIRMED = define("confirmed", REAL_SHARE * BOTH / GIVEN_TPR)
AFTER_TWO = define("chance", CONFIRMED / (CONFIRMED + (1 - REAL_SHARE) * FPR_2))
UPSTREAM = ("catches-of-all-rows", "precision-is-recall", "precision-no-prior")


def second_test(draw: Draw, first: Values) -> Problem:
    ranges = {TPR_2: (0.8, 0.9, 0.95), FPR_2: (0.01, 0.02, 0.03), REPEATS: (0.2, 0.25, 0.4), GOAL: (0.3, 0.4, 0.5)}
    given = {**first, **draw(ranges)}
    repeated = STILL_ILL / (STILL_ILL + (1 - REAL_SHARE) * REPEATS)
    bearable = STILL_ILL * (1 - GOAL) / (GOAL * (1 - REAL_SHARE))
    ladder = [
        Number(
            "both",
            "What share of the ill people are now sent for a biopsy?",
            BOTH,
            [Slip("either-test", 1 - (1 - GIVEN_TPR) * (1 - TPR_2), "That needs one positive. The rule needs both.")],
            hints=["An ill person has to be caught twice.", "Independent chances multiply."],
        ),
        Number(
            "after-two",
            "Someone is positive on both. What is the chance that they are ill?",
            AFTER_TWO,
            [Slip("prior-not-updated", _alone(given), "That forgets the first result. Only positives are scanned.")],
            without=UPSTREAM,
            hints=[
                "The precision of the blood test is the prevalence among those who are scanned.",
                "Work out the scan's precision at that prevalence.",
            ],
            working=["Work in shares of the people who are scanned. Those confirmed are ill, and flagged again."],
        ),
        Number(
            "repeated",
            f"Suppose instead that benign lumps fool both, so the scan flags {percent(given[REPEATS])} of the healthy "
            "people who reach it. What then is the chance of being ill after two positives?",
            repeated,
            [Slip("errors-independent", AFTER_TWO, "That treats the two tests' errors as independent.")],
            without=UPSTREAM,
            hints=[
                "Use the scan's rates among the people who reach it.",
                "Count the ill and the healthy who are positive on both.",
            ],
        ),
        Number(
            "bearable",
            "The two tests' false alarms may in fact be linked. What is the largest share of the healthy people "
            f"reaching the scan that it may flag, if {percent(given[GOAL])} of biopsies must find a cancer?",
            bearable,
            without=UPSTREAM,
            hints=[
                "Fix the odds after the scan, and work back to the ratio of its two rates.",
                "The odds after are the odds before, times the scan's TPR/FPR.",
            ],
        ),
    ]
    cases = {"Blood test alone": REAL_SHARE, "Both, errors linked": repeated, "Both, independent": AFTER_TWO}
    alone, linked, independent = chances = [evaluate(chance, given) for chance in cases.values()]
    hides = Reveal(
        "A second test multiplies the odds again, and costs some sensitivity. How much it helps rests on an "
        "assumption: if the same people fool both tests, much of the gain is gone.",
        [table(["", "Chance of being ill"], *zip(cases, chances, strict=True))],
        {"linked errors take much of the gain": 0 < linked - alone < 0.7 * (independent - alone)},
    )
    statement = [
        "Positives will now have a scan, and a biopsy only if that is positive too. The scan flags "
        f"{percent(given[TPR_2])} of the ill and {percent(given[FPR_2])} of the healthy. Unless told otherwise, take "
        "the two results to be independent within each group."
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
    changes = {"Today": {}, "More sensitive": {GIVEN_TPR: new_tpr}, "More specific": {GIVEN_FPR: new_fpr}}
    rows = {name: _per_cancer({**given, **change}) for name, change in changes.items()}
    _, by_tpr, by_fpr = (row[1] for row in rows.values())
    require(by_tpr < 0.97 * by_fpr if sensitive_wins else by_fpr < 0.97 * by_tpr, "the other change wins")
    because = (
        f"It takes {number(by_tpr, 3)} biopsies to find a cancer with the more sensitive test, and "
        f"{number(by_fpr, 3)} with the more specific one."
    )
    call = either(
        "Which upgrade needs fewer biopsies for each cancer found?",
        f"Sensitivity up by {counted(round(100 * (new_tpr - given[GIVEN_TPR])), 'percentage point')}",
        f"Specificity up by {counted(round(100 * (fpr - new_fpr), 1), 'percentage point')}",
        first_wins=sensitive_wins,
        because=because,
        hint="Compare what each does to TPR/FPR, as a factor.",
    )
    each = {**given, N: 10_000}
    pitch = Explain(
        "pitch",
        "Write the two or three sentences that a person should read on getting a positive result from today's test.",
        f"This result does not mean that you have cancer. Of 10,000 people tested, about "
        f"{round(evaluate(CATCHES + ALARMS, each)):,} get this result, and about {round(evaluate(CATCHES, each))} of "
        "them have it. Your risk is higher than most people's, so please come for a biopsy to find out.",
        [
            "Says that most people with this result are not ill",
            "Uses whole people, not sensitivity and specificity",
            "Says that the risk is raised, and what to do next",
        ],
    )
    hides = Reveal(
        "Compare upgrades as factors on TPR/FPR, not in points. And biopsies per cancer is not the whole aim: only "
        "the more sensitive test finds more cancers.",
        [table(["", "Cancers found", "Biopsies for each"], *([name, *row] for name, row in rows.items()))],
        {"only sensitivity finds more": rows["More sensitive"][0] > rows["Today"][0] == rows["More specific"][0]},
    )
    statement = [
        "There is no money for scans after all. The programme's director can fund one upgrade of the blood test, "
        "which leaves its other rate as it is, and also wants help with the letter to patients. As in the pilot, "
        f"{percent(given[GIVEN_PREVALENCE])} of people are ill."
    ]
    return asking("base-rate", given, statement, [call, pitch], hides, upgrade=[new_tpr, new_fpr])


def _per_cancer(given: Values) -> tuple[float, float]:
    return evaluate(CATCHES, given), evaluate(1 / expand(REAL_SHARE), given)
