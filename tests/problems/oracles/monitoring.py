from fractions import Fraction

import numpy as np
import sympy
from scipy import stats


def leaks(step, facts):
    timeline = ["checkout", "packing", "shipping", "transit", "delivery"]
    future = timeline[timeline.index(facts["moment"]) + 1 :]
    shares_customers = "splitting orders" in step and facts["served"] == "new"
    return shares_customers or f"set {facts['reported']}" in step or any(event in step for event in future)


def tuned_on_test(facts):
    grid = np.linspace(-8, 8, 801)
    expected_best = (grid[1:] + grid[:-1]) / 2 @ np.diff(stats.norm.cdf(grid) ** facts["tries"])
    assert round(expected_best, 2) == facts["luck"]
    error = stats.binom.std(facts["n"], facts["p"]) / facts["n"]
    return {
        "standard-error": error,
        "optimism": facts["luck"] * error,
        "leak": [step for step in facts["steps"] if leaks(step, facts)],
    }


def slice_reversal(facts):
    rates = {name: np.divide(facts["right"][name], facts["sizes"][name]) for name in "AB"}
    leads = rates["A"] - rates["B"]
    return {
        "pooled": np.average(rates["A"], weights=facts["sizes"]["A"]),
        "reweighted": np.average(rates["B"], weights=[facts["live"], 1 - facts["live"]]),
        "winner": "Model X" if all(leads > 0) else "Model Y" if all(leads < 0) else "depends",
    }


def rates_of(totals):
    rows, positives, flags, caught = map(Fraction, totals)
    return {"Recall": caught / positives, "FPR": (flags - caught) / (rows - positives), "Precision": caught / flags}


def drift_diagnosis(facts):
    last, this = rates_of(facts["last"]), rates_of(facts["this"])
    rows, positives, _, _ = facts["this"]
    caught, alarms = positives * last["Recall"], (rows - positives) * last["FPR"]
    moves = tuple((this[name] > last[name]) - (this[name] < last[name]) for name in ("Recall", "FPR"))
    causes = {(0, 0): "became rarer", (-1, 0): "kind of positive", (0, 1): "kind of negative", (1, 1): "drifted upward"}
    return {"fpr": float(this["FPR"]), "expected": float(caught / (caught + alarms)), "cause": causes[moves]}


def group_error_rates(facts):
    rates = {name: rates_of(totals) for name, totals in facts["groups"].items()}
    first, second = rates.values()
    prevalence, precision, recall, fpr = sympy.symbols("π P R f")
    (implied,) = sympy.solve(prevalence * recall - precision * (prevalence * recall + (1 - prevalence) * fpr), fpr)
    return {
        "fpr": float(rates[facts["asked"]]["FPR"]),
        "gap": [name for name in first if first[name] != second[name]],
        "identity": implied,
    }
