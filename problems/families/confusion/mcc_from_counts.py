from problems.common.detectors import confusion_table, detector
from problems.kit.draws import Draw, require
from problems.kit.family import family
from problems.kit.figures import counted, number
from problems.kit.parts import Choice, Number, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import ACCURACY, AGREEMENT, F1, FN, FP, MCC, PRECISION, RECALL, TN, TP

METRICS = (MCC, F1, ACCURACY, PRECISION, RECALL)


@family(level=2, kinds="number choice")
def mcc_from_counts(draw: Draw) -> Problem:
    """MCC from a confusion matrix"""
    story = detector(draw)
    given = draw({TP: range(20, 100, 10), FN: range(10, 70, 10), FP: range(10, 130, 10), TN: range(200, 1000, 100)})
    require(max(given[FP], given[FN]) >= 2 * min(given[FP], given[FN]), "the two errors are too alike to swap")
    swapped = {**given, FP: given[FN], FN: given[FP]}

    before, after = measured(METRICS, given), measured(METRICS, swapped)
    asks_for_same = draw.steady.flip("asks for the same")
    options = [
        Option(
            name,
            (direction(before[name], after[name]) == "same") == asks_for_same,
            f"It is {number(before[name])} for this model and {number(after[name])} for the rival.",
        )
        for name in draw.sample("options", list(before), 4)
    ]
    return Problem(
        given,
        statement=[f"{story.opening} These are its results on a test set.", confusion_table(draw, story, given)],
        parts=[
            Number(
                "agreement",
                "What is the numerator of the Matthews correlation coefficient (MCC), in counts?",
                AGREEMENT,
                tolerance=EXACT,
                hints=[
                    "It sets the right calls against the wrong ones.",
                    "Multiply along each diagonal, then subtract.",
                ],
            ),
            Number(
                "mcc",
                "What is MCC?",
                MCC,
                hints=["You need both row totals and both column totals.", "Divide by the root of their product."],
            ),
            Choice(
                "swap",
                "On another test set a rival has the same TP and TN, but its counts of misses and false alarms are the "
                "other way round. Which of these "
                f"{'are the same for both' if asks_for_same else 'tell the two apart'}?",
                options,
                several=True,
                hints=["Swap FP and FN in each formula, and see whether it changes."],
            ),
        ],
        hides=blind_spot(
            f"MCC cannot tell a miss from a false alarm. This model misses {counted(given[FN], story.item)} and the "
            f"rival misses {number(given[FP])}, yet both score {number(before['MCC'], 3)}. When the two errors "
            "cost different amounts, report precision and recall, or the cost itself.",
            {"This model": before, "Errors swapped": after},
            same="MCC",
            moves="recall",
        ),
        data={"options": [option.text for option in options], "asks_for_same": asks_for_same},
    )
