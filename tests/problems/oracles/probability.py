import math
import re
from functools import cache

import numpy as np
import sympy
from scipy import optimize, special, stats
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score
from sympy.stats import Bernoulli, E


def rows(forecasts, sizes, positives):
    labels = [np.arange(size) < hits for size, hits in zip(sizes, positives, strict=True)]
    return np.concatenate(labels).astype(int), np.repeat(forecasts, np.array(sizes, int))


def group_rates(labels, forecasts):
    """For each row, the share of positives among the rows with its forecast."""
    groups = np.unique(forecasts, return_inverse=True)[1]
    return (np.bincount(groups, labels) / np.bincount(groups))[groups]


def derive_brier_proper(facts):
    p, q = sympy.symbols("p q")
    loss = E((Bernoulli("y", p) - q) ** 2)
    (best,) = sympy.solve(loss.diff(q), q)
    floor = loss.subs(q, best)
    return {"best-report": best, "floor": floor, "regret": float((loss - floor).subs({p: facts["p"], q: facts["q"]}))}


@cache
def best_under_weight(weighted):
    p, q, w = sympy.symbols("p q w")
    positive, negative = (w, 1) if weighted == "positive" else (1, w)
    loss = -positive * p * sympy.log(q) - negative * (1 - p) * sympy.log(1 - q)
    (best,) = sympy.solve(loss.diff(q), q)
    (truth,) = sympy.solve(best - q, p)
    return best, truth


def derive_log_loss_proper(facts):
    best, truth = best_under_weight(facts["weighted"])
    values = {name: facts[name] for name in "pqw" if name in facts}
    if "q" in facts:
        return {"best-report": best, "truth": float(truth.subs(values))}
    return {"best-report": best.subs("w", 1), "weighted": best, "report": float(best.subs(values))}


def log_loss_brier(facts):
    labels, forecasts = facts["labels"], facts["forecasts"]
    brier, loss = brier_score_loss(labels, forecasts), log_loss(labels, forecasts)
    verdicts = {(1, 1): "The model on both", (1, 0): "The model on the Brier", (0, 0): "The constant on both"}
    return {"brier": brier, "log-loss": loss, "against-flat": verdicts[brier < 0.25, loss < math.log(2)]}


def charge_of(facts):
    """The expected charge as a function of the truth and the report, read from the printed rule."""
    if "cut" in facts:
        cut, miss, alarm = facts["cut"]
        past = np.greater_equal if facts["alarm at the cut"] else np.greater
        return lambda p, q: np.where(past(q, cut), (1 - p) * alarm, p * miss)
    return printed_charge(*facts["charges"])


@cache
def printed_charge(*texts):
    symbols = str.maketrans({"−": "-", "·": "*", "²": "**2", "³": "**3", "⁴": "**4", "√": "sqrt"})
    if_event, if_not = (sympy.lambdify(sympy.Symbol("q"), sympy.sympify(text.translate(symbols))) for text in texts)
    return lambda p, q: p * if_event(q) + (1 - p) * if_not(q)


def is_it_proper(facts):
    charge, truth = charge_of(facts), facts["p"]
    grid = np.arange(1, 100) / 100
    excess = charge(grid[:, None], grid) - charge(grid, grid)[:, None]
    ties = (abs(excess) < 1e-12).sum()
    kind = "Improper" if excess.min() < -1e-12 else "Strictly proper" if ties == len(grid) else "but not strictly"
    if "cut" in facts:
        reports = np.arange(101) / 100
        lowest = reports[charge(truth, reports) == charge(truth, reports).min()]
        best = lowest.min(), lowest.max()
    else:
        best = optimize.minimize_scalar(lambda q: charge(truth, q), bounds=(0, 1), options={"xatol": 1e-9}).x
    return {"honest": float(charge(truth, truth)), "best": best, "kind": kind}


def confident_miss(facts):
    def scores(usual, miss):
        labels, forecasts = [1] * (facts["n"] - 1) + [0], [usual] * (facts["n"] - 1) + [1 - miss]
        return np.array([brier_score_loss(labels, forecasts), log_loss(labels, forecasts)])

    bold, timid = scores(facts["usual"], facts["miss"]), scores(facts["timid"], 1 - facts["timid"])
    verdicts = {(1, 1): "Model 1 on both", (1, 0): "Model 1 on the Brier", (0, 0): "Model 2 on both"}
    return {
        "worst": -stats.bernoulli.logpmf(1, facts["miss"]),
        "mean": bold[1],
        "winner": verdicts[tuple(bold < timid)],
        "clip": -stats.bernoulli.logpmf(1, facts["clip"]),
    }


def brier_decomposition(facts):
    labels, forecasts = rows(*facts["groups"])

    def terms(forecasts):
        rates = group_rates(labels, forecasts)
        return {
            "Reliability term (a penalty)": np.mean((forecasts - rates) ** 2),
            "Resolution term": rates.var(),
            "Uncertainty term": labels.var(),
            "Brier score": brier_score_loss(labels, forecasts),
        }

    changes = {
        "observed rate": group_rates(labels, forecasts),
        "overall positive rate": np.full(len(labels), labels.mean()),
        "1 − f": 1 - forecasts,
        "raised by 0.1": forecasts + 0.1,
    }
    before, after = terms(forecasts), terms(next(new for end, new in changes.items() if facts["change"].endswith(end)))
    f, r = sympy.symbols("f r")
    return {
        "one-group": r * (1 - f) ** 2 + (1 - r) * f**2,
        "reliability": before["Reliability term (a penalty)"],
        "resolution": before["Resolution term"],
        "moves": {name: (before[name], after[name]) for name in before},
    }


def calibrated_but_useless(facts):
    labels, rival = rows(*facts["rival"])
    flat = np.full(len(labels), labels.mean())
    brier = brier_score_loss(labels, flat)
    winner = "The new model:" if brier_score_loss(labels, rival) < brier else "The constant model:"
    return {"brier": brier, "log-loss": log_loss(labels, flat), "winner": winner}


def auc_vs_log_loss(facts):
    models = {name: rows(*groups) for name, groups in facts["models"].items()}
    cost = {
        "order": lambda y, p: -roc_auc_score(y, p),
        "numbers": log_loss,
        "repair": lambda y, p: log_loss(y, group_rates(y, p)),
    }[facts["consumer"]]
    labels, forecasts = models[facts["asked"]]
    return {
        "auc": roc_auc_score(labels, forecasts),
        "repaired": log_loss(labels, group_rates(labels, forecasts)),
        "ship": f"Model {min(models, key=lambda name: cost(*models[name]))}",
    }


def simplest_map(forecasts, rates):
    logits = special.logit(forecasts)
    slope, intercept = np.polyfit(logits, special.logit(rates), 1)
    if abs(special.expit(slope * logits + intercept) - rates).max() < 0.02:
        return "Temperature" if abs(intercept) < 0.05 else "Platt"
    return "Isotonic" if np.all(np.diff(rates) >= 0) else "None"


def recalibrate(facts):
    labels, scores, text = facts["labels"], np.array(facts["scores"]), facts["method"]
    figures = [float(figure.replace("− ", "-")) for figure in re.findall(r"(?:− )?\d+(?:\.\d+)?", text)]
    if "temperature scaling" in text:
        mapped = special.expit(special.logit(scores) / figures[0])
    elif "Platt scaling" in text:
        mapped = special.expit(figures[0] * special.logit(scores) + figures[1])
    else:
        mapped = IsotonicRegression().fit_transform(scores, labels)
    forecasts, sizes, positives = facts["held_out"]
    return {
        "mapped": mapped[list(scores).index(facts["score"])],
        "moves": {
            "AUC": (roc_auc_score(labels, scores), roc_auc_score(labels, mapped)),
            "Number of predictions ≥ 0.5": (sum(scores >= 0.5), sum(mapped >= 0.5)),
            "Highest prediction": (scores.max(), mapped.max()),
        },
        "repair": simplest_map(forecasts, np.divide(positives, sizes)),
    }


def auc_up_loss_worse(facts):
    scores = np.repeat(*facts["histogram"])
    bias = scores.mean() - facts["base_rate"]
    spread = "squeezed" if np.ptp(scores) < 0.25 else "pushed out" if np.ptp(scores) > 0.9 else None
    fault = "too high" if bias > 0.08 else "too low" if bias < -0.08 else spread
    return {"fault": fault, "bar-loss": log_loss(*rows(*([figure] for figure in facts["bar"])))}


def reliability_ece(facts):
    labels, forecasts = rows(*facts["bins"])
    gaps = group_rates(labels, forecasts) - forecasts
    shapes = {
        "too low": gaps > 0,
        "too high": gaps < 0,
        "Overconfident": gaps * (forecasts - 0.5) < 0,
        "Underconfident": gaps * (forecasts - 0.5) > 0,
    }
    return {
        "gap": gaps[forecasts == facts["forecast"]].mean(),
        "ece": abs(gaps).mean(),
        "shape": [name for name, holds in shapes.items() if holds.all()],
    }


def normalized_entropy(facts):
    baselines = {name: stats.entropy([rate, 1 - rate]) for name, (rate, _) in facts["places"].items()}
    ne = {name: loss / baselines[name] for name, (_, loss) in facts["places"].items()}
    return {"baseline": baselines[facts["asked"]], "ne": ne[facts["asked"]], "better": min(ne, key=ne.get)}


def copc(facts):
    forecasts, sizes, clicks = map(np.array, facts["segments"])
    predicted = forecasts * sizes
    each = clicks / predicted
    repair = "its own factor" if np.ptp(each) > 1e-9 else "up by" if each[0] > 1 else "down by"
    return {"predicted": predicted[facts["asked"]], "overall": clicks.sum() / predicted.sum(), "repair": repair}


def bid_miscalibration(facts):
    margins = facts["value"] * np.array(facts["clicks"]) - facts["prices"]
    won = facts["value"] * np.array(facts["predicted"]) > facts["prices"]
    leaks = {(1, 0): "Overbidding only", (0, 1): "Underbidding only", (1, 1): "Both"}
    return {
        "profit": margins[won].sum(),
        "lost": margins.clip(0).sum() - margins[won].sum(),
        "leak": leaks[any(margins[won] < 0), any(margins[~won] > 0)],
    }
