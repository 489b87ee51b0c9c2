from problems.common.detectors import confusion_table, detector
from problems.families.confusion._counts import CELLS, cases_table, scaled
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, expand
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Explain, Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import F1, FN, FP, FPR, PRECISION, RECALL, TN, TP

P, R = define("P", expand(PRECISION)), define("R", expand(RECALL))

IN_COUNTS = Derivation(
    "in-counts",
    "F1 is 2·P·R/(P + R), for precision P and recall R. In symbols, not numbers: rewrite it in the cells of the "
    "matrix, then simplify to one plain fraction.",
    [
        Step(
            expand(2 * P * R / (P + R)),
            "Precision is TP/(TP + FP), and recall is TP/(TP + FN).",
            milestone="counts put in",
            label="F1",
        ),
        Step(
            2 * TP**2 / (TP * (TP + FN) + TP * (TP + FP)),
            "Multiply above and below by (TP + FP)·(TP + FN).",
            label="F1",
        ),
        Step(
            expand(F1),
            "Cancel one factor of TP.",
            milestone="one fraction",
            form="simplified",
            label="F1",
            slips=[
                Slip("f1-one-tp-below", 2 * TP / (TP + FP + FN), "Each of the two terms below the line brings a TP."),
                Slip("f1-without-2", TP / (2 * TP + FP + FN), "The factor of 2 above the line has gone missing."),
            ],
        ),
    ],
    symbols=[P, R, *CELLS],
    start=2 * P * R / (P + R),
    hints=["Both rates have TP above the line.", "Clear the inner fractions by multiplying by both denominators."],
)


@family(level=2, kinds="derivation number order explain")
def derive_f1_counts(draw: Draw) -> Problem:
    """F1 in counts, and what it ignores"""
    story = detector(draw)
    given = draw({TP: range(40, 100, 10), FN: range(10, 50, 10), FP: range(10, 60, 10), TN: range(200, 700, 100)})
    require(given[FP] != given[FN], "precision equals recall")
    factor = draw.pick("factor", (4, 5, 10))
    live, padded = scaled(given, negatives=factor), {**given, TN: given[TN] + 1000}
    variations = {
        "1,000 more negatives arrive, and none is flagged": padded,
        "The counts of misses and false alarms trade places": {**given, FP: given[FN], FN: given[FP]},
        "The positives double, at the same recall": scaled(given, positives=2),
        "The positives halve, at the same recall": scaled(given, positives=0.5),
        "The negatives halve, at the same FPR": scaled(given, negatives=0.5),
        "Ten true negatives become false alarms": {**given, FP: given[FP] + 10, TN: given[TN] - 10},
    }
    f1, live_f1 = evaluate(F1, given), evaluate(F1, live)
    return Problem(
        given,
        statement=[f"{story.opening} These are its results on a test set.", confusion_table(draw, story, given)],
        parts=[
            IN_COUNTS,
            Number(
                "live",
                f"Live traffic has as many {story.positive} {story.items} as the test set, but {factor} times as many "
                f"{story.negative} ones. Recall and FPR stay the same. What is F1 there?",
                F1,
                [
                    Slip(
                        "f1-ignores-prevalence",
                        f1,
                        "That is the test set's F1. More negatives bring more false alarms.",
                    )
                ],
                given=live,
                hints=["Keep the positives as they are, and multiply both counts of negatives."],
                working=[f"FP and TN both grow {factor} times, while TP and FN stay."],
            ),
            Moves(
                "changes",
                "Starting from the test set each time, which way does F1 move?",
                {name: (f1, evaluate(F1, variations[name])) for name in draw.sample("changes", list(variations), 3)},
                hints=["Ask which of the four cells changes, and where that cell stands in your fraction."],
            ),
            Explain(
                "explain",
                "A colleague says that F1 is unaffected by class imbalance. What is true in that, and what is not?",
                "F1 has no TN in it, so negatives that the model never flags cannot inflate it, as they do accuracy. "
                "But real negatives are flagged at the model's FPR, so more of them means more false alarms, lower "
                "precision and a lower F1. Compare F1 scores only at the same prevalence.",
                [
                    "TN does not appear in F1",
                    "More real negatives bring more false alarms",
                    "So F1 moves with prevalence, through precision",
                ],
            ),
        ],
        hides=Reveal(
            "TN is absent from F1, yet prevalence is not. A thousand negatives that are never flagged change nothing, "
            f"but {factor} times as many ordinary ones take F1 from {number(f1, 3)} to {number(live_f1, 3)}, with the "
            "model untouched.",
            [cases_table({"Test set": given, "TN + 1,000": padded, "Live": live}, [FP, TN, RECALL, FPR, F1])],
            {"padding changes nothing": evaluate(F1, padded) == f1, "real negatives lower F1": live_f1 < f1},
        ),
        data={"factor": factor},
    )
