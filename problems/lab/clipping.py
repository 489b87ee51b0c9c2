"""Propensity clipping: bias against variance."""

from collections.abc import Callable

import numpy as np

from problems import metrics
from problems.kit.blocks import Plot, Scale, series
from problems.kit.figures import number, percent
from problems.lab.experiment import ROWS, Change, Control, Experiment, Figure, Panel, Reading, level, marker
from problems.metrics.rows import Flags, Floats

RELEVANCE, LOGS = 0.3, 20
_FLOORS = (0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
_SIZES = (100, 200, 300, 500, 1000, 2000, 3000, ROWS // LOGS)
FLOOR = Control("floor", "Propensity floor", _FLOORS, _FLOORS[0])
SIZE = Control("size", "Sample size", _SIZES, 300)
_CHANCES, _LOG_SIZES = Scale(_FLOORS[0], 1, is_log=True), Scale(_SIZES[0], _SIZES[-1], is_log=True)
_EACH_LOG, _ESTIMATES, _ERRORS, _WEIGHTS = Scale(0, LOGS), Scale(0, 0.9), Scale(0, 0.3), Scale(1, 200, is_log=True)


def simulate(random: np.random.Generator) -> tuple[Flags, Floats]:
    """Clicks and propensities. None is under the lowest floor, which therefore clips nothing."""
    propensity = _FLOORS[0] ** random.random(ROWS)
    return random.random(ROWS) < RELEVANCE * propensity, propensity


def _moments(propensity: Floats, floor: float) -> tuple[float, float]:
    """The mean and variance of one weighted click: exact, where twenty samples would give only a rough idea."""
    chance = RELEVANCE * propensity
    mean = metrics.ips(chance, propensity, floor)
    return mean, metrics.ips(chance * metrics.ips_weights(propensity, floor), propensity, floor) - mean**2


def set_up(random: np.random.Generator) -> Callable[..., Reading]:
    clicks, propensity = simulate(random)
    logs = list(zip(np.split(clicks, LOGS), np.split(propensity, LOGS), strict=True))
    means, variances = np.array([_moments(propensity, floor) for floor in _FLOORS]).T
    biases = means - RELEVANCE
    noises = {size: np.sqrt(variances / size) for size in _SIZES}
    errors = {size: np.hypot(biases, noise) for size, noise in noises.items()}
    best = {size: _FLOORS[int(np.argmin(error))] for size, error in errors.items()}

    def read(floor: float, size: int) -> Reading:
        at = _FLOORS.index(floor)
        estimates = [metrics.ips(clicked[:size], chance[:size], floor) for clicked, chance in logs]
        cloud = [
            level("true rate", RELEVANCE, _EACH_LOG),
            series("mean", [0, LOGS], [means[at]] * 2),
            series("", range(1, LOGS + 1), estimates, "points"),
        ]
        terms = {"bias": abs(biases), "std. error": noises[size], "RMSE": errors[size]}
        trade = [*(series(name, _FLOORS, term) for name, term in terms.items()), marker(floor, errors[size][at])]
        weights = [
            series("unclipped", _FLOORS, metrics.ips_weights(_FLOORS), "guide"),
            series("", _FLOORS, metrics.ips_weights(_FLOORS, floor)),
        ]
        floors = [series("", _SIZES, best.values()), marker(size, best[size])]
        panels = [
            Panel(Plot("sample", "estimate", cloud), _EACH_LOG, _ESTIMATES),
            Panel(Plot("floor", "error", trade), _CHANCES, _ERRORS),
            Panel(Plot("propensity", "weight", weights), _CHANCES, _WEIGHTS),
            Panel(Plot("sample size", "best floor", floors), _LOG_SIZES, _CHANCES),
        ]
        figures = {
            "downward bias": Figure(abs(biases[at])),
            "standard error": Figure(noises[size][at]),
            "RMSE": Figure(errors[size][at]),
            "mean estimate": Figure(means[at]),
            "clipped": Figure(float(np.mean(propensity < floor)), percent),
            "best floor": Figure(best[size], number),
        }
        return Reading(panels, figures)

    return read


def narrate(change: Change) -> str:
    bias, noise, error = map(change.went, ("downward bias", "standard error", "RMSE"))
    floor, best = change.settings["floor"], change.after["best floor"]
    if change.control == "size":
        return f"Sample size affects variance but not bias: {noise}, {bias} and the {change.went('best floor')}."
    if floor == _FLOORS[0]:
        return f"Nothing is clipped, so the estimate is unbiased and all of its error comes from variance: {error}."
    if floor == 1:
        return f"Every weight is 1, so the estimate is just the raw click-through rate: {noise}, but {bias}."
    advice = "This floor has the lowest RMSE" if floor == best.value else f"RMSE is lowest at a floor of {best}"
    return f"{bias} and {noise}. Overall, {error}. {advice}."


EXPERIMENT = Experiment(
    "clipping",
    "Propensity clipping in IPS",
    "Clipping small propensities reduces variance but adds bias",
    f"A result is clicked {percent(RELEVANCE)} of the time when seen. Each of {LOGS} samples estimates this rate, "
    "weighting clicks by 1/max(floor, propensity to be seen).",
    [FLOOR, SIZE],
    set_up,
    narrate,
    [
        "Raise the floor. The estimates get closer together, but fall below the true rate.",
        "Find the floor with the lowest RMSE, then increase the sample size. Is it still the best?",
        "Set the floor to 1. The estimates now agree closely, but are they correct?",
    ],
)
