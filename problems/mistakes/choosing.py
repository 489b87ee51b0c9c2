from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "tendency-taken-as-law": Mistake(
        "Said always or never for a claim that depends on the data",
        "Many rules about metrics are only tendencies. Before you say always or never, try to build a small example "
        "in each direction.",
    ),
    "rmse-averaged": Mistake(
        "Averaged RMSE values across groups",
        "To combine groups, average their MSEs, weighted by group size, and then take the square root.",
    ),
    "auc-from-labels": Mistake(
        "Computed ROC-AUC from thresholded predictions",
        "ROC-AUC is computed from the scores. From 0/1 predictions it reduces to balanced accuracy at that one "
        "threshold.",
    ),
    "auc-ignores-direction": Mistake(
        "Assumed that reversing the scores keeps ROC-AUC",
        "Reversing the scores reverses the order of every positive-negative pair, so ROC-AUC becomes 1 − AUC.",
    ),
    "auc-follows-scale": Mistake(
        "Assumed that rescaling the scores changes ROC-AUC",
        "ROC-AUC depends only on the order of the scores, so multiplying them all by a positive number leaves it "
        "unchanged.",
    ),
    "precision-ignores-prevalence": Mistake(
        "Assumed that precision does not depend on prevalence",
        "At the same recall and false positive rate, more negatives produce more false positives, which lowers "
        "precision.",
    ),
    "baseline-is-half": Mistake(
        "Assumed that the baseline accuracy is 0.5",
        "Always predicting negative has an accuracy of 1 − prevalence, which is high when positives are rare.",
    ),
    "ceiling-is-one": Mistake(
        "Assumed that a perfect ranker has a recall@k of 1",
        "With R relevant items, recall@k is at most min(k, R)/R, which is below 1 when R is larger than k.",
    ),
    "chance-precision-is-half": Mistake(
        "Assumed that random flagging has a precision of 0.5",
        "Randomly flagged examples have the same class balance as the data on average, so their precision is about "
        "the prevalence.",
    ),
    "coin-log-loss-half": Mistake(
        "Assumed that predicting 0.5 gives a log loss of 0.5",
        "Log loss is −ln of the probability given to the true class, so predicting 0.5 always costs ln 2, about 0.693 "
        "nats.",
    ),
    "dcg-reciprocal-discount": Mistake(
        "Used 1/rank as the discount in DCG",
        "Standard DCG divides each gain by log₂(rank + 1), which decreases the weight more slowly than dividing by "
        "the rank.",
    ),
    "mae-is-bias": Mistake(
        "Let positive and negative errors cancel in MAE",
        "MAE takes the absolute value of each error before averaging. The mean of the signed errors measures bias "
        "instead.",
    ),
    "mse-scales-linearly": Mistake(
        "Assumed that doubling the errors doubles MSE",
        "MSE is in squared units, so doubling every error multiplies it by 4. RMSE and MAE double.",
    ),
    "predicted-is-flagged": Mistake(
        "Counted predicted positives to get an expected count",
        "The expected number of positives is the sum of the predicted probabilities, not the number of scores above a "
        "threshold.",
    ),
    "share-of-absolute": Mistake(
        "Used absolute errors for a share of the squared error",
        "An example's share of the squared error is its squared error divided by the sum of all squared errors. "
        "Squaring gives large errors more weight.",
    ),
    "invariance-assumed": Mistake(
        "Assumed that a change cannot affect a metric",
        "A metric is invariant to a change only if its value stays the same for every data set. One example in which "
        "it changes disproves that.",
    ),
    "invariance-missed": Mistake(
        "Expected a metric to change when it is invariant",
        "Check what the metric's formula uses. If a change leaves those quantities alone, or scales the numerator and "
        "denominator equally, the metric cannot change.",
    ),
    "auc-for-every-use": Mistake(
        "Trusted ROC-AUC when the values of the scores matter",
        "ROC-AUC depends only on the order of the scores. It cannot show whether they work as probabilities, or at a "
        "fixed threshold.",
    ),
}
