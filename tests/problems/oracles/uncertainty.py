import re

import numpy as np
from scipy import optimize, stats


def metric_interval(facts):
    counts = facts["counts"]
    outcomes = [1] * counts["TP"] + [0] * counts["FN" if facts["metric"] == "recall" else "FP"]
    low, high = stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci(2 * stats.norm.cdf(1.96) - 1, "wilson")
    return {
        "trials": len(outcomes),
        "standard-error": stats.sem(outcomes, ddof=0),
        "wilson": low,
        "target": "above" if low > facts["target"] else "below" if high < facts["target"] else "inconclusive",
    }


def compare_two_models(facts):
    only_a, only_b = facts["b"], facts["c"]
    test = stats.chisquare([only_a, only_b])
    return {
        "gap": np.mean([1] * only_a + [-1] * only_b + [0] * (facts["n"] - only_a - only_b)),
        "statistic": test.statistic,
        "verdict": "No significant" if test.pvalue > 0.05 else "X is" if only_a > only_b else "Y is",
    }


def bootstrap_auc(facts):
    gaps = np.subtract(facts["A"], facts["B"])
    sample = np.arange(10)
    understated = stats.sem(sample, ddof=0) / stats.sem(np.repeat(sample, facts["copies"]), ddof=0)
    return {
        "lower-end": gaps.min(),
        "verdict": "X is" if all(gaps > 0) else "Y is" if all(gaps < 0) else "inconclusive",
        "unit": re.match(r"sampled \d+ (.+?) at random", facts["design"])[1].capitalize(),
        "copies": facts["reported"] * understated,
    }


def test_set_size(facts):
    spread = facts["z"] * stats.bernoulli.std(facts["p"])
    needed = optimize.brentq(lambda size: spread / size**0.5 - facts["m"], 1, 1e6)
    return {
        "needed": needed,
        "rows": needed / facts["share"],
        "plans": {name: spread / (size * share) ** 0.5 for name, (size, share) in facts["plans"].items()},
    }
