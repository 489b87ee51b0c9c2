"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Tries to lower RMSE without asking what customers care about.",
        "Also says that many orders are late even when the estimates are unbiased.",
        "If the model's estimates were unbiased, what share of orders would be late?",
        "About half, if the errors are symmetric. With a long tail of delays, usually somewhat fewer orders are late, "
        "but they are late by more. An estimate of the mean is therefore not a reliable promise.",
    ),
    "compute": Rubric(
        "Lets positive and negative errors cancel, or cannot say how MAE and RMSE differ.",
        "Also says that a large gap between RMSE and MAE means that the errors vary a lot in size.",
        "When are MAE and RMSE equal?",
        "They are equal only when all the errors have the same absolute value. Otherwise RMSE is larger, and the gap "
        "grows as the absolute errors vary more.",
    ),
    "derive": Rubric(
        "Gives the mean as the best estimate for every loss.",
        "Also explains why adding a fixed buffer to the old estimate is not enough.",
        "Why not keep the current model and add ten minutes to every estimate?",
        "The uncertainty differs between orders. A fixed buffer can be tuned to the right overall on-time rate, but it "
        "will be too long for a short trip at noon and too short for a long trip in the rain. Quantile regression sets "
        "a separate buffer for each order.",
    ),
    "adapt": Rubric(
        "Drops the order as an outlier without checking it, or cannot update the metrics.",
        "Updates the metrics from their totals, and says why a real delay is treated differently from a data error.",
        "Would you keep this order in the training data? In the test data?",
        "The delay is real, so keep it in the test data. For training, keep it if you want to estimate the mean. To "
        "limit its influence, use a robust loss such as MAE or pinball loss. Drop an example only if it is a data "
        "error.",
    ),
    "explain": Rubric(
        "Judges the shortfall without considering the sample size.",
        "Also questions whether the orders are independent, and proposes checking each neighborhood.",
        "Suppose that the overall on-time rate matches the target. Could it be off target in every neighborhood?",
        "Yes. On-time rates above the target in some neighborhoods can offset rates below it in the others. Check by "
        "neighborhood, hour and distance. Also compare pinball loss, in which the two kinds of error do not cancel.",
    ),
}
