"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Accepts the high accuracy as proof that the model is good.",
        "Also asks how and when the labels arrive.",
        "Once the model blocks a payment, how will you learn whether it was fraudulent?",
        "Usually you will not, because a blocked payment never produces a chargeback. You can ask the cardholder. You "
        "can also approve a small random sample of flagged payments, and weight each by the inverse of its sampling "
        "probability.",
    ),
    "compute": Rubric(
        "Confuses precision, recall and the false positive rate, even after a hint.",
        "Also says which metrics would change if fraud became rarer.",
        "Next month there is half as much fraud, and the model is unchanged. Which of these metrics change?",
        "Precision and F1 fall, because true positives are halved while false positives barely change. Recall and the "
        "false positive rate stay the same, as long as the payments within each class look the same as before.",
    ),
    "derive": Rubric(
        "Keeps a threshold of 0.5 or tunes for F1, even though the costs are known.",
        "Also says that the formula requires calibrated probabilities, and that the loss depends on the payment "
        "amount.",
        "Suppose that a false negative costs the full amount of the payment. What is the decision rule then?",
        "Block when p × amount is greater than (1 − p)·C_fp. The threshold becomes C_fp/(C_fp + amount), so larger "
        "payments are blocked at lower probabilities.",
    ),
    "adapt": Rubric(
        "Treats the new score as the true probability of fraud.",
        "Converts to odds right away, and says which offline metrics would not detect the change.",
        "If nobody corrected the scores, which monitoring chart would show the problem first?",
        "The share of payments blocked, or the mean score compared with the usual fraud rate. Both jump on the first "
        "day, and neither needs new labels. A reliability diagram would also show it, but only after the chargebacks "
        "arrive.",
    ),
    "explain": Rubric(
        "Chooses by accuracy, or gives no recommendation.",
        "Also notes that one threshold per model is not a fair comparison, and says what to test next.",
        "How precisely do you need to know the two costs?",
        "Only their ratio matters. The total costs are equal when C_fn/C_fp equals the number of false positives that "
        "the vendor avoids per extra false negative. You only need to know whether the ratio is above or below that "
        "number.",
    ),
}
