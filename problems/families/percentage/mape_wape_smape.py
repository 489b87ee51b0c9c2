import math
from collections.abc import Sequence

import numpy as np

from problems import metrics
from problems.families.percentage._forecasts import (
    SMAPE_RULE,
    Demand,
    absolute_errors,
    demand,
    mape_part,
    row_errors,
    rows_table,
    wape_part,
    wape_slips,
)
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, Scores, one_of, reversal, score_table

METRICS = {"MAPE": metrics.mape, "WAPE": metrics.wape, "SMAPE": metrics.smape}


@family(level=1, kinds="number order")
def mape_wape_smape(draw: Draw) -> Problem:
    """Compute and compare MAPE, WAPE and SMAPE"""
    story = demand(draw)
    y = [draw.pick("small", (10, 20)), draw.pick("middle", (40, 50, 100)), draw.pick("large", (200, 400, 500))]
    # One model is far off on the small value and the other on the large one, in tenths of the actual value.
    weak_on_small = _forecast(draw, "weak on small", y, [(5, 6, 8), (1, 2, 3), (1,)])
    weak_on_large = _forecast(draw, "weak on large", y, [(1, 2), (1, 2), (3, 4, 5)])
    a_is_weak_on_small = draw.steady.flip("A is weak on the small row")
    a, b = (weak_on_small, weak_on_large) if a_is_weak_on_small else (weak_on_large, weak_on_small)
    require(min(a[i] - y[i] for i in range(3)) < 0 < max(a[i] - y[i] for i in range(3)), "A errs on one side only")
    scores = {
        f"Model {name}": {metric: score(y, forecast) for metric, score in METRICS.items()}
        for name, forecast in {"X": a, "Y": b}.items()
    }
    changes = {metric: (scores["Model X"][metric], scores["Model Y"][metric]) for metric in METRICS}
    require(all(abs(new / old - 1) > 0.05 for old, new in changes.values()), "a metric barely moves")
    by_mape, by_wape = ("Model Y", "Model X") if a_is_weak_on_small else ("Model X", "Model Y")
    asked = {
        "MAPE": mape_part("mape", "What is Model X's mean absolute percentage error (MAPE)?", y, a),
        "WAPE": wape_part(
            "wape", "What is Model X's weighted absolute percentage error (WAPE)?", y, a, *wape_slips(y, a)
        ),
        "SMAPE": _smape_part(y, a),
    }
    return Problem(
        {},
        statement=[
            f"{story.opening} Give each score as a fraction. {SMAPE_RULE}",
            rows_table(story.row, y, {"Model X": a, "Model Y": b}),
        ],
        parts=[
            *asked.values(),
            Moves(
                "switch",
                "Model Y replaces Model X. How does each metric change?",
                changes,
                builds_on={metric: (part.expression, scores["Model Y"][metric]) for metric, part in asked.items()},
                given=asked["WAPE"].given,
                working=[
                    f"Model Y's absolute errors are {listed(absolute_errors(y, b))}. Compute each metric from them, "
                    "as for Model X."
                ],
                hints=[
                    "Compute each metric for Model Y. MAPE and SMAPE average relative errors, while WAPE depends on "
                    "the total absolute error."
                ],
            ),
        ],
        hides=one_of(
            draw,
            _metric_picks_the_winner(story, y, scores, by_mape, by_wape),
            _wape_hides_small_items(story, y, weak_on_small, by_wape),
            _smape_is_not_symmetric(y, a),
        ),
        data={"y": y, "a": a, "b": b},
    )


def _metric_picks_the_winner(story: Demand, y: list[int], scores: Scores, by_mape: str, by_wape: str) -> Reveal:
    """MAPE and WAPE rank the two models in opposite orders."""
    return reversal(
        "MAPE and WAPE can prefer different models. MAPE gives each percentage error the same weight, whether the "
        f"actual value is {y[0]} or {y[2]}, and it prefers {by_mape}. WAPE prefers {by_wape}, which has the smaller "
        "total absolute error. Use WAPE if each unit of error costs the same, and MAPE if the percentage error on "
        f"each {story.row} matters equally.",
        {name: scores[name] for name in (by_mape, by_wape)},
        first={"MAPE": "lower", "WAPE": "higher"},
    )


def _wape_hides_small_items(story: Demand, y: list[int], forecast: list[int], model: str) -> Reveal:
    """A low WAPE comes with a large percentage error on the smallest item."""
    wape, errors = metrics.wape(y, forecast), row_errors(y, forecast)
    return Reveal(
        f"WAPE can hide large errors on low-volume {story.row}s. {model} has a WAPE of only {percent(wape, 2)}, but "
        f"its forecast for {story.row} 1 is off by {percent(errors[0])}. That {story.row} has just "
        f"{percent(y[0] / sum(y), 2)} of the total volume, so it has little effect on WAPE. If such {story.row}s "
        "matter, report WAPE separately for low-volume and high-volume groups.",
        [
            table(
                [story.row, *range(1, len(y) + 1)],
                ["share of volume", *(percent(value / sum(y), 2) for value in y)],
                [f"error of {model}", *map(percent, errors)],
            )
        ],
        {"the small item's error is over three times WAPE": errors[0] > 3 * wape},
    )


def _smape_is_not_symmetric(y: list[int], forecast: list[int]) -> Reveal:
    """The same absolute errors score worse when the forecasts are too low."""
    errors = absolute_errors(y, forecast)
    low, high = (
        {name: score(y, line) for name, score in METRICS.items()}
        for line in (np.subtract(y, errors), np.add(y, errors))
    )
    return Reveal(
        "Despite its name, SMAPE does not treat over- and under-forecasts equally. Keep the sizes of Model X's "
        f"errors, and change only their signs. SMAPE is {number(low['SMAPE'], 3)} if every forecast is too low, and "
        f"{number(high['SMAPE'], 3)} if every forecast is too high, because a higher forecast increases the "
        "denominator. MAPE and WAPE are the same in both cases. Report forecast bias separately.",
        [score_table({"All too low": low, "All too high": high})],
        {
            "too low has the clearly worse SMAPE": low["SMAPE"] > 1.1 * high["SMAPE"],
            "MAPE and WAPE are unchanged": all(math.isclose(low[name], high[name]) for name in ("MAPE", "WAPE")),
        },
    )


def _forecast(draw: Draw, label: str, y: list[int], tenths: Sequence[Sequence[int]]) -> list[int]:
    signs = draw.picks(f"{label}: signs", (-1, 1), len(y))
    return [
        truth + sign * draw.pick(f"{label}: {truth}", sizes) * truth // 10
        for truth, sign, sizes in zip(y, signs, tenths, strict=True)
    ]


def _smape_part(y: list[int], forecast: list[int]) -> Number:
    terms = [Constant(abs(truth - value)) / ((truth + value) / 2) for truth, value in zip(y, forecast, strict=True)]
    return Number(
        "smape",
        "What is Model X's symmetric MAPE (SMAPE)?",
        define("SMAPE", total(*terms) / len(y)),
        [
            Slip(
                "smape-half-scale",
                metrics.smape(y, forecast) / 2,
                "You used the version of SMAPE that divides by the sum of the actual value and the forecast. Here the "
                "denominator is their mean.",
                convention=True,
            ),
            Slip(
                "smape-is-mape",
                metrics.mape(y, forecast),
                "You computed MAPE, which divides by the actual value alone. SMAPE divides by the mean of the actual "
                "value and the forecast.",
            ),
        ],
        hints=["Divide each absolute error by (actual + forecast)/2, then average."],
        working=["Each term below is an absolute error divided by (actual + forecast)/2."],
    )
