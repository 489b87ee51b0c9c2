"""Names and words that mean the same thing in an answer. Each row is one meaning, under its first name.

Only exact synonyms belong here. The reference cards' aliases are search terms: FDR finds the card on precision, but
one rises when the other falls.
"""

METRICS = (
    "true positive, TP",
    "false positive, FP, false alarm, type I error",
    "false negative, FN, type II error",
    "true negative, TN",
    "accuracy, acc",
    "precision, PPV, positive predictive value, P@",
    "recall, sensitivity, TPR, true positive rate, R@",
    "specificity, TNR, true negative rate",
    "FPR, false positive rate, false alarm rate, fall-out",
    "FNR, false negative rate, miss rate",
    "FDR, false discovery rate",
    "NPV, negative predictive value",
    "prevalence, base rate",
    "F1, F1 score, F-1, F-score, F-measure",
    "MCC, Matthews, Matthews correlation, Matthews correlation coefficient, phi coefficient",
    "kappa, Cohen's kappa, κ",
    "ROC AUC, AUC, AUROC, AUC ROC, ROCAUC, area under the ROC curve, c-statistic",
    "partial AUC, pAUC, partial ROC AUC",
    "average precision, AP, PR AUC, PRAUC, AUC PR, AUPRC, AUCPR, area under the precision-recall curve",
    "KS, KS statistic, Kolmogorov-Smirnov",
    "log loss, logloss, binary cross-entropy, BCE, negative log-likelihood, NLL, logistic loss",
    "Brier, Brier score",
    "normalized entropy, NE, normalized cross-entropy",
    "KL, KL divergence, Kullback-Leibler divergence",
    "ECE, expected calibration error",
    "MSE, mean squared error, mean square error, squared error, squared loss, L2 loss",
    "RMSE, root mean squared error, root mean square error",
    "MAE, mean absolute error, absolute error, absolute loss, L1 loss",
    "MAPE, mean absolute percentage error",
    "WAPE, WMAPE, weighted MAPE, weighted absolute percentage error",
    "SMAPE, symmetric MAPE, symmetric mean absolute percentage error",
    "RMSLE, root mean squared log error, root mean squared logarithmic error",
    "pinball, pinball loss, quantile loss",
    "R², R2, R^2, R squared, coefficient of determination",
    "MRR, mean reciprocal rank, reciprocal rank, RR",
    "MAP, mean average precision",
    "NDCG, normalized discounted cumulative gain",
    "DCG, discounted cumulative gain",
    "IPS, IPW, inverse propensity score, inverse propensity weighting",
    "perplexity, PPL",
    "IoU, intersection over union, Jaccard, Jaccard index",
    "subset accuracy, exact match ratio",
    "ARI, adjusted Rand, adjusted Rand index",
)

# Pairs of meanings that contradict each other.
OPPOSITES = (
    (
        "up, upward, rise, rose, increase, inc, raise, grow, higher, larger, bigger, greater, ↑, ⬆, ▲, ↗",
        "down, downward, fall, fell, drop, dropped, decrease, dec, reduce, shrink, lower, smaller, ↓, ⬇, ▼, ↘",
    ),
    ("high, large, big", "low, small"),
    ("above", "below"),
    ("more", "less, fewer"),
    ("better", "worse"),
    ("best", "worst"),
    ("highest, largest", "lowest, smallest"),
    ("first, 1st", "second, 2nd"),
    ("right, correct", "wrong, incorrect"),
)

OTHER_WORDS = (
    "same, unchanged, unaffected, stay, stay the same, stay put, stay unchanged, remain, remain the same, "
    "remain unchanged, no change, no effect, does not change, do not change, will not change, "
    "does not move, do not move",
    "equal, tie, tied, identical",
    "yes, yeah, yep",
    "no, nope",
    "approve, accept",
    "decline, reject, deny",
    "meet, met",
    "threshold, cutoff, cut-off",
    "A/B, AB test, A/B test",
    "beta, β",
    "tau, τ",
)

# An option's word on the left also answers to the typed word on the right, as "The high forecast" does to `higher`.
LOOSER = {"high": "up", "low": "down", "above": "up", "below": "down", "equal": "same", "same": "equal"}
# These hold only before a noun: "the lower FPR" answers to `low`, but "Lower it" does not.
LOOSER_BEFORE_NOUN = {"up": "high", "down": "low"}
