"""An actual value near zero, in MAPE and WAPE."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from problems import metrics
from problems.kit.blocks import Plot, Scale, series
from problems.kit.figures import number, percent
from problems.lab.experiment import ROWS, Change, Control, Experiment, Figure, Panel, Reading, decimals, one_in
from problems.metrics.rows import Floats

ERROR = 10
_TRUTHS = (0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
TRUTH = Control("truth", "Idle meters' use", _TRUTHS, 100, lambda value: f"{number(value)} kWh")
RARITY = Control("rarity", "Idle meters", (ROWS, 10_000, 1000, 100, 20), 100, one_in)
_ACROSS, _ERRORS, _SHARES = Scale(0.001, 100, is_log=True), Scale(1, 100_000, is_log=True), Scale(0, 100)


class Errors(NamedTuple):
    mape: float
    wape: float
    smape: float
    mae: float
    share_of_mape: float
    share_of_wape: float


def simulate(random: np.random.Generator) -> tuple[Floats, Floats]:
    actual = random.uniform(50, 150, ROWS)
    return actual, actual + random.normal(0, ERROR, ROWS)


def _errors(actual: Floats, forecast: Floats, truth: float, rarity: float) -> Errors:
    """Overwrites the first rows with the idle meters."""
    idle = slice(round(ROWS / rarity))
    actual[idle], forecast[idle] = truth, truth + ERROR
    mape, wape, smape, mae = (
        metric(actual, forecast) for metric in (metrics.mape, metrics.wape, metrics.smape, metrics.mae)
    )
    theirs = metrics.mape(actual[idle], forecast[idle])
    return Errors(mape, wape, smape, mae, theirs / rarity / mape, ERROR / rarity / mae)


def set_up(random: np.random.Generator) -> Callable[..., Reading]:
    actual, forecast = simulate(random)
    # From the fewest idle rows to the most, so that each setting overwrites all of the one before.
    sweeps = {rarity: [_errors(actual, forecast, truth, rarity) for truth in _TRUTHS] for rarity in RARITY.values}

    def read(truth: float, rarity: float) -> Reading:
        at = sweeps[rarity][_TRUTHS.index(truth)]

        def panel(y_label: str, scale: Scale, **fields: str) -> Panel:
            curves = [
                series(name, _TRUTHS, [100 * getattr(each, field) for each in sweeps[rarity]])
                for name, field in fields.items()
            ]
            now = series("", [truth] * len(fields), [100 * getattr(at, field) for field in fields.values()], "points")
            return Panel(Plot("actual use, kWh", y_label, [*curves, now]), _ACROSS, scale)

        panels = [
            panel("error, %", _ERRORS, MAPE="mape", WAPE="wape"),
            panel("idle meters' share, %", _SHARES, MAPE="share_of_mape", WAPE="share_of_wape"),
        ]
        figures = {
            "MAPE": Figure(at.mape, percent),
            "WAPE": Figure(at.wape, percent),
            "SMAPE": Figure(at.smape, percent),
            "MAE": Figure(at.mae, lambda value: decimals(value, 2)),
            "share of MAPE": Figure(at.share_of_mape, percent),
            "share of WAPE": Figure(at.share_of_wape, percent),
        }
        return Reading(panels, figures)

    return read


def narrate(change: Change) -> str:
    truth, wape = change.settings["truth"], change.went("WAPE")
    if truth == 0:
        return (
            "MAPE is undefined, because it divides by an actual value of 0. WAPE divides by the total use, so it "
            f"remains defined: {wape}."
        )
    if change.control == "truth":
        return (
            f"Each idle meter's {ERROR} kWh error is now {percent(ERROR / truth)} of its use, so "
            f"{change.went('MAPE')}, while {wape} and {change.went('MAE')}."
        )
    return (
        f"{change.went('MAPE')} and {wape}. The idle meters ({one_in(change.settings['rarity'])}) account for "
        f"{change.after['share of MAPE']} of MAPE and {change.after['share of WAPE']} of WAPE."
    )


EXPERIMENT = Experiment(
    "near-zero",
    "MAPE with actual values near zero",
    "A few tiny actual values can dominate MAPE, while WAPE barely changes",
    f"{ROWS:,} electricity meters record about 100 kWh each. A few become idle: you set their actual use, and their "
    f"forecast is always {ERROR} kWh too high.",
    [TRUTH, RARITY],
    set_up,
    narrate,
    [
        "Move the idle meters' actual use toward zero. The absolute errors stay the same. Does MAPE?",
        f"Leave just one idle meter in {ROWS:,}. How small must its actual use be to double MAPE?",
        "Set the actual use to 0. SMAPE is still defined, because its denominator includes the forecast.",
    ],
)
