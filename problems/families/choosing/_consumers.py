"""What uses a model's output, and so which metric should judge it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Consumer:
    """`runner_up` is the metric that people often choose instead, and `flaw` says what it gets wrong here."""

    metric: str
    fits_when: str
    reason: str
    runner_up: str
    flaw: str
    stories: Sequence[str]


CONSUMERS = {
    "scores": {
        "equal errors": Consumer(
            "accuracy",
            "the threshold is fixed and both kinds of error cost the same",
            "The threshold is fixed and both errors cost the same, so the total cost depends only on the number of "
            "errors, which accuracy measures.",
            "ROC-AUC",
            "averages over thresholds that will never be used",
            (
                "Tickets predicted to be about billing (label 1) go to the billing team, and the rest go to the "
                "technical team. Every misrouted ticket costs one transfer.",
                "Packages predicted to be international (label 1) go to the airport, and the rest go by truck. Every "
                "misrouted package costs $2.",
            ),
        ),
        "expensive false negatives": Consumer(
            "the cost 5·FN + FP",
            "the threshold is fixed and a false negative costs five times as much as a false positive",
            "The threshold is fixed and a false negative costs five times as much as a false positive, so the total "
            "cost is proportional to 5·FN + FP.",
            "accuracy",
            "gives false negatives and false positives the same cost",
            (
                "Parts flagged as defective (label 1) are scrapped. Scrapping a good part costs $8, and shipping a "
                "defective one costs $40.",
                "Payments flagged as fraud (label 1) are blocked. Blocking a legitimate one costs $20, and approving "
                "a fraudulent one costs $100.",
            ),
        ),
        "three slots": Consumer(
            "precision@3",
            "only the three highest-scoring examples are acted on",
            "Only the three highest scores are acted on, so what matters is how many of those are positive, which "
            "precision@3 measures.",
            "ROC-AUC",
            "also depends on the order of the examples below the top three",
            (
                "An auditor ignores the threshold and investigates the three highest-scoring invoices in each batch. "
                "Finding any fraudulent invoice (label 1) is worth the same.",
                "A sales rep ignores the threshold and calls the three highest-scoring leads in each batch. "
                "Reaching any buyer (label 1) is worth the same.",
            ),
        ),
        "pairs": Consumer(
            "ROC-AUC",
            "each decision compares a random positive with a random negative",
            "Each decision compares a random positive with a random negative, and ROC-AUC is the fraction of those "
            "pairs that the model orders correctly.",
            "accuracy",
            "depends on a threshold that the decision does not use",
            (
                "A dealer is shown one random fake item (label 1) and one random authentic item, and rejects the one "
                "that scores higher.",
                "A tool is given one random AI-generated recording (label 1) and one random real recording, and "
                "reports the one that scores higher as AI-generated.",
            ),
        ),
        "probabilities": Consumer(
            "the Brier score",
            "the scores are used as probabilities, across the whole range of thresholds",
            "Each decision compares the score with a threshold, and these thresholds are spread uniformly from 0 to "
            "1. The average loss from wrong decisions is then proportional to the Brier score.",
            "ROC-AUC",
            "depends only on the order of the scores and ignores their calibration",
            (
                "Many clients use the scores. Each has its own threshold c, and pays c per false positive and 1 − c "
                "per false negative. The thresholds are spread uniformly from 0 to 1.",
                "A contract pays $1 if the label is 1. A trader buys it when its price is below the score, and "
                "otherwise sells it. Prices are spread uniformly from $0 to $1.",
            ),
        ),
    },
    "forecasts": {
        "per unit": Consumer(
            "MAE",
            "every unit of error costs the same, in either direction",
            "Every unit of error costs the same, in either direction, so the total cost is proportional to MAE.",
            "RMSE",
            "penalizes one large error more than several small errors with the same total",
            (
                "A wind farm sells its forecast output, and pays $30 for each unit of error, over or under.",
                "A warehouse schedules driver hours from the forecast. Each extra or missing hour costs $25.",
            ),
        ),
        "squared": Consumer(
            "RMSE",
            "the cost grows with the square of the error",
            "The cost grows with the square of the error, so the total cost is proportional to the mean squared error. "
            "RMSE is its square root, and ranks models in the same order.",
            "MAE",
            "penalizes one large error no more than several small errors with the same total",
            (
                "A power grid pays to correct forecast errors in either direction, and twice the error costs four "
                "times as much.",
                "A factory sets an oven's temperature from the forecast. An error in either direction causes waste, "
                "and three times the error causes nine times the waste.",
            ),
        ),
        "relative": Consumer(
            "MAPE",
            "the cost is proportional to the percentage error",
            "Each error costs in proportion to its size as a percentage of the actual value, so the total cost is "
            "proportional to MAPE.",
            "MAE",
            "penalizes an error of 5 equally whether the actual value is 10 or 100",
            (
                "An appraiser refunds a client $5 for every 1% of the sale price by which the estimate is too high "
                "or too low.",
                "Each store, large or small, fines its supplier $10 for every 1% of actual sales by which the "
                "forecast is too high or too low.",
            ),
        ),
        "expensive shortage": Consumer(
            "pinball loss at τ = 0.8",
            "a forecast that is too low costs four times as much per unit as one that is too high",
            "A forecast that is too low costs four times as much per unit as one that is too high, so the total cost "
            "is proportional to pinball loss with τ = 4/(4 + 1).",
            "MAE",
            "penalizes forecasts that are too low and too high equally",
            (
                "A bakery bakes as many loaves as forecast. It loses $2 for each loaf of unmet demand, and each "
                "unsold loaf costs $0.50.",
                "A courier promises the forecast delivery time. It pays $4 for each minute late, and loses $1 for "
                "each minute early.",
            ),
        ),
        "expensive surplus": Consumer(
            "pinball loss at τ = 0.2",
            "a forecast that is too high costs four times as much per unit as one that is too low",
            "A forecast that is too high costs four times as much per unit as one that is too low, so the total cost "
            "is proportional to pinball loss with τ = 1/(1 + 4).",
            "pinball loss at τ = 0.8",
            "puts the larger penalty on forecasts that are too low, which is the cheaper error here",
            (
                "A fish market buys the forecast amount. It loses $3 for each pound of unmet demand, and each "
                "unsold pound costs $12.",
                "A solar farm commits to deliver the forecast output. Each unit that it fails to deliver costs $20, "
                "and each surplus unit loses $5.",
            ),
        ),
    },
    "list": {
        "three tiles": Consumer(
            "precision@3",
            "only the top three are seen, and their order and grades do not matter",
            "Users see only the top three, in no particular order, and all relevant items are worth the same. "
            "Precision@3 measures exactly that.",
            "NDCG",
            "depends on grades, order and lower ranks, none of which matter here",
            (
                "A widget shows the top three side by side, and earns the same for each that is relevant.",
                "An email offers the top three in random order, and each relevant one is equally likely to sell.",
            ),
        ),
        "first hit": Consumer(
            "reciprocal rank",
            "only the rank of the first relevant item matters",
            "The user stops at the first relevant item, so only its rank matters, which reciprocal rank measures.",
            "precision@3",
            "gives credit for relevant items beyond the first, and ignores the order of the top three",
            (
                "A user reads the items (help pages) in order and stops at the first relevant one. Sooner is better.",
                "A support agent tries each suggested fix in order until one is relevant. The fewer tries, the better.",
            ),
        ),
        "context": Consumer(
            "recall@5",
            "the top five are all read, and the goal is to include as many relevant items as possible",
            "Only the top five are read, in any order, so what matters is the fraction of all relevant items "
            "that are in the top five, which recall@5 measures.",
            "reciprocal rank",
            "rewards only the first relevant item, however many others are left out",
            (
                "A language model reads the top five in any order, and needs as many of the relevant passages as it "
                "can get.",
                "A lawyer is sent the top five to read in full, and every missing relevant document is equally costly.",
            ),
        ),
        "browsing": Consumer(
            "NDCG",
            "higher grades are worth more, and items further down are gradually less likely to be seen",
            "An item's value is proportional to its grade, and the chance that it is seen is 1/log₂(rank + 1). NDCG "
            "makes the same assumptions.",
            "precision@3",
            "ignores how relevant an item is, and treats ranks 1 to 3 equally",
            (
                "Shoppers reach rank r with probability 1/log₂(r + 1), and spend in proportion to each item's grade.",
                "A reader opens the item at rank r with probability 1/log₂(r + 1), and enjoys it in proportion to its "
                "grade.",
            ),
        ),
    },
}
