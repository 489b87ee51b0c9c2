"""Which metric? Start from how the model's output is used, then find the need."""

from collections.abc import Mapping
from dataclasses import dataclass

GUIDE_QUESTION = "How is the model's output used?"


@dataclass(frozen=True)
class Consumer:
    """`needs` maps each card's name to the problem that it is for, with the likeliest needs first."""

    title: str
    instance: str
    advice: str
    needs: Mapping[str, str]


GUIDE = (
    Consumer(
        "A yes-or-no decision",
        "block a payment, send an alert",
        "Evaluate at the threshold that you will use. Estimate the error costs if you can.",
        {
            "expected-cost": "The cost of each kind of error is known",
            "capacity": "Only a fixed number of cases can be reviewed",
            "accuracy": "All errors cost the same",
            "recall": "False negatives are the costly error",
            "precision": "Positive predictions must be reliable",
            "specificity": "Actual negatives must rarely be flagged",
            "npv": "Negative predictions must be reliable",
            "f1": "Costs are unknown, and one class matters most",
            "f-beta": "Costs are unknown, but one error is worse",
            "f1-threshold": "You need the threshold that maximizes F1",
            "mcc": "Costs are unknown, and both classes matter",
            "balanced-accuracy": "Each class counts equally, however rare",
            "confusion-matrix": "You need to see which errors are made",
        },
    ),
    Consumer(
        "A score, thresholded later",
        "a risk score with no threshold yet",
        "Evaluate the ranking, especially in the range where the threshold is likely to be.",
        {
            "roc-auc": "The threshold could be anywhere",
            "average-precision": "Positives are rare, and precision matters",
            "partial-auc": "The false positive rate has a limit",
            "gini": "You report AUC in credit scoring terms",
            "ks": "You want the separation at the best threshold",
            "binormal": "You need an operating point from an AUC alone",
            "one-vs-rest-auc": "Each of many classes has its own score",
        },
    ),
    Consumer(
        "A probability in a calculation",
        "a bid, a price, an expected loss",
        "The values matter, not just the ranking. Select models with a strictly proper scoring rule, then check "
        "calibration.",
        {
            "log-loss": "Small probabilities must be accurate too",
            "brier": "One confident error should not dominate",
            "normalized-entropy": "The event is rare, so log loss looks small",
            "ece": "People rely on the stated probabilities",
            "copc": "You need to check overall calibration",
            "recalibration": "The model ranks well but is miscalibrated",
            "prior-shift": "Training used a different class balance",
            "cross-entropy": "The target is a whole distribution",
        },
    ),
    Consumer(
        "A ranked list",
        "search, a feed, retrieval for RAG",
        "Match the metric to how people use the list. Compare rankers offline, and decide with an online test.",
        {
            "ndcg": "Relevance is graded, and the top matters most",
            "precision-at-k": "Users look at all of the top k",
            "recall-at-k": "A later stage uses only the top k",
            "mrr": "One good result is enough",
            "map": "Every relevant item should rank high",
            "ips": "The labels are clicks, with position bias",
        },
    ),
    Consumer(
        "A numeric prediction",
        "demand, a price, an arrival time",
        "Ask what an error costs. The loss decides which statistic is predicted, such as the mean or the median.",
        {
            "mse": "Totals matter, or large errors are very costly",
            "rmse": "You want MSE, but in the target's units",
            "mae": "Every unit of error costs the same",
            "pinball": "Over- and underprediction have different costs",
            "huber": "A few labels are corrupt",
            "wape": "You want error as a percentage of volume",
            "mape": "Percentage errors matter; no target is near 0",
            "smape": "You need a bounded percentage error",
            "rmsle": "Targets span orders of magnitude",
            "log-mae": "Ratios matter, and there are a few outliers",
            "mean-residual": "You need to check for overall bias",
            "r2": "You want to compare with predicting the mean",
            "adjusted-r2": "You compare linear fits without held-out data",
            "interval-coverage": "Prediction intervals must be reliable",
            "interval-score": "You compare models that predict intervals",
        },
    ),
    Consumer(
        "Classes, tags or regions",
        "routing, tagging, segmentation",
        "Decide what should count equally: each example, each class, each label or each object.",
        {
            "class-averages": "The model predicts one of many classes",
            "top-k-accuracy": "The user sees a few suggestions",
            "subset-accuracy": "The whole set of tags must be correct",
            "hamming-loss": "Each tag is a separate decision",
            "iou": "The output is a box or a mask",
        },
    ),
    Consumer(
        "Generated text",
        "answers, summaries, code",
        "Evaluate the task itself where you can. Word overlap is a weak proxy for meaning.",
        {
            "pass-at-k": "Tests can check each answer",
            "kappa": "An LLM judge must agree with human labels",
            "perplexity": "You are tracking next-token prediction",
            "bleu": "You have reference translations",
            "rouge": "You have reference summaries",
        },
    ),
    Consumer(
        "Clusters",
        "segments, topics, duplicates",
        "Use ground truth classes if you have them, and correct for chance agreement.",
        {
            "rand-index": "Ground truth classes are known",
            "purity": "Each cluster will be given one label",
            "silhouette": "There is no ground truth",
        },
    ),
    Consumer(
        "A launch decision",
        "is the new model really better?",
        "Every metric is an estimate. Compare models on the same test set, and do not tune on it.",
        {
            "mcnemar": "You compare two classifiers on one test set",
            "wilson-interval": "You need a confidence interval for a rate",
        },
    ),
)
