"""Comparisons between metrics, or of one metric before and after a change: some are laws, and some only tempting."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Claim:
    """`metric` stands in `comparison` to `other`: another metric, or its own value before the change of that name."""

    metric: str
    comparison: str
    other: str
    why: str


# What holds in every case, and why.
LAWS = {
    "scores": (
        Claim(
            "recall",
            "≤",
            "raise threshold",
            "A higher threshold can only remove true positives, and the number of actual positives is fixed.",
        ),
        Claim(
            "FPR",
            "≥",
            "lower threshold",
            "A lower threshold can only add false positives, and the number of actual negatives is fixed.",
        ),
        Claim(
            "ROC-AUC",
            "=",
            "square",
            "Squaring keeps the order of scores between 0 and 1, and ROC-AUC depends only on the order.",
        ),
        Claim(
            "ROC-AUC",
            "=",
            "copy negatives",
            "The number of correctly ordered positive-negative pairs and the total number of pairs both double.",
        ),
        Claim(
            "ROC-AUC",
            "≥",
            "easy negatives",
            "Every new positive-negative pair is ordered correctly, so the fraction of correct pairs cannot fall.",
        ),
        Claim("F1", "=", "easy negatives", "Only TN grows, and F1 does not use TN."),
        Claim(
            "MCC", "=", "swap classes", "The formula for MCC is unchanged when TP swaps with TN and FP swaps with FN."
        ),
        Claim("precision", "≤", "copy negatives", "FP doubles while TP stays the same, so precision cannot rise."),
        Claim(
            "log loss",
            ">",
            "the Brier score",
            "A score at distance d from its label has a log loss of −ln(1 − d), which is greater than d, and so "
            "greater than its squared error d².",
        ),
        Claim(
            "log loss",
            "<",
            "easy negatives",
            "The new examples have zero loss, so the same positive total is divided by more examples.",
        ),
        Claim("the Brier score", "<", "easy negatives", "The same total squared error is divided by more examples."),
    ),
    "forecasts": (
        Claim("RMSE", "≥", "MAE", "RMSE² − MAE² is the variance of the absolute errors, which cannot be negative."),
        Claim("RMSE", ">", "double", "Every error doubles, and so does RMSE."),
        Claim("MAPE", "<", "shift", "The same errors are divided by larger actual values."),
        Claim("R²", "=", "shift", "The errors and the variance of the actual values both stay the same."),
        Claim("WAPE", "=", "double", "The total absolute error and the total of the actual values both double."),
        Claim(
            "RMSE",
            "≤",
            "remove bias",
            "MSE is the variance of the residuals plus their squared mean, and this shift removes the squared mean.",
        ),
        Claim("MAE", "<", "exact row", "The same total absolute error is divided by more examples."),
        Claim(
            "MAPE",
            "=",
            "mirror",
            "For a fixed actual value, errors of the same size have the same percentage error in either direction.",
        ),
        Claim(
            "R²",
            "≥",
            "exact row",
            "The sum of squared errors stays the same, and a new example cannot reduce the total sum of squares.",
        ),
    ),
    "list": (
        Claim(
            "precision@3",
            "=",
            "reverse top",
            "Precision@3 counts the relevant items in the top three and ignores their order.",
        ),
        Claim(
            "precision@3",
            "≤",
            "junk first",
            "An irrelevant item enters the top three and pushes out the third item, which may be relevant.",
        ),
        Claim("NDCG", "=", "double", "With the grade as the gain, DCG and the ideal DCG both double."),
        Claim("NDCG", "=", "junk last", "The new item adds nothing to DCG or to the ideal DCG."),
        Claim("NDCG", "<", "junk first", "Every relevant item is discounted more, and the ideal DCG stays the same."),
        Claim("reciprocal rank", "<", "junk first", "The first relevant item moves down one rank."),
        Claim("DCG", ">", "hit last", "DCG gains one more positive term, and the other terms stay the same."),
        Claim("recall@5", "≥", "recall@3", "The top five include the top three, and the denominator is the same."),
    ),
}

# What holds in some cases and fails in others, and what decides it.
TEMPTATIONS = {
    "scores": (
        Claim(
            "precision",
            "≥",
            "raise threshold",
            "Precision falls if the examples that are no longer flagged have a higher fraction of positives than those "
            "that stay flagged. It rises if they have a lower fraction.",
        ),
        Claim(
            "accuracy",
            "≤",
            "lower threshold",
            "Accuracy rises if most of the newly flagged examples are positive, and falls if most are negative.",
        ),
        Claim(
            "the Brier score",
            "≥",
            "square",
            "Lower scores reduce the squared error on negatives and increase it on positives. Either effect can be "
            "larger.",
        ),
        Claim(
            "F1",
            "=",
            "swap classes",
            "TN replaces TP in the formula, so F1 changes unless TP equals TN or there are no errors.",
        ),
        Claim(
            "F1",
            "≤",
            "accuracy",
            "If there are any errors, F1 is higher than accuracy exactly when TP is greater than TN.",
        ),
        Claim(
            "average precision",
            "≤",
            "ROC-AUC",
            "Average precision emphasizes the top of the ranking, while ROC-AUC weights all positive-negative pairs "
            "equally. Either can be higher.",
        ),
        Claim(
            "accuracy",
            "≥",
            "copy positives",
            "Accuracy moves toward recall, which can be higher or lower than accuracy.",
        ),
        Claim(
            "F1", "≥", "precision", "F1 lies between precision and recall, and either of those can be the higher one."
        ),
    ),
    "forecasts": (
        Claim(
            "MAPE",
            "≥",
            "WAPE",
            "MAPE is higher than WAPE when small actual values have the larger percentage errors, and lower in the "
            "opposite case.",
        ),
        Claim(
            "MAE",
            "≤",
            "remove bias",
            "MAE is minimized when the median residual is 0. This shift makes the mean residual 0, which can raise "
            "or lower MAE.",
        ),
        Claim(
            "MAPE",
            "≤",
            "remove bias",
            "A shift that reduces the errors on large actual values can add larger percentage errors on small ones.",
        ),
        Claim(
            "MAPE",
            "≥",
            "swap roles",
            "After the swap, the same absolute errors are divided by the original forecasts, which can be larger or "
            "smaller than the original actual values.",
        ),
        Claim(
            "R²",
            "≤",
            "swap roles",
            "The squared error stays the same, so the result depends on whether the actual values or the forecasts "
            "have the larger variance.",
        ),
        Claim(
            "pinball loss at τ = 0.8",
            "≥",
            "mirror",
            "At τ = 0.8, a forecast that is too low costs more per unit than one that is too high. So the loss falls "
            "if most of the original absolute error came from low forecasts, and rises if most came from high ones.",
        ),
    ),
    "list": (
        Claim(
            "NDCG",
            "≥",
            "hit last",
            "DCG and the ideal DCG both grow, so NDCG can fall for a good ranking and rise for a poor one.",
        ),
        Claim(
            "average precision",
            "≥",
            "hit last",
            "Average precision falls if the precision at the new item is below the old average, and rises if it is "
            "above.",
        ),
        Claim(
            "average precision",
            "≤",
            "reciprocal rank",
            "Reciprocal rank uses only the first relevant item. The precision at later relevant items can be higher "
            "or lower.",
        ),
        Claim(
            "precision@3",
            "≥",
            "recall@3",
            "Both count the relevant items in the top three. Precision@3 divides by 3, and recall@3 divides by the "
            "number of relevant items, which can be more or less than 3.",
        ),
        Claim(
            "reciprocal rank",
            "=",
            "reverse tail",
            "Reciprocal rank can change only if none of the top three items is relevant.",
        ),
        Claim("NDCG", "=", "reverse top", "NDCG changes unless the items at ranks 1 and 3 have the same grade."),
    ),
}
