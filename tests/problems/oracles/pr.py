import numpy as np
import sympy
from sklearn import metrics

TRUTH, FLAGS = [1, 0, 1, 0], [1, 1, 0, 0]


def cells(tpr, fpr, prevalence):
    """The shares of TP, FP, FN and TN."""
    return (np.array([[tpr, fpr], [1 - tpr, 1 - fpr]]) * [prevalence, 1 - prevalence]).ravel()


def precision(tpr, fpr, prevalence):
    return metrics.precision_score(TRUTH, FLAGS, sample_weight=cells(tpr, fpr, prevalence))


def base_rate(facts):
    tpr, fpr, prevalence = facts["TPR"], facts["FPR"], facts["π"]
    catches, alarms, _, _ = np.rint(facts["n"] * cells(tpr, fpr, prevalence))
    tpr_wins = precision(facts["new_tpr"], fpr, prevalence) > precision(tpr, facts["new_fpr"], prevalence)
    return {
        "catches": catches,
        "alarms": alarms,
        "precision": precision(tpr, fpr, prevalence),
        "improve": "Raise" if tpr_wins else "Lower",
    }


def derive_precision_prevalence(facts):
    tpr, fpr, prevalence = sympy.symbols("TPR FPR π")
    odds = prevalence / (1 - prevalence) * tpr / fpr

    def scores(share):
        weights = cells(facts["TPR"], facts["FPR"], share)
        precisions, recalls, f1s, _ = metrics.precision_recall_fscore_support(
            TRUTH, FLAGS, average=None, sample_weight=weights
        )
        return {
            "precision": precisions[1],
            "NPV": precisions[0],
            "recall": recalls[1],
            "FPR": 1 - recalls[0],
            "F1": f1s[1],
        }

    before, after = scores(facts["π"]), scores(facts["other"])
    return {
        "derivation": odds / (1 + odds),
        "even-odds": sympy.solve(odds - 1, prevalence, check=False, simplify=False)[0],
        "precision": before["precision"],
        "moves": {name: (before[name], after[name]) for name in before},
    }


def review_workload(facts):
    sizes = np.array([facts["n_pos"], facts["n_neg"]])
    first, second = (facts["rates"][name] for name in facts["asked"])
    fitting = sum(sizes @ rates <= facts["team"] * facts["pace"] for rates in (first, second))
    return {
        "alarms": round(first[1] * sizes[1]),
        "per-catch": 1 / precision(*second, sizes[0] / sizes.sum()),
        "staffing": ["Neither", "Only", "Both"][fitting],
    }


def average_precision(facts):
    ranked = np.array(facts["ranked"])
    depth = np.flatnonzero(ranked)[facts["hits"] - 1] + 1
    return {
        "precision": ranked[:depth].mean(),
        "ap": metrics.average_precision_score(ranked, -np.arange(len(ranked))),
        "chance": metrics.average_precision_score(ranked, np.zeros(len(ranked))),
    }


def pr_downsampling(facts):
    labels, bands = [1, 1, 1, 0, 0, 0], [3, 2, 1] * 2

    def scores(factor):
        weights = np.r_[facts["positives"], factor * np.array(facts["negatives"])]
        fpr, tpr, _ = metrics.roc_curve(labels, bands, sample_weight=weights, drop_intermediate=False)
        return {
            "ROC-AUC": metrics.auc(fpr, tpr),
            "AP": metrics.average_precision_score(labels, bands, sample_weight=weights),
            "precision of the High band": metrics.precision_score(labels, [1, 0, 0] * 2, sample_weight=weights),
            "recall of the High band": tpr[1],
            "FPR of the High band": fpr[1],
        }

    before, after = scores(1), scores(facts["k"] if facts["shows_sample"] else 1 / facts["k"])
    return {
        "precision": after["precision of the High band"],
        "ap": after["AP"],
        "moves": {name: (before[name], after[name]) for name in before},
    }


CUES = {
    "ROC-AUC": ("very different thresholds", "random pairs"),
    "AP": ("wherever they stop", "from a few to all"),
    "Precision@k": ("never more or fewer", "has room for"),
    "Partial AUC": ("more than 1 in 20", "at least 95%"),
}


def roc_or_pr(facts):
    (metric,) = (name for name, cues in CUES.items() if any(cue in facts["situation"] for cue in cues))
    winner = max(facts["models"], key=lambda name: facts["models"][name][metric])
    return {"metric": metric, "model": f"Model {winner}", "chance": facts["positives"] / facts["rows"]}
