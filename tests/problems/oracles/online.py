from fractions import Fraction

import numpy as np
import sympy
from scipy.stats import binom


def position_bias(facts):
    top, low = (Fraction(facts[f"clicks_{slot}"], facts[f"views_{slot}"]) for slot in ("top", "low"))
    better = "X:" if facts["CTR_A"] * low / top > facts["CTR_B"] else "Y:"
    return {"ctr": float(low), "propensity": float(low / top), "better": better}


def ips_estimate(facts):
    theta, r, w = sympy.symbols("θ r w")
    outcomes = [(theta * r, w), (theta * (1 - r), 0), (1 - theta, 0)]
    (weight,) = sympy.solve(sum(chance * score for chance, score in outcomes) - r, w)
    slots = zip(facts["propensities"], facts["views"], facts["clicks"], strict=True)
    scores = [(impression < clicks) / look for look, views, clicks in slots for impression in range(views)]
    lean = {1: "Above", -1: "Below", 0: "still unbiased"}[np.sign(facts["more_looks"] - 1)]
    return {"weight": weight, "estimate": np.mean(scores), "doubt": lean}


def ips_clipping(facts):
    n, r, theta = facts["n"], facts["r"], facts["θ"]
    clicks = np.arange(n + 1)
    chances = binom.pmf(clicks, n, r * theta)
    plain, clipped = clicks / theta / n, clicks / facts["floor"] / n
    plain_error, clipped_error = chances @ (plain - r) ** 2, chances @ (clipped - r) ** 2
    return {
        "weight": 1 / theta,
        "standard-error": plain_error**0.5,
        "clipped-mean": chances @ clipped,
        "error": "Clipped" if clipped_error < plain_error else "Unclipped",
    }


def feedback_loop(facts):
    impressions, daily_clicks = facts["unseen"] * facts["needed"], facts["pages"] * facts["per_page"]
    lost = impressions * facts["CTR_usual"] - impressions * facts["CTR_random"]
    return {
        "share": impressions / facts["days"] / facts["pages"],
        "loss": lost / (daily_clicks * facts["days"]),
        "days": lost / (daily_clicks * facts["budget"]),
    }


def offline_online_gap(facts):
    stages = [("tested", "offline"), ("live", "offline"), ("live", "unbiased"), ("live", "served")]
    levels = [np.average(facts[row], weights=[facts[mix], 1 - facts[mix]]) for mix, row in stages]
    cause = ["Traffic distribution", "Label bias", "Serving skew"][np.diff(levels).argmin()]
    return {"reported": levels[0], "live": levels[-1], "cause": cause}


def interleaving(facts):
    left, teams = facts["lists"], {"A": [], "B": []}
    for first in facts["first_picks"]:
        for team in sorted(teams, reverse=first == "B"):
            pick = left[team][0]
            teams[team].append(pick)
            left = {name: [hotel for hotel in ranked if hotel != pick] for name, ranked in left.items()}
    return {
        "credit": teams["B"],
        "preference": np.mean([0] * facts["wins_A"] + [1] * facts["wins_B"]),
        "next": "Interleaving" if "prefer" in facts["need"] else "A/B test",
    }
