import numpy as np
import sympy
from scipy.optimize import brentq, linprog
from scipy.stats import hmean
from sklearn import metrics

SCORERS = {
    "accuracy": metrics.accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "F1": metrics.f1_score,
    "MCC": metrics.matthews_corrcoef,
}


def score(name, tp, fp, fn, tn):
    return SCORERS[name]([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])


def mcc_from_counts(facts):
    tp, fp, fn, tn = (facts[cell] for cell in ("TP", "FP", "FN", "TN"))
    unchanged = {
        name: np.isclose(score(name, tp, fp, fn, tn), score(name, tp, fn, fp, tn)) for name in facts["options"]
    }
    return {
        "agreement": round(np.linalg.det([[tp, fn], [fp, tn]])),
        "mcc": score("MCC", tp, fp, fn, tn),
        "swap": [name for name, same in unchanged.items() if same == facts["asks_for_same"]],
    }


def cells(facts):
    return [facts[cell] for cell in ("TP", "FP", "FN", "TN")]


def share(chosen, among):
    return chosen / among if among else np.nan


def plain(name, tp, fp, fn, tn):
    """By counting, which is far quicker than scikit-learn and keeps 0/0 undefined."""
    recall, specificity = share(tp, tp + fn), share(tn, tn + fp)
    if name == "MCC":
        covariance = np.cov([1, 0, 1, 0], [1, 1, 0, 0], aweights=[tp, fp, fn, tn], ddof=0)
        return share(covariance[0, 1], np.sqrt(covariance[0, 0] * covariance[1, 1]))
    return {
        "accuracy": 1 - (fp + fn) / (tp + fp + fn + tn),
        "balanced accuracy": np.mean([recall, specificity]),
        "precision": share(tp, tp + fp),
        "recall": recall,
        "specificity": specificity,
        "FPR": 1 - specificity,
        "NPV": share(tn, tn + fn),
        "F1": share(tp, np.mean([tp + fp, tp + fn])),
    }[name]


def moves(before, after, names=("precision", "recall", "specificity", "FPR", "NPV", "F1")):
    return {name: (plain(name, *before), plain(name, *after)) for name in names}


def cells_at(facts, threshold):
    tn, fp, fn, tp = metrics.confusion_matrix(facts["truths"], np.array(facts["scores"]) >= threshold).ravel()
    return tp, fp, fn, tn


def accuracy_paradox(facts):
    tp, fp, fn, tn = cells(facts)
    return {
        "idle-accuracy": score("accuracy", 0, 0, tp + fn, fp + tn),
        "model-accuracy": score("accuracy", tp, fp, fn, tn),
        "ship": "The model" if facts["k"] * fn + fp < facts["k"] * (tp + fn) else "Flagging nothing",
    }


def rates_from_counts(facts):
    before = np.array(cells(facts))
    grows = np.array([True, False, True, False]) == facts["positives_grow"]
    mix = moves(before, np.where(grows, facts["factor"] * before, before))
    return {**{name.lower(): values[0] for name, values in mix.items()}, "mix": mix}


def build_a_matrix(facts):
    def meets(conditions):
        def check(values):
            gaps = [
                (plain(name, *cells(values)) - bound) * (1 if way == "≥" else -1) for name, way, bound in conditions
            ]
            return min(gaps) > -1e-12

        return check

    accuracy, recall = facts["A"], facts["R"]
    limits = [[0, 1, 1, 0], [1 - recall, 0, -recall, 0]]
    most_positives = linprog([-1, 0, -1, 0], limits, [1 - accuracy, 0], [[1, 1, 1, 1]], [1])
    return {
        "accurate": meets([("accuracy", "≥", accuracy), ("recall", "≤", recall)]),
        "harder": meets(facts["harder"]),
        "most-prevalence": -most_positives.fun,
    }


def confusion_from_rows(facts):
    before, after = cells_at(facts, facts["threshold"]), cells_at(facts, facts["other"])
    names = ["true positives", "false positives", "false negatives", "true negatives"]
    return {
        "true-positives": before[0],
        "type-one": before[1],
        "type-two": before[2],
        "moved": dict(zip(names, zip(before, after, strict=True), strict=True)),
    }


def counts_from_rates(facts):
    positives = facts["N"] * facts["prevalence"]
    negatives, tp = facts["N"] - positives, positives * facts["recall"]
    rate = next(name for name in ("FPR", "specificity", "precision") if name in facts)
    fp = brentq(lambda fp: plain(rate, tp, fp, positives - tp, negatives - fp) - facts[rate], 0, negatives)
    return {
        "caught": tp,
        "false-alarms": fp,
        "left-alone": negatives - fp,
        "capacity": "Yes" if tp + fp <= facts["capacity"] else "No",
    }


def derive_accuracy_weights(facts):
    def counts(p, recall, specificity):
        return p * recall, (1 - p) * (1 - specificity), p * (1 - recall), (1 - p) * specificity

    current, retrained = counts(facts["p"], facts["R"], facts["S"]), counts(facts["p"], *facts["retrained"])
    _, fp, fn, _ = counts(*sympy.symbols("p R S"))
    return {
        "weights": 1 - fp - fn,
        "balanced": metrics.balanced_accuracy_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=current),
        "winner": "Retrained" if score("accuracy", *retrained) > score("accuracy", *current) else "Current",
    }


def f1_harmonic(facts):
    f1, strong = hmean([facts["P"], facts["R"]]), facts["R" if facts["weak"] == "P" else "P"]
    return {
        "f1": f1,
        "rival": "The rival" if facts["rival"] > f1 else "The original",
        "needed": brentq(lambda weak: 2 / (1 / weak + 1 / strong) - facts["F"], 0.01, 1),
    }


def derive_f1_counts(facts):
    tp, fp, fn, tn = cells(facts)
    changed = {
        "1,000 negatives are added, and none is flagged": (tp, fp, fn, tn + 1000),
        "The FP and FN counts are swapped": (tp, fn, fp, tn),
        "Actual positives double, at the same recall": (2 * tp, fp, 2 * fn, tn),
        "Actual positives are halved, at the same recall": (tp / 2, fp, fn / 2, tn),
        "Actual negatives are halved, at the same FPR": (tp, fp / 2, fn, tn / 2),
        "Ten true negatives become false positives": (tp, fp + 10, fn, tn - 10),
    }
    hits, alarms, misses = sympy.symbols("TP FP FN")
    return {
        "in-counts": 2 / ((hits + alarms) / hits + (hits + misses) / hits),
        "live": score("F1", tp, facts["factor"] * fp, fn, facts["factor"] * tn),
        "changes": {name: (plain("F1", tp, fp, fn, tn), plain("F1", *after)) for name, after in changed.items()},
    }


def f_beta(facts):
    def weighted_harmonic(beta, tp, fp, fn):
        return (1 + beta**2) / ((tp + fp) / tp + beta**2 * (tp + fn) / tp)

    beta, (tp, fp, fn) = facts["β"], (facts["TP"], facts["FP"], facts["FN"])
    models = [(tp, fp, fn), facts["B"]]
    cheaper = min(models, key=lambda model: facts["alarm_cost"] * model[1] + facts["miss_cost"] * model[2])
    with_misses = weighted_harmonic(beta, tp, fp, fn + facts["misses"])
    return {
        "f-beta": metrics.fbeta_score([1, 0, 1], [1, 1, 0], beta=beta, sample_weight=[tp, fp, fn]),
        "exchange": brentq(lambda extra: weighted_harmonic(beta, tp, fp + extra, fn) - with_misses, 0, 1000),
        "choose": [
            f"β = {b}" for b in (0.5, 2) if max(models, key=lambda model: weighted_harmonic(b, *model)) == cheaper
        ],
    }


def easy_negatives(facts):
    tp, fp, fn, tn = padded = cells(facts)
    return {
        "accuracy": score("accuracy", *padded),
        "mcc": score("MCC", *padded),
        "others": moves((tp, fp, fn, tn - facts["padding"]), padded),
    }


def derive_mcc_limit(facts):
    tp, fp, fn, _ = cells(facts)
    limit = score("MCC", tp, fp, fn, 1e10)
    precision, recall, hits, alarms, misses = sympy.symbols("P R TP FP FN")
    in_rates = sympy.sqrt(precision * recall)
    in_counts = in_rates.subs({precision: hits / (hits + alarms), recall: hits / (hits + misses)})
    assert np.isclose(float(in_counts.subs({hits: tp, alarms: fp, misses: fn})), limit)
    return {
        "limit": in_counts,
        "in-rates": in_counts,
        "value": limit,
        "target": "Yes" if limit > facts["target"] else "No",
    }


def trivial_baselines(facts):
    def blind(name, chance):
        positives, negatives = facts["positives"], facts["rows"] - facts["positives"]
        return plain(name, chance * positives, chance * negatives, (1 - chance) * positives, (1 - chance) * negatives)

    best = max(blind(facts["metric"], chance) for chance in np.linspace(0, 1, 21))
    return {
        "flag-all": blind("F1", 1),
        "coin": blind(facts["coin_metric"], facts["chance"]),
        "vendor": "Yes" if facts["quoted"] > best else "No",
    }


def optimist_pessimist(facts):
    at = {name: cells_at(facts, facts[name]) for name in ("pessimist", "optimist")}
    rate, bar = facts["rule"]
    return {
        "precision": plain("precision", *at["optimist"]),
        "recall": plain("recall", *at["pessimist"]),
        "step": moves(at["pessimist"], cells_at(facts, facts["step"])),
        "rule": [name for name, counts in at.items() if plain(rate, *counts) >= bar],
    }


def undefined_metrics(facts):
    days, rate = facts["days"], facts["rate"]
    return {
        "one-day": plain(facts["asked"], *days[facts["day"]]),
        "dashboard": np.nan_to_num([plain(rate, *counts) for counts in days.values()]).mean(),
        "pooled": score(rate, *np.sum(list(days.values()), axis=0)),
    }
