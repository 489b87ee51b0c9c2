import numpy as np
from sklearn.metrics import accuracy_score


def accuracy_against_baseline(facts):
    actual = np.repeat([1, 0, 1, 0], facts["cells"])
    predicted = np.repeat([1, 1, 0, 0], facts["cells"])
    nothing, (fp_cost, fn_cost) = np.zeros_like(actual), facts["costs"]
    assert accuracy_score(actual, predicted) == facts["accuracy"]

    def cost(flags):
        return fp_cost * np.sum(flags > actual) + fn_cost * np.sum(flags < actual)

    never, always = (accuracy_score(actual, np.full_like(actual, flag)) for flag in (0, 1))
    trivial = np.interp(facts["flagged"], [0, 1], [never, always])
    return (
        "exceeds the share" if facts["accuracy"] > accuracy_score(actual, nothing) else "below the share",
        "saves more than" if cost(predicted) < cost(nothing) else "costs more than",
        f"{trivial:.0%}",
    )
