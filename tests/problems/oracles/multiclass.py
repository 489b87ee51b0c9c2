import numpy as np
from sklearn import metrics

from tests.problems.oracles.confusion import plain, score


def micro_macro_weighted(facts):
    truth, predicted = np.divmod(np.repeat(np.arange(9), np.ravel(facts["matrix"])), 3)
    scores = {
        f"{average} {name}": value
        for average in ("micro", "macro", "weighted")
        for name, value in zip(
            ("precision", "recall", "F1"),
            metrics.precision_recall_fscore_support(truth, predicted, average=average)[:3],
            strict=True,
        )
    }
    accuracy = np.mean(truth == predicted)
    return {
        "micro-f1": scores["micro F1"],
        "macro": scores[f"macro {facts['rate']}"],
        "weighted-f1": scores["weighted F1"],
        "accuracy": [
            name for name in facts["options"] if np.isclose(scores[name], accuracy) == facts["asks_for_equal"]
        ],
    }


def rare_class_hidden(facts):
    sizes = np.array(facts["sizes"])

    def recall(name, average):
        right = np.array(facts["right"][name])
        return metrics.recall_score(
            [0, 1, 2] * 2, [0, 1, 2, 2, 0, 0], average=average, sample_weight=[*right, *(sizes - right)]
        )

    average = {"rows": "micro", "classes": "macro"}[facts["votes"]]
    return {
        "micro": recall(facts["asked"], "micro"),
        "macro": recall(facts["asked"], "macro"),
        "ship": f"{max(facts['right'], key=lambda name: recall(name, average))}, because its {average}",
    }


def average_of_averages(facts):
    def summaries(name, counts):
        return np.mean([plain(name, *row) for row in counts]), score(name, *counts.sum(axis=0))

    counts = np.array(list(facts["regions"].values()))
    is_chosen = np.array(list(facts["regions"])) == facts["chosen"]
    chosen, others = counts[is_chosen], counts[~is_chosen]
    later = np.vstack([chosen, others.sum(axis=0)] if facts["others_merge"] else [3 * chosen, others])
    (mean, pooled), (later_mean, later_pooled) = summaries(facts["rate"], counts), summaries(facts["rate"], later)
    weights = {
        "predicted positives": counts @ [1, 1, 0, 0],
        "actual positives": counts @ [1, 0, 1, 0],
        "examples": counts.sum(axis=1),
    }
    rates, target = [plain(facts["rebuilt"], *row) for row in counts], summaries(facts["rebuilt"], counts)[1]
    return {
        "mean": mean,
        "pooled": pooled,
        "growth": {"The unweighted mean": (mean, later_mean), "The pooled value": (pooled, later_pooled)},
        "weights": [name for name, weight in weights.items() if np.isclose(np.average(rates, weights=weight), target)],
    }
