from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "capacity-always-filled": Mistake(
        "Filled every review slot, whatever the cost",
        "Review a case only if its expected saving exceeds the cost of the review. When there are more slots than such "
        "cases, leave the rest empty.",
    ),
    "precision-is-last-score": Mistake(
        "Used the score at the threshold as the precision",
        "With calibrated scores, expected precision is the mean score of all flagged examples, which is at least the "
        "score at the threshold.",
    ),
    "quantile-is-share-flagged": Mistake(
        "Gave the share flagged instead of the quantile",
        "A quantile is the share of scores below the threshold. Flagging the top 5% puts the threshold at the 0.95 "
        "quantile.",
    ),
    "cost-swapped": Mistake(
        "Swapped the costs of the two kinds of error",
        "Multiply each kind of error by its own cost. For a classifier, total cost is C_fp·FP + C_fn·FN. For a "
        "forecast, overpredictions and underpredictions each have their own cost.",
    ),
    "cost-ratio-reciprocal": Mistake(
        "Used 1/t as the implied cost ratio",
        "A threshold t implies C_fn/C_fp = (1 − t)/t, and a quantile τ implies C_under/C_over = τ/(1 − τ). Both are "
        "odds, so leaving out the subtraction makes the ratio too large by 1.",
    ),
    "threshold-is-half": Mistake(
        "Assumed that the best threshold is 0.5",
        "On calibrated probabilities, 0.5 minimizes cost only when both errors cost the same. In general, cost is "
        "lowest at C_fp/(C_fp + C_fn), and F1 is highest at half of the best F1.",
    ),
    "cost-ratio-inverted": Mistake(
        "Inverted the implied cost ratio",
        "A threshold t implies C_fn/C_fp = (1 − t)/t. A threshold below 0.5 means that a false negative costs more "
        "than a false positive.",
    ),
    "prior-shift-backwards": Mistake(
        "Corrected for rebalancing in the wrong direction",
        "Training with more positives inflates the scores. Divide a score's odds by the rebalancing factor to get the "
        "true probability, or multiply the threshold's odds by that factor.",
    ),
    "prior-shift-scales-p": Mistake(
        "Scaled the probability instead of the odds",
        "Rebalancing the classes by a factor k multiplies the odds, p/(1 − p), by k. Convert to odds, apply the "
        "factor, and convert back.",
    ),
    "threshold-is-odds": Mistake(
        "Used the break-even odds as the threshold",
        "C_fp/C_fn is the value of the odds, p/(1 − p), at which both actions cost the same. The threshold on the "
        "probability p is C_fp/(C_fp + C_fn).",
    ),
    "cost-wrong-chance": Mistake(
        "Weighted a cost by the wrong class's probability",
        "A false positive can happen only if the example is negative, so flagging costs (1 − p)·C_fp on average. Not "
        "flagging costs p·C_fn.",
    ),
    "threshold-costs-swapped": Mistake(
        "Swapped the costs in the threshold formula",
        "The threshold is C_fp/(C_fp + C_fn). The more a false negative costs, the lower the threshold.",
    ),
    "fee-on-alarms-only": Mistake(
        "Counted the review fee only for false positives",
        "Every review costs the fee, including reviews of true positives. If a review costs R and always prevents a "
        "loss L, the threshold is R/L, not R/(R + L).",
    ),
    "chosen-by-f1": Mistake(
        "Chose the threshold by F1 instead of by cost",
        "F1 does not depend on what the errors cost. When the costs are known, choose the threshold with the lowest "
        "total cost.",
    ),
    "cut-one-too-low": Mistake(
        "Set the threshold one score too low",
        "If scores at or above the threshold are flagged, the threshold is the lowest score that you want to flag, not "
        "the highest score that you want to leave.",
    ),
    "f1-bar-is-precision": Mistake(
        "Assumed that a new flag must beat precision to raise F1",
        "Flagging one more example raises F1 if its probability of being positive is above F1/2. Beating the current "
        "precision is the condition for raising precision.",
    ),
    "f1-misses-not-reduced": Mistake(
        "Forgot that a new true positive removes a false negative",
        "Flagging a positive example adds 1 to TP and subtracts 1 from FN. So F1's denominator, 2·TP + FP + FN, grows "
        "by exactly 1 for each new flag, whatever its label.",
    ),
    "f1-bar-not-halved": Mistake(
        "Used F1 instead of F1/2 as the threshold",
        "With calibrated scores and a large sample, flagging an example raises F1 if its probability is above F1/2. So "
        "the best threshold is half of the best achievable F1.",
    ),
    "f1-means-equal-costs": Mistake(
        "Assumed that F1 treats both errors as equally costly",
        "On calibrated scores, F1 is highest at a threshold of half the best F1. That is below 0.5 for any imperfect "
        "model, so it treats a false negative as more costly than a false positive.",
    ),
    "shift-not-logged": Mistake(
        "Gave the factor on the odds as the shift in log-odds",
        "Multiplying the odds by k adds ln k to the log-odds.",
    ),
    "loss-counted-twice": Mistake(
        "Counted the same loss twice",
        "The cost of a false negative and the saving from a true positive are the same money. Measure all four payoffs "
        "from one baseline, so that the loss appears only once.",
    ),
    "threshold-errors-only": Mistake(
        "Ignored the payoffs of correct decisions",
        "C_fp/(C_fp + C_fn) assumes that correct decisions have a payoff of 0. Otherwise use U_tn − U_fp in place of "
        "C_fp, and U_tp − U_fn in place of C_fn, where U is each outcome's payoff.",
    ),
    "cost-always-paid": Mistake(
        "Assumed that every flag pays the false positive cost",
        "The false positive cost is paid only when a flagged example is negative, so the expected cost of flagging is "
        "(1 − p)·C_fp.",
    ),
    "cost-of-other-action": Mistake(
        "Computed the expected cost of the other action",
        "Flagging risks a false positive and costs (1 − p)·C_fp on average. Not flagging risks a false negative and "
        "costs p·C_fn.",
    ),
    "alarm-cost-on-every-flag": Mistake(
        "Applied the false positive cost to true positives",
        "When correct decisions cost nothing, only false positives cost C_fp. Compared with flagging nothing, the net "
        "saving is TP·C_fn − FP·C_fp.",
    ),
    "saving-ignores-alarms": Mistake(
        "Left the false positives out of the net saving",
        "Flagging a group avoids false negatives but creates false positives. Compared with flagging nothing, the net "
        "saving is TP·C_fn − FP·C_fp.",
    ),
    "gain-ignores-fee": Mistake(
        "Left the review fee out of the net gain",
        "The expected net gain from a review is the expected loss prevented, p·L, minus the review fee.",
    ),
    "threshold-changes-ranking": Mistake(
        "Assumed that moving the threshold changes the ranking",
        "A threshold changes no score. It only decides how far down the same ranking the flags go.",
    ),
    "score-taken-as-probability": Mistake(
        "Used an uncalibrated score as a probability",
        "A break-even probability is a threshold only for calibrated scores. Otherwise, calibrate the model first, or "
        "sweep the threshold on validation data.",
    ),
    "prevalence-counted-twice": Mistake(
        "Adjusted a calibrated model's threshold for prevalence",
        "Probabilities that are calibrated on current data already reflect the prevalence. The break-even threshold on "
        "them depends only on the costs.",
    ),
    "sweep-needs-calibration": Mistake(
        "Confused a threshold sweep with calibration",
        "A threshold sweep uses only the order of the scores. It does not need calibrated scores, and it does not "
        "calibrate them.",
    ),
    "costlier-error-decides": Mistake(
        "Minimized the more expensive error at any price",
        "Many cheap errors can cost more than a few expensive ones. Multiply each count by its cost, and compare the "
        "totals.",
    ),
    "whole-ranking-for-top-k": Mistake(
        "Judged a fixed review queue by ROC-AUC",
        "When only the top k cases are reviewed, measure precision or recall at k. ROC-AUC also scores the order of "
        "cases that nobody sees.",
    ),
    "capacity-fixes-recall": Mistake(
        "Assumed that review capacity alone decides recall",
        "With k reviews and P positives, recall is at most k/P. How close it comes to that limit depends on the "
        "ranking.",
    ),
}
