from problems.mistakes.mistake import Mistake

MISTAKES = {
    "ap-interpolated": Mistake(
        "Used interpolated average precision",
        "Interpolated AP replaces each precision with the highest precision at that recall or above. Plain AP uses "
        "each precision as it is. State which one you use.",
    ),
    "ap-is-roc-auc": Mistake(
        "Computed ROC-AUC instead of average precision",
        "Average precision is the mean of the precision at each positive's rank. ROC-AUC is the share of "
        "positive-negative pairs that are ordered correctly.",
    ),
    "ap-is-trapezoid": Mistake(
        "Used the trapezoidal rule for average precision",
        "Average precision is a step sum: precision times the gain in recall at each threshold. Joining the PR "
        "points with straight lines gives a different area.",
    ),
    "ap-over-all-ranks": Mistake(
        "Averaged precision over every rank",
        "Average precision uses only the ranks that hold a positive, because recall increases only at those ranks.",
    ),
    "ap-chance-is-half": Mistake(
        "Assumed that the chance level of precision is 0.5",
        "A random ranking has an expected ROC-AUC of 0.5, but its expected precision is the prevalence. On a large "
        "test set, its average precision is close to the prevalence too.",
    ),
    "catches-of-all-rows": Mistake(
        "Applied the true positive rate to all examples",
        "The true positive rate (TPR) is a share of the actual positives. Among n examples, the number of true "
        "positives is n × prevalence × TPR.",
    ),
    "points-not-factors": Mistake(
        "Compared TPR and FPR changes in percentage points",
        "At a fixed prevalence, precision depends only on the ratio TPR/FPR. The change that multiplies this ratio "
        "by more is the one that raises precision more.",
    ),
    "fpr-outweighs-recall": Mistake(
        "Assumed that FPR matters more to precision than recall",
        "At a fixed prevalence, precision depends on recall divided by FPR. Doubling recall raises precision as much "
        "as halving the FPR does.",
    ),
    "alarms-of-all-rows": Mistake(
        "Applied the false positive rate to all examples",
        "The false positive rate (FPR) is a share of the actual negatives. Among n examples, the number of false "
        "positives is n × (1 − prevalence) × FPR.",
    ),
    "precision-no-prior": Mistake(
        "Left the prevalence out of precision",
        "Precision is π·TPR/(π·TPR + (1 − π)·FPR), where π is the prevalence. Ignoring π is the base rate fallacy: "
        "it treats the two classes as equally common.",
    ),
    "precision-is-specificity": Mistake(
        "Gave specificity instead of precision",
        "Specificity, 1 − FPR, is the share of negatives that are not flagged. Precision is the share of flagged "
        "examples that are positive, and it depends on the prevalence.",
    ),
    "prevalence-is-odds": Mistake(
        "Confused the prevalence with its odds",
        "A prevalence π corresponds to odds of π/(1 − π). To convert odds back to a prevalence, compute odds/(1 + "
        "odds).",
    ),
    "metric-by-habit": Mistake(
        "Chose a familiar metric that does not fit the use",
        "Start from how the predictions will be used and what each error costs. Then choose the metric that measures "
        "that, even if another one is more common.",
    ),
    "rates-swapped": Mistake(
        "Swapped TPR and FPR when solving for the prevalence",
        "Precision is 0.5 when true and false positives are equally many: π·TPR = (1 − π)·FPR. So the prevalence π "
        "is FPR/(TPR + FPR).",
    ),
    "precision-not-reweighted": Mistake(
        "Assumed that downsampling negatives keeps precision",
        "Keeping 1 in k negatives divides the false positives by about k, which inflates precision and average "
        "precision. Weight each kept negative by k to correct this.",
    ),
    "alarms-of-positives": Mistake(
        "Multiplied the false positive rate by the positives",
        "The false positive rate (FPR) is a share of the actual negatives, so the number of false positives is FPR "
        "times the number of negatives.",
    ),
    "reviews-is-precision": Mistake(
        "Gave precision instead of reviews per true positive",
        "Precision is true positives per reviewed example. The number of reviews per true positive is its inverse, "
        "(TP + FP)/TP.",
    ),
    "reviews-omit-catches": Mistake(
        "Left the true positives out of the review workload",
        "Reviewers check every flagged example, so the workload is the true positives plus the false positives.",
    ),
    "same-model-same-rates": Mistake(
        "Assumed that only the base rate can move precision",
        "Precision depends on the base rate, recall and FPR. Even with a fixed model and threshold, recall and FPR "
        "change if the examples within a class change.",
    ),
    "ap-chance-is-zero": Mistake(
        "Assumed that a random ranking has an AP of 0",
        "On a large test set, a random ranking has an average precision (AP) close to the prevalence. Compare AP "
        "with that baseline.",
    ),
}
