from itertools import product

import numpy as np
import sympy
from scipy import optimize, stats

LOG_LIKELIHOODS = {"Gaussian": stats.norm.logpdf, "Laplace": stats.laplace.logpdf, "Bernoulli": stats.bernoulli.logpmf}


def derive_likelihood_loss(facts):
    y, m, sigma, b = sympy.symbols("y m σ b")
    likelihood, metric = {
        "Gaussian": (sympy.exp(-((y - m) ** 2) / (2 * sigma**2)), "MSE"),
        "Laplace": (sympy.exp(-(y - m) / b), "MAE"),
        "Bernoulli": (m**y * (1 - m) ** (1 - y), "Binary cross-entropy"),
    }[facts["noise"]]
    rows, log_likelihood = facts["y"], LOG_LIKELIHOODS[facts["noise"]]
    fit = optimize.minimize_scalar(
        lambda center: -log_likelihood(rows, center).sum(), bounds=(0, max(rows)), options={"xatol": 1e-8}
    )
    return {"loss": -likelihood.diff(m) / likelihood, "metric": metric, "fit": fit.x}


def derive_logit_gradient(facts):
    z, y = sympy.symbols("z y")
    p = 1 / (1 + sympy.exp(-z))
    log_gradient = (-y * sympy.log(p) - (1 - y) * sympy.log(1 - p)).diff(z)
    squared_gradient = ((p - y) ** 2).diff(z)

    def at(expression, chance):
        return float(expression.subs({y: facts["y"], z: np.log(chance / (1 - chance))}))

    return {
        "log-loss": log_gradient,
        "squared": squared_gradient,
        "ratio": at(log_gradient / squared_gradient, facts["p"]),
        "bend": "Convex" if at(squared_gradient.diff(z), facts["other_p"]) > 0 else "Concave",
    }


def entropy_and_kl(facts):
    p, q, goal = facts["p"], facts["q"], facts["goal"]
    floor, loss = stats.entropy(p, base=2), -np.dot(p, np.log2(q))
    verdict = "already" if loss < goal else "better" if floor < goal else "No choice"
    return {"entropy": floor, "cross-entropy": loss, "kl": stats.entropy(p, q, base=2), "goal": verdict}


def derive_bias_variance(facts):
    f, m, v, sigma = sympy.symbols("f m v σ")
    # Only two moments matter, so two-point distributions stand for all.
    split = sum((f + a * sigma - m - b * sympy.sqrt(v)) ** 2 for a, b in product((-1, 1), repeat=2)) / 4
    fits, truths = np.array(facts["predictions"]), facts["f"] + facts["σ"] * np.array([[-1], [1]])
    # The exact distribution of an average of fits, by convolution.
    chances = single = np.bincount(fits) / len(fits)
    for _ in range(facts["members"] - 1):
        chances = np.convolve(chances, single)
    averaged = ((truths - np.arange(len(chances)) / facts["members"]) ** 2 @ chances).mean()
    shifted = min(np.mean((truths - fits - shift) ** 2) for shift in range(-10, 11))
    return {
        "split": split,
        "mse": np.mean((truths - fits) ** 2),
        "remedy": "Average" if averaged < shifted else "Shift",
    }
