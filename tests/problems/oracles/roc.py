from functools import partial
from itertools import product

import numpy as np
import sympy
from scipy import integrate, special, stats
from sklearn import metrics


def auc(positives, negatives):
    return stats.mannwhitneyu(positives, negatives, method="asymptotic").statistic / len(positives) / len(negatives)


def auc_by_pairs(facts):
    rows = [facts["positives"], facts["negatives"]]
    before = auc(*rows)
    moved = 0 if facts["moves_positive"] else 1
    rows[moved] = [facts["new"] if score == facts["old"] else score for score in rows[moved]]
    return {
        "pairs": len(list(product(*rows))),
        "auc": before,
        "move": ["unchanged", "increases", "decreases"][int(np.sign(auc(*rows) - before))],
    }


def roc_staircase(facts):
    n_pos, n_neg = facts["n_pos"], facts["n_neg"]
    ranked = []
    for fpr, tpr in [*facts["corners"], (1, 1)]:
        ranked += [0] * (round(fpr * n_neg) - ranked.count(0)) + [1] * (round(tpr * n_pos) - ranked.count(1))
        if [fpr, tpr] == facts["corner"]:
            flagged = list(ranked)
    return {
        "flagged": len(flagged),
        "precision": np.mean(flagged),
        "area": metrics.roc_auc_score(ranked, -np.arange(len(ranked))),
        "misordered": sum(ranked[:place].count(0) for place, label in enumerate(ranked) if label),
    }


def derive_auc_ranks(facts):
    P, N, R, k, i = sympy.symbols("P N R k i")
    positives, negatives = facts["positives"], facts["negatives"]
    rank_sum = stats.rankdata(positives + negatives)[: len(positives)].sum()
    from_ranks = (R - sympy.summation(i, (i, 1, P))) / (P * N)
    assert np.isclose(float(from_ranks.subs({P: facts["P"], N: facts["N"], R: rank_sum})), auc(positives, negatives))
    return {
        "rectangle": (1 / N) * (k / P),
        "derivation": from_ranks,
        "rank-sum": rank_sum,
        "auc": auc(positives, negatives),
    }


TRANSFORMS = {
    "100·s − 50": lambda s: 100 * s - 50,
    "50 − 100·s": lambda s: 50 - 100 * s,
    "s²": np.square,
    "(1 − s)²": lambda s: np.square(1 - s),
    "1/(1 − s)": lambda s: np.reciprocal(1 - s),
    "1/s": np.reciprocal,
    "ln(s)": np.log,
    "−ln(s)": lambda s: -np.log(s),
    "−ln(1 − s)": lambda s: -np.log1p(-s),
    "ln(1 − s)": lambda s: np.log1p(-s),
    "ln(s/(1 − s))": special.logit,
    "ln((1 − s)/s)": lambda s: -special.logit(s),
    **{f"min(s, {tenth / 10})": partial(np.minimum, tenth / 10) for tenth in range(10)},
    **{f"max(s, {tenth / 10})": partial(np.maximum, tenth / 10) for tenth in range(10)},
}


def auc_transforms(facts):
    rows = np.array(facts["positives"]), np.array(facts["negatives"])
    return {
        "auc": auc(*rows),
        "moves": {name: (auc(*rows), auc(*map(TRANSFORMS[name], rows))) for name in facts["transforms"]},
        "rounded": (np.mean(rows[0] >= facts["cut"]) + np.mean(rows[1] < facts["cut"])) / 2,
    }


def auc_prevalence(facts):
    high, low = sorted(facts["positives"]), sorted(facts["negatives"])

    def changed(kind, scores, times):
        rows = {"positive": high, "negative": low}
        rows[kind] = np.repeat(rows[kind], np.where(np.isin(rows[kind], scores), times, 1))
        return auc(*rows.values())

    return {
        "auc": auc(high, low),
        "moves": {name: (auc(high, low), changed(**change)) for name, change in facts["changes"].items()},
        "easy": auc(high, low + [0] * facts["added"]),
        "pooled": auc(high + [score + 1 for score in high], low + [score + 1 for score in low]),
    }


def crossing_curves(facts):
    fpr, curves = facts["fpr"], facts["tpr"]
    stop = fpr.index(facts["budget"]) + 1
    areas = {name: metrics.auc(fpr, tpr) for name, tpr in curves.items()}
    winner = max(curves, key=lambda name: np.interp(facts["budget"], fpr, curves[name]))
    return {
        "auc": areas[facts["whole"]],
        "partial": metrics.auc(fpr[:stop], curves[facts["partial"]][:stop]),
        "choice": f"{winner}, {'which also' if winner == max(areas, key=areas.get) else 'although'}",
    }


def gini_ks(facts):
    bad, good = (np.repeat([4, 3, 2, 1], facts[outcome]) for outcome in ("defaulted", "repaid"))
    test = stats.ks_2samp(bad, good, method="asymp")
    return {
        "gini": 2 * auc(bad, good) - 1,
        "auc": auc(bad, good),
        "ks": test.statistic,
        "cut": {3: "Decline Poor only", 2: "Poor and Fair only", 1: "Poor, Fair and Good only"}[
            test.statistic_location
        ],
    }


def binormal_auc(facts):
    high, low = (facts[f"μ_{kind}"] for kind in ("pos", "neg"))
    high_spread, low_spread = (facts[f"σ_{kind}"] for kind in ("pos", "neg"))
    grid = np.linspace(high - 10 * high_spread, high + 10 * high_spread, 801)
    return {
        "spread": np.hypot(high_spread, low_spread),
        "auc": integrate.simpson(
            stats.norm.pdf(grid, high, high_spread) * stats.norm.cdf(grid, low, low_spread), x=grid
        ),
        "fpr": stats.norm.sf(high - facts["below"] * high_spread, low, low_spread),
    }


def build_a_ranking(facts):
    loss = metrics.log_loss if facts["loss"] == "log loss" else metrics.brier_score_loss

    def scores(values):
        return np.array([values[name] for name in "abxyz"])

    def area(row):
        return np.mean((1 + np.sign(row[:2, None] - row[2:])) / 2)

    def distances(values):
        return np.abs(scores(values) - facts["centre"]).round(12)

    return {
        "auc": 1 - (facts["losses"] + facts["ties"] / 2) / 6,
        "miscalibrated": lambda values: (
            area(scores(values)) == 1 and loss([1, 1, 0, 0, 0], scores(values)) > facts["bound"]
        ),
        "informative": lambda values: area(scores(values)) == 0.5 and area(distances(values)) == 1,
    }
