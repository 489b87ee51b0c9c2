from problems import metrics
from problems.common.detectors import detector
from problems.follow_ups.auc_and_class_balance import auc_and_class_balance
from problems.follow_ups.precision_follows_prevalence import (
    FPR,
    RECALL,
    TESTED_SHARE,
    at_prevalence,
    live_share,
    precision_follows_prevalence,
)
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics.formulas import PRECISION


@family(level=2, kinds="explain")
def talk_imbalance_and_auc(draw: Draw) -> Problem:
    """Does class imbalance change ROC-AUC?"""
    story, share = detector(draw), live_share(draw)
    cases = {f"{percent(each)} positive": at_prevalence(each) for each in (TESTED_SHARE, share)}
    scores = {
        name: {
            "ROC-AUC": metrics.roc_auc([1, 0, 1, 0], [1, 1, 0, 0], list(cells)),
            **measured([PRECISION], cells.cells),
        }
        for name, cells in cases.items()
    }
    return Problem(
        {},
        statement=[
            f"{story.opening} In the test set, {percent(TESTED_SHARE)} of {story.items} are {story.positive}. In "
            f"production, only {percent(share)} are."
        ],
        parts=[
            Explain(
                "answer",
                "Does class imbalance change ROC-AUC?",
                "Not by itself. The ROC curve plots the true positive rate against the false positive rate, and each "
                "is computed within one class, so the class sizes cancel. That holds as long as each class keeps its "
                "score distribution: adding easy negatives inflates ROC-AUC. With few positives, the estimate is also "
                "noisier. Precision does fall as positives become rarer, so I would report it at the production base "
                "rate too.",
                [
                    "TPR and FPR are rates within each class, so the class balance alone does not change ROC-AUC.",
                    "ROC-AUC does change if the examples within a class become easier or harder.",
                    "Precision falls as positives become rarer, and ROC-AUC does not show that.",
                ],
                follow_ups(draw, {auc_and_class_balance: 0, precision_follows_prevalence: 2}),
                hints=["Look at the denominators of the two rates on the ROC curve."],
            )
        ],
        hides=blind_spot(
            "A steady ROC-AUC can hide a large drop in precision. Take a model with only two scores, which gives the "
            f"higher one to {percent(RECALL)} of the positives and {percent(FPR)} of the negatives. When positives "
            "become rarer, its ROC-AUC is unchanged, but a larger share of what it flags is wrong.",
            scores,
            same="ROC-AUC",
            moves="precision",
        ),
    )
