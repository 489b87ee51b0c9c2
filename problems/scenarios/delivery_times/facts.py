"""The shift that several stages read."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems import metrics
from problems.kit.blocks import Table, table
from problems.kit.expressions import Slip, Symbol, as_expression, define, sqrt, total
from problems.metrics.formulas import RMSE

ORDERS = 5
MONTH_RMSE, SPREAD, LATE, FACTOR = Symbol("RMSE_month"), Symbol("σ"), Symbol("e"), Symbol("factor")


@dataclass(frozen=True)
class Shift:
    """One driver's orders, in minutes."""

    actual: Sequence[int]
    estimates: Sequence[int]

    @property
    def errors(self) -> list[int]:
        return [took - said for took, said in zip(self.actual, self.estimates, strict=True)]

    @property
    def mae(self) -> Symbol:
        signed = Slip(
            "mae-signed",
            abs(sum(self.errors)) / ORDERS,
            "You averaged the signed errors, so early and late orders canceled. MAE averages the absolute errors.",
        )
        return define("MAE", total(*map(abs, self.errors)) / ORDERS, signed)

    @property
    def rmse(self) -> Symbol:
        squares = total(*(as_expression(abs(error)) ** 2 for error in self.errors))
        wrong = {"rmse-no-root": squares / ORDERS, "rmse-root-first": sqrt(squares) / ORDERS}
        slips = [Slip(slip.key, wrong[slip.key], slip.message) for slip in RMSE.slips]
        return define("RMSE", sqrt(squares / ORDERS), *slips)

    @property
    def orders(self) -> Table:
        return table(
            ["Order", *range(1, ORDERS + 1)], ["Estimated minutes", *self.estimates], ["Actual minutes", *self.actual]
        )

    @property
    def scores(self) -> dict[str, float]:
        return {"MAE": metrics.mae(self.actual, self.estimates), "RMSE": metrics.rmse(self.actual, self.estimates)}
