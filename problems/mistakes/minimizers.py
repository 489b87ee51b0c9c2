"""Mistakes about which prediction minimizes a loss."""

from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "chain-rule-sign": Mistake(
        "Got the sign of a derivative wrong",
        "By the chain rule, the derivative of (y − c)² with respect to c is −2(y − c), and that of ln(1 − q) is "
        "−1/(1 − q). To check a sign, remember that a loss falls as the prediction moves toward the actual value.",
    ),
    "minimizer-is-median": Mistake(
        "Used the median for a loss that it does not minimize",
        "The median minimizes absolute error. Squared error is minimized by the mean, pinball loss by the τ-quantile, "
        "and MAPE by the median weighted by 1/y.",
    ),
    "minimizer-is-mean": Mistake(
        "Used the mean for a loss that it does not minimize",
        "The mean minimizes squared error. Absolute error is minimized by the median, and pinball loss by a quantile. "
        "For an unfamiliar loss, find where the derivative of the expected loss changes sign.",
    ),
    "pinball-loses-sign": Mistake(
        "Gave both sides of pinball loss a positive slope",
        "Raising the prediction adds loss on the values below it and removes loss on the values above it, so the "
        "slope is (1 − τ)·F(c) − τ·(1 − F(c)).",
    ),
    "pinball-tau-swapped": Mistake(
        "Swapped τ and 1 − τ in pinball loss",
        "Pinball loss weights under-prediction by τ and over-prediction by 1 − τ. A high τ makes predicting too low "
        "expensive, so the best prediction is a high quantile.",
    ),
    "quantile-interpolated": Mistake(
        "Interpolated a quantile to minimize pinball loss",
        "On a sample, pinball loss is minimized by the sorted value at position ⌈nτ⌉. The default of np.quantile "
        "interpolates between values, and can miss the minimum.",
    ),
    "mean-of-means": Mistake(
        "Averaged two means without weighting by group size",
        "To combine means, weight each by its number of examples, or add up the totals and divide by the total count.",
    ),
    "quantile-costs-swapped": Mistake(
        "Swapped the costs of choosing too low and too high",
        "If each unit too low costs C_under and each unit too high costs C_over, the best choice is the τ-quantile, "
        "with τ = C_under/(C_under + C_over). The larger C_under is, the higher the quantile.",
    ),
    "absolute-curvature-zero": Mistake(
        "Assumed expected absolute error has no curvature",
        "Each example's absolute error is piecewise linear, but the expected loss has slope 2F(c) − 1. Its second "
        "derivative is twice the density at c.",
    ),
    "curvature-one-side": Mistake(
        "Left out the 2 in the curvature of absolute error",
        "When the prediction passes a value, that value's slope changes from −1 to +1, a jump of 2. So the second "
        "derivative of expected absolute error is twice the density.",
    ),
    "slope-one-side": Mistake(
        "Counted only one side in the slope of absolute error",
        "Raising the prediction increases the error on values below it and decreases the error on values above it. "
        "The slope is F(c) − (1 − F(c)).",
    ),
    "total-is-shortfall": Mistake(
        "Gave the shortfall instead of the ratio of totals",
        "The predicted total as a fraction of the actual total is predicted/actual. The shortfall is 1 minus that "
        "ratio.",
    ),
    "totals-assumed-right": Mistake(
        "Assumed the lowest MAE gives the right total",
        "MAE is minimized by the median, but a constant prediction matches the total only if it is the mean. On "
        "right-skewed data, the median usually gives too low a total.",
    ),
    "slope-sides-swapped": Mistake(
        "Reversed the sign of the slope of MAE or MAPE",
        "Raising the prediction increases the error on values below it and decreases the error on values above it. "
        "The slope is the weight below minus the weight above.",
    ),
    "loss-is-sum": Mistake(
        "Summed the losses instead of averaging them",
        "A mean loss or an expected cost is an average: add up the loss on each example, then divide by the number of "
        "examples.",
    ),
    "vote-is-equal": Mistake(
        "Assumed all examples have equal influence under MAPE",
        "MAPE divides each error by the actual value y, so an example's gradient has size 1/y. Small actual values "
        "have the most influence on the best prediction.",
    ),
    "vote-is-volume": Mistake(
        "Weighted examples by y instead of 1/y under MAPE",
        "Under MAPE, an example's influence on the best prediction is proportional to 1/y. Large actual values get "
        "the least weight, not the most.",
    ),
    "weights-sum-to-one": Mistake(
        "Assumed MAPE's 1/y weights add up to 1",
        "The weights 1/Y are not probabilities: their total is E[1/Y]. MAPE is minimized where half of that total "
        "lies on each side of the prediction.",
    ),
    "pinball-half-is-mae": Mistake(
        "Assumed pinball loss at τ = ½ equals MAE",
        "At τ = ½, each unit of error costs ½, so pinball loss is MAE/2. Both are minimized by the median.",
    ),
    "floor-is-rmse": Mistake(
        "Gave the standard deviation as the lowest MSE",
        "The lowest MSE of a constant prediction is the variance, σ². The standard deviation σ is the lowest RMSE.",
    ),
    "mean-of-square": Mistake(
        "Assumed E[Y²] equals the square of the mean",
        "E[Y²] = μ² + σ², the squared mean plus the variance. It equals μ² only if Y is constant.",
    ),
    "square-is-variance": Mistake(
        "Assumed E[Y²] equals the variance",
        "E[Y²] = μ² + σ², the squared mean plus the variance. It equals the variance only if the mean is 0.",
    ),
    "squared-floor-zero": Mistake(
        "Assumed the best constant has zero squared error",
        "The target still varies around its mean, so the lowest expected squared error of a constant is the variance. "
        "This is the irreducible error.",
    ),
    "min-is-argmin": Mistake(
        "Gave the best prediction instead of its loss",
        "The argmin is the prediction that minimizes the loss. The minimum is the value of the loss there, so "
        "substitute the best prediction into the loss.",
    ),
    "huber-all-squared": Mistake(
        "Squared every error in Huber loss",
        "Huber loss is e²/2 only where |e| ≤ δ. Beyond δ it is linear, δ·(|e| − δ/2), which limits the influence of "
        "outliers.",
    ),
    "huber-drops-outlier": Mistake(
        "Assumed Huber loss ignores outliers",
        "Huber loss caps the size of an outlier's gradient at δ. The outlier still affects the fit, but moving it "
        "farther away has no further effect.",
    ),
    "huber-no-offset": Mistake(
        "Left out the δ/2 in Huber loss",
        "Beyond δ, Huber loss is δ·(|e| − δ/2). Subtracting δ/2 makes the linear piece meet the quadratic piece at "
        "|e| = δ.",
    ),
    "reach-from-median": Mistake(
        "Measured from the median to match Huber loss to MSE",
        "MSE is minimized by the mean, so measure errors from the mean. Once δ covers the largest of those errors, "
        "Huber loss is minimized by the mean too.",
    ),
    "reach-is-range": Mistake(
        "Used the range of y to match Huber loss to MSE",
        "Huber loss compares δ with each error y − c, not with the range of y. It is minimized by the mean once δ "
        "covers the largest distance from the mean.",
    ),
    "left-in-log-space": Mistake(
        "Left a prediction on the log scale",
        "A model trained on log(y) outputs a log. Apply the inverse transform to get a prediction in the original "
        "units.",
    ),
    "log-mae-is-mean": Mistake(
        "Used the mean of the logs for absolute error",
        "Absolute error is minimized by the median on any scale. A log keeps the order of the values, so the middle "
        "log transforms back to the median of y.",
    ),
    "log1p-keeps-one": Mistake(
        "Forgot to subtract 1 when inverting log(1 + y)",
        "To invert log(1 + y), exponentiate and then subtract 1. For natural logs, expm1 does both.",
    ),
    "minimizer-of-live-traffic": Mistake(
        "Used live traffic to find a test set's best constant",
        "MSE is minimized by the mean of the data that it is computed on. Filtering, deduplicating or resampling a "
        "test set can change that mean.",
    ),
    "quantile-is-odds": Mistake(
        "Used the cost ratio as the quantile level",
        "If each unit too low costs C_under and each unit too high costs C_over, the quantile level is τ = "
        "C_under/(C_under + C_over). The ratio C_under/C_over is the odds, τ/(1 − τ).",
    ),
    "squared-error-predicts-higher": Mistake(
        "Assumed squared error always gives higher predictions",
        "Squared error estimates the mean, and absolute error the median. Rare high values put the mean above the "
        "median, and rare low values put it below.",
    ),
    "losses-share-a-minimizer": Mistake(
        "Assumed MSE and MAE lead to the same prediction",
        "MSE is minimized by the conditional mean, and MAE by the conditional median. On skewed data these usually "
        "differ, and more data does not close the gap.",
    ),
    "log-bias-is-constant": Mistake(
        "Assumed the bias from a log target is a fixed factor",
        "The bias depends on the spread of the residuals on the log scale. If they are normal with standard deviation "
        "σ, the mean is exp(σ²/2) times the exponentiated prediction.",
    ),
    "mse-across-test-sets": Mistake(
        "Compared MSE across different test sets",
        "Removing examples can change MSE with no change in the model. Score both models on the same examples before "
        "you compare them.",
    ),
}
