"""Forecasts that are judged in percentages: their stories, and parts with term-by-term working."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems import metrics
from problems.kit.blocks import Table, table
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.parts import Number
from problems.metrics.formulas import SAE, TOTAL_ACTUAL, WAPE

SMAPE_RULE = "SMAPE divides each absolute error by the mean of the actual value and the forecast."


@dataclass(frozen=True)
class Demand:
    """`row` is what each forecast is for."""

    who: str
    quantity: str
    row: str

    @property
    def opening(self) -> str:
        return f"{self.who} forecasts {self.quantity} for each {self.row}."


DEMANDS = (
    Demand("A grocery store", "weekly sales", "product"),
    Demand("A call center", "daily calls", "queue"),
    Demand("A bike-share service", "daily rides", "station"),
    Demand("A publisher", "monthly orders", "book"),
    Demand("A courier", "daily packages", "route"),
    Demand("A movie theater", "ticket sales", "screening"),
)


def demand(draw: Draw) -> Demand:
    return draw.steady.pick("demand", DEMANDS)


def rows_table(row: str, y: Sequence[float], forecasts: dict[str, Sequence[float]]) -> Table:
    return table([row, *range(1, len(y) + 1)], ["actual", *y], *([name, *values] for name, values in forecasts.items()))


def row_errors(y: Sequence[float], forecast: Sequence[float]) -> list[float]:
    """Each example's absolute percentage error, as a fraction."""
    return [metrics.mape([truth], [value]) for truth, value in zip(y, forecast, strict=True)]


def absolute_errors(y: Sequence[float], forecast: Sequence[float]) -> list[float]:
    return [abs(truth - value) for truth, value in zip(y, forecast, strict=True)]


def mape_part(key: str, prompt: str, y: Sequence[float], forecast: Sequence[float], *slips: Slip) -> Number:
    errors = absolute_errors(y, forecast)
    return Number(
        key,
        prompt,
        define("MAPE", total(*(Constant(error) / abs(truth) for error, truth in zip(errors, y, strict=True))) / len(y)),
        [
            *slips,
            Slip(
                "mape-by-forecast",
                metrics.mape(forecast, y),
                "You divided each error by the forecast. MAPE divides by the actual value.",
            ),
            Slip(
                "mape-is-sum",
                sum(row_errors(y, forecast)),
                "You summed the percentage errors. MAPE divides that sum by the number of examples.",
            ),
        ],
        hints=["Compute |actual − forecast|/|actual| for each example, then average."],
        working=[
            table(
                ["actual", *y],
                ["forecast", *forecast],
                ["|error|", *errors],
                ["|error|/|actual|", *row_errors(y, forecast)],
            )
        ],
    )


def wape_part(key: str, prompt: str, y: Sequence[float], forecast: Sequence[float], *slips: Slip) -> Number:
    errors = absolute_errors(y, forecast)
    return Number(
        key,
        prompt,
        WAPE,
        slips,
        given={SAE: sum(errors), TOTAL_ACTUAL: sum(map(abs, y))},
        hints=["Add up the absolute errors, then divide by the sum of the actual values."],
        working=[table(["actual y", *y], ["forecast ŷ", *forecast], ["|y − ŷ|", *errors])],
    )


def wape_slips(y: Sequence[float], forecast: Sequence[float]) -> list[Slip]:
    return [
        Slip(
            "wape-is-mape",
            metrics.mape(y, forecast),
            "You computed MAPE, which divides each error by its own actual value. WAPE divides the total absolute "
            "error by the sum of the actual values.",
        ),
        Slip(
            "wape-errors-cancel",
            abs(sum(forecast) / sum(y) - 1),
            "You let positive and negative errors cancel. WAPE adds up the absolute errors.",
        ),
    ]
