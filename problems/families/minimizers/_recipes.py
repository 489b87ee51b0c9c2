"""Unfamiliar smooth losses, each with the lines that lead to its minimizer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from problems.kit.expressions import Constant, Expr, Values, inputs, ln, sqrt

Y, C = inputs("Y c")
# The mean of each power of Y.
MOMENTS = dict(zip((-2, -1, 1, 2, 3), inputs("h_2 h_1 m_1 m_2 m_3"), strict=True))


@dataclass(frozen=True)
class Recipe:
    """A `shape` of loss, weighted by Y to the `power`. Only a ratio or a penalty uses the coefficient `k`."""

    shape: Literal["squared", "poisson", "pearson", "ratio", "penalty"]
    power: int = 0
    k: int = 1


@dataclass(frozen=True)
class Route:
    loss: Expr
    expected: Expr
    slope: Expr
    best: Expr
    curvature: Expr


def moments_of(y: Sequence[float]) -> Values:
    return {symbol: sum(value**power for value in y) / len(y) for power, symbol in MOMENTS.items()}


def power_of_y(power: int) -> Expr:
    size = Y if abs(power) == 1 else Y ** abs(power)
    return size if power > 0 else 1 / size


def _times(*factors: Expr | int) -> Expr:
    """A product that leaves out each factor of 1."""
    first, *others = [Constant(f) if isinstance(f, int) else f for f in factors if f != 1] or [Constant(1)]
    for factor in others:
        first = first * factor
    return first


def _over(numerator: Expr, denominator: Expr | int) -> Expr:
    return numerator if denominator == 1 else numerator / denominator


def route_of(recipe: Recipe) -> Route:
    def weighted(loss: Expr) -> Expr:
        if recipe.power < 0:
            return loss / power_of_y(-recipe.power)
        return power_of_y(recipe.power) * loss if recipe.power else loss

    def moment(power: int) -> Expr | int:
        return MOMENTS[recipe.power + power] if recipe.power + power else 1

    k, weight, first = recipe.k, moment(0), _times(moment(1))
    match recipe.shape:
        case "squared":
            expected = moment(2) - _times(2, moment(1), C) + _times(weight, C**2)
            slope = _times(2, weight, C) - _times(2, moment(1))
            return Route(weighted((Y - C) ** 2), expected, slope, _over(first, weight), _times(2, weight))
        case "poisson":
            expected, slope = _times(weight, C) - _times(moment(1), ln(C)), weight - first / C
            return Route(weighted(C - Y * ln(C)), expected, slope, _over(first, weight), first / C**2)
        case "pearson":
            second = _times(moment(2))
            expected, slope = second / C - _times(2, moment(1)) + _times(weight, C), weight - second / C**2
            return Route(weighted((Y - C) ** 2 / C), expected, slope, sqrt(_over(second, weight)), 2 * second / C**3)
        case "ratio":
            high, low = _times(k, moment(1)), moment(-1)
            loss, curvature = weighted(_times(k, Y) / C + C / Y), _times(2 * k, moment(1)) / C**3
            return Route(loss, high / C + _times(low, C), low - high / C**2, sqrt(high / low), curvature)
        case "penalty":
            expected, slope = moment(2) - 2 * first * C + (1 + k) * C**2, 2 * (1 + k) * C - 2 * first
            return Route((Y - C) ** 2 + k * C**2, expected, slope, first / (1 + k), Constant(2 * (1 + k)))
