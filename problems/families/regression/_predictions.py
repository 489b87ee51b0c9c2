"""Stories about a model that predicts a number, its examples as a table, and the sums behind its metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from problems import metrics
from problems.kit.blocks import Table, table
from problems.kit.draws import Draw
from problems.kit.expressions import Symbol
from problems.kit.figures import capitalized, counted, rounded
from problems.metrics.formulas import ROWS, SAE, SSE

SAE_NOTE = f"{SAE} is the sum of the absolute errors, for actual values y and predictions ŷ."
MAE_NOTE = f"{SAE_NOTE} The number of examples is n."


@dataclass(frozen=True)
class Predictor:
    """Values from about 20 to 90 are plausible in each. One `unit` is `fine_per_unit` of the `fine_units`."""

    target: str
    item: str
    items: str
    unit: str
    units: str
    fine_units: str
    fine_per_unit: int

    @property
    def opening(self) -> str:
        return f"A model predicts {self.target}, in {self.units}."

    def amount(self, value: float) -> str:
        """A value to three figures, with its unit."""
        return counted(rounded(value, 3), self.unit, self.units)


PREDICTORS = (
    Predictor("how long a food order takes to arrive", "order", "orders", "minute", "minutes", "seconds", 60),
    Predictor("the fare for an airport taxi ride", "ride", "rides", "dollar", "dollars", "cents", 100),
    Predictor("how long a patient waits at a clinic", "visit", "visits", "minute", "minutes", "seconds", 60),
    Predictor("how long a repair takes", "repair", "repairs", "hour", "hours", "minutes", 60),
    Predictor("the depth of snow at a ski resort", "day", "days", "centimeter", "centimeters", "millimeters", 10),
    Predictor("the price of a used textbook", "sale", "sales", "dollar", "dollars", "cents", 100),
)


def predictor(draw: Draw) -> Predictor:
    return draw.steady.pick("predictor", PREDICTORS)


def signed(draw: Draw, sizes: Sequence[int], label: str = "signs") -> list[int]:
    """Errors of these sizes in a random order, some positive and some negative."""
    signs = [1, -1, *draw.picks(label, (1, -1), len(sizes) - 2)]
    return draw.shuffled(f"order of {label}", [sign * size for sign, size in zip(signs, sizes, strict=True)])


def rows_table(story: Predictor, lines: Mapping[str, Sequence[float]]) -> Table:
    """The examples run across the page, numbered from 1."""
    count = len(next(iter(lines.values())))
    return table([capitalized(story.item), *range(1, count + 1)], *([name, *line] for name, line in lines.items()))


def errors_table(story: Predictor, errors: Sequence[int]) -> Table:
    sizes = [abs(error) for error in errors]
    return rows_table(story, {"Error": errors, "Absolute error": sizes, "Squared error": [size**2 for size in sizes]})


def error_sums(errors: ArrayLike) -> dict[Symbol, float]:
    """The values that `MAE`, `MSE` and `RMSE` need."""
    count, zeros = np.size(errors), np.zeros(np.size(errors))
    return {
        ROWS: count,
        SAE: round(count * metrics.mae(errors, zeros), 9),
        SSE: round(count * metrics.mse(errors, zeros), 9),
    }
