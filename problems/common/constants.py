"""The losses that a constant prediction c is judged by: their wording, minimizers, working and curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import numpy as np

from problems import metrics
from problems.kit.blocks import Block, Plot, Series, display, series, table
from problems.kit.draws import require
from problems.kit.evaluation import evaluate_each
from problems.kit.expressions import REAL, UNIT, Constant, Expr, Slip, Symbol, maximum, total
from problems.kit.figures import capitalized, exact, number
from problems.kit.worlds import Continuous

C = Symbol("c", domain=REAL)
ACTUAL = Symbol("Y", domain=REAL)
CDF = Symbol("F(c)", domain=UNIT, aliases=("F",))
TAU = Symbol("τ", domain=UNIT, aliases=("tau",))
CONTINUOUS = Continuous(ACTUAL, C, {0: CDF})

PINBALL_RULE = "Pinball loss is τ per unit when the prediction c is too low, and 1 − τ per unit when it is too high."


@dataclass(frozen=True)
class Loss:
    kind: Literal["squared", "absolute", "pinball", "percentage"]
    tau: float = 0.5

    @property
    def name(self) -> str:
        names = {"squared": "MSE", "absolute": "MAE", "percentage": "MAPE"}
        return names.get(self.kind, f"pinball loss at τ = {exact(self.tau)}")

    @property
    def statistic(self) -> str:
        """What the minimizer is called."""
        names = {"squared": "the mean", "absolute": "the median", "percentage": "the median weighted by 1/y"}
        return names.get(self.kind, f"the {exact(self.tau)}-quantile")

    def mean(self, y: Sequence[float], constant: float) -> float:
        predictions = [constant] * len(y)
        if self.kind == "pinball":
            return metrics.pinball(y, predictions, self.tau)
        return {"squared": metrics.mse, "absolute": metrics.mae, "percentage": metrics.mape}[self.kind](y, predictions)

    def formula(self, y: Sequence[float], constant: Expr) -> Expr:
        """`mean` written out term by term, for a constant that the user supplies."""
        return total(*(self._term(value, constant) for value in y)) / len(y)

    def _term(self, value: float, constant: Expr) -> Expr:
        match self.kind:
            case "squared":
                return (value - constant) ** 2
            case "absolute":
                return abs(value - constant)
            case "percentage":
                return abs(value - constant) / value
            case "pinball":
                return maximum(self.tau * (value - constant), (1 - self.tau) * (constant - value))

    def best(self, y: Sequence[float]) -> float:
        """The minimizer. A sample with a whole interval of them is turned down."""
        if self.kind == "squared":
            return metrics.squared_minimizer(y)
        is_relative = self.kind == "percentage"
        low, high = metrics.percentage_minimizer(y) if is_relative else metrics.pinball_minimizer(y, self.tau)
        require(low == high, f"{self.name} has more than one minimizer")
        return low

    def working(self, y: Sequence[float]) -> list[Block]:
        ordered = sorted(y)
        match self.kind:
            case "squared":
                mean = display(total(*y) / len(y), Constant(self.best(y)))
                return [
                    "MSE is minimized by the mean, where the errors add up to zero and so the derivative is zero.",
                    mean,
                ]
            case "percentage":
                weights = [1 / value for value in ordered]
                return [
                    f"MAPE is minimized by the median weighted by 1/y. The weights add up to {number(sum(weights))}. "
                    "Take the smallest value whose cumulative weight exceeds half of that, "
                    f"{number(sum(weights) / 2)}.",
                    table(["y", *ordered], ["weight 1/y", *weights], ["cumulative weight", *accumulate(weights)]),
                ]
        shares = [number((position + 1) / len(y), 3) for position in range(len(y))]
        return [
            f"{capitalized(self.name)} is minimized by {self.statistic}. Sort the values, and take the first one whose "
            f"cumulative fraction exceeds {exact(self.tau)}.",
            table(["y, sorted", *ordered], ["cumulative fraction", *shares]),
        ]

    def curve(self, y: Sequence[float], label: str = "") -> Series:
        constants = np.union1d(np.linspace(0, 1.1 * max(y), 45), y)
        return series(label or self.name, constants, evaluate_each(self.formula(y, C), {C: constants}))

    def plot(self, y: Sequence[float], marked: Sequence[float], marks_answer: str | None = None) -> Plot:
        """The loss against the constant, with a point at each of `marked`."""
        points = series("best constants", marked, [self.mean(y, constant) for constant in marked], "points")
        return Plot("constant c", self.name, [self.curve(y), points], marks_answer)


SQUARED, ABSOLUTE, PERCENTAGE = Loss("squared"), Loss("absolute"), Loss("percentage")


def mean_slip(y: Sequence[float], loss_name: str = "this loss") -> Slip:
    message = f"You gave the mean. The mean minimizes squared error, but here it does not minimize {loss_name}."
    return Slip("minimizer-is-mean", SQUARED.best(y), message)


def median_slip(y: Sequence[float], loss_name: str = "this loss") -> Slip:
    message = f"You gave the median. The median minimizes absolute error, but here it does not minimize {loss_name}."
    return Slip("minimizer-is-median", float(np.median(y)), message)


def minimizer_slips(loss: Loss, y: Sequence[float]) -> list[Slip]:
    median, mean = median_slip(y, loss.name), mean_slip(y, loss.name)
    match loss.kind:
        case "squared":
            return [median]
        case "absolute":
            return [mean]
        case "percentage":
            return [median, mean]
        case "pinball":
            mirrored = (
                "You gave the quantile at 1 − τ. In pinball loss, τ is the weight on predictions that are too low."
            )
            between = (
                "You interpolated between two values, as np.quantile does. Pinball loss is lowest at one of the "
                "observed values."
            )
            return [
                Slip("pinball-tau-swapped", metrics.pinball_minimizer(y, 1 - loss.tau).low, mirrored),
                median,
                mean,
                Slip("quantile-interpolated", float(np.quantile(y, loss.tau)), between),
            ]
