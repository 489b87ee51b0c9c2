from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "rand-is-pair-precision": Mistake(
        "Computed pairwise precision instead of the Rand index",
        "The Rand index is the fraction of all pairs on which the clusters and the classes agree, including pairs in "
        "different clusters.",
    ),
    "rand-is-purity": Mistake(
        "Computed purity instead of the Rand index",
        "Purity counts the examples in their cluster's majority class. The Rand index counts the pairs on which the "
        "clusters and the classes agree.",
    ),
    "rand-together-only": Mistake(
        "Left correctly separated pairs out of the Rand index",
        "The Rand index counts two kinds of agreement: same class and same cluster, and different classes and "
        "different clusters.",
    ),
    "silhouette-all-others": Mistake(
        "Averaged over all other clusters in the silhouette",
        "In the silhouette (b − a)/max(a, b), b is the mean distance to the nearest other cluster only.",
    ),
    "silhouette-counts-itself": Mistake(
        "Included a point's distance to itself in the silhouette",
        "In the silhouette (b − a)/max(a, b), a is the mean distance to the other points in the same cluster.",
    ),
    "silhouette-sign": Mistake(
        "Reversed the sign of the silhouette",
        "The silhouette is (b − a)/max(a, b). It is positive when the mean distance a within the point's cluster is "
        "less than the mean distance b to the nearest other cluster.",
    ),
    "coverage-is-miss-rate": Mistake(
        "Gave the miss rate instead of coverage",
        "Coverage is the fraction of actual values that fall inside their prediction intervals.",
    ),
    "interval-penalty-halved": Mistake(
        "Used 1/α instead of 2/α in the interval score",
        "The interval score is the width plus 2/α times the distance by which the actual value falls outside the "
        "interval.",
    ),
    "interval-penalty-not-averaged": Mistake(
        "Summed the interval penalties instead of averaging them",
        "The mean interval score averages both the widths and the penalties over all forecasts, including those with "
        "no penalty.",
    ),
    "more-coverage-is-better": Mistake(
        "Assumed that higher coverage is always better",
        "Any interval covers more if it is widened. The interval score improves only if the penalties avoided exceed "
        "the added width.",
    ),
    "narrower-is-better": Mistake(
        "Assumed that narrower intervals are always better",
        "A narrow interval is penalized when the actual value falls outside it. The interval score adds that penalty "
        "to the width.",
    ),
    "width-is-half": Mistake(
        "Gave the half-width instead of the width",
        "The width of an interval is its upper bound minus its lower bound.",
    ),
    "dice-conversion-backwards": Mistake(
        "Converted between IoU and Dice in the wrong direction",
        "Dice = 2·IoU/(1 + IoU), and IoU = Dice/(2 − Dice). As a check, Dice is never smaller than IoU.",
    ),
    "dice-is-iou": Mistake(
        "Computed IoU instead of Dice",
        "The Dice coefficient is twice the overlap divided by the sum of the two areas. IoU is the overlap divided by "
        "the union.",
    ),
    "iou-is-dice": Mistake(
        "Computed Dice instead of IoU",
        "IoU is the overlap divided by the union. The Dice coefficient is twice the overlap divided by the sum of the "
        "two areas.",
    ),
    "iou-union-double": Mistake(
        "Counted the overlap twice in the union",
        "The union is the sum of the two areas minus their overlap.",
    ),
    "overlap-corner-twice": Mistake(
        "Subtracted the corner twice from a box overlap",
        "The overlap of two boxes is a rectangle: multiply its width by its height. Subtracting two full strips "
        "removes their shared corner twice.",
    ),
    "same-shift-same-iou": Mistake(
        "Assumed that the same pixel offset gives the same IoU",
        "IoU depends on the offset relative to the size of the box, so the same offset lowers it more for a small "
        "object.",
    ),
    "hamming-is-accuracy": Mistake(
        "Gave per-label accuracy instead of Hamming loss",
        "Hamming loss is the fraction of all example-label decisions that are wrong, so lower is better.",
    ),
    "hamming-per-row": Mistake(
        "Divided Hamming loss by the number of examples only",
        "Hamming loss divides the number of wrong decisions by the number of examples times the number of labels.",
    ),
    "subset-per-tag": Mistake(
        "Gave partial credit in subset accuracy",
        "Subset accuracy counts an example as correct only if its whole set of predicted labels matches the true set "
        "exactly.",
    ),
    "more-clusters-better": Mistake(
        "Assumed that more clusters improve every score",
        "Splitting clusters never worsens purity or inertia. The Rand index and the adjusted Rand index penalize "
        "separating examples of the same class.",
    ),
    "undefined-for-singletons": Mistake(
        "Assumed that a score is undefined for one-point clusters",
        "Purity, inertia and the Rand index can be computed for any number of clusters. Purity and inertia are at "
        "their best when each example is its own cluster.",
    ),
    "any-overlap-counts": Mistake(
        "Counted every overlapping box as a true positive",
        "A predicted box is a true positive only if its IoU reaches the threshold and its object has not already "
        "been matched.",
    ),
    "extra-boxes-are-free": Mistake(
        "Assumed that AP ignores unmatched boxes",
        "In object detection, a duplicate box or a box below the IoU threshold is a false positive. That is why "
        "detectors often use non-maximum suppression.",
    ),
    "ap-is-mean-iou": Mistake(
        "Assumed that AP gives partial credit for overlap",
        "At one IoU threshold, each box is either a true positive or a false positive. Averaging AP over several "
        "thresholds is what rewards tighter boxes.",
    ),
}
