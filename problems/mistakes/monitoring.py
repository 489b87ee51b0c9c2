from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "fpr-is-fdr": Mistake(
        "Computed the false discovery rate instead of FPR",
        "The false positive rate is FP/(FP + TN): it divides by the actual negatives. The false discovery rate, 1 − "
        "precision, divides by the predicted positives.",
    ),
    "fpr-of-all-rows": Mistake(
        "Treated FPR as a fraction of all examples",
        "The false positive rate is a fraction of the actual negatives only: FP/(FP + TN).",
    ),
    "mix-ignored": Mistake(
        "Assumed that accuracy carries over to a new population",
        "Overall accuracy depends on the share of each slice. For a new population, weight each slice's accuracy by "
        "its share of that population.",
    ),
    "mix-reversed": Mistake(
        "Swapped the weights of two slices",
        "Overall accuracy is the sum, over the slices, of each slice's accuracy times that same slice's share of the "
        "data.",
    ),
    "slices-unweighted": Mistake(
        "Averaged slice accuracies without weighting by size",
        "Overall accuracy is all correct predictions divided by all examples, so a larger slice has more weight.",
    ),
    "optimism-is-score": Mistake(
        "Gave the best test score instead of its bias",
        "The selection bias is the difference between the winner's expected test score and its true performance.",
    ),
    "winner-is-unbiased": Mistake(
        "Assumed that the best of many test scores is unbiased",
        "Each test score may be unbiased, but the maximum of several noisy scores is biased upward. Select on a "
        "validation set, then test the winner once.",
    ),
    "drift-explains-everything": Mistake(
        "Blamed a drop on drift without checking its size",
        "Reweight the old per-class or per-slice results to today's traffic. Any drop beyond that prediction has "
        "another cause.",
    ),
    "slices-decide-total": Mistake(
        "Assumed that winning every slice means winning overall",
        "That holds when both models are scored with the same slice weights. With different weights the overall "
        "result can reverse, which is Simpson's paradox.",
    ),
    "weakest-slice-sets-total": Mistake(
        "Assumed that the weakest slice sets overall accuracy",
        "Overall accuracy is the average of all slices, weighted by their size. A small slice can fail with little "
        "effect on it.",
    ),
    "group-size-changes-rates": Mistake(
        "Assumed that a group's size changes its precision",
        "Precision is determined by recall, the false positive rate and prevalence. Group size affects only how noisy "
        "the estimate is.",
    ),
    "fairness-wrong-denominator": Mistake(
        "Matched a fairness requirement to the wrong metric",
        "Recall is measured among actual positives, the false positive rate among actual negatives, precision among "
        "predicted positives, and the selection rate among everyone.",
    ),
}
