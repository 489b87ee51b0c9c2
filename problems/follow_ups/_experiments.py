"""The stories and the arithmetic that questions about A/B tests share."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from problems.kit.draws import Draw
from problems.kit.figures import percent
from problems.metrics.normal import normal_cdf, normal_quantile

ALPHA = 0.05
Z_CRITICAL = normal_quantile(1 - ALPHA / 2)
_GRID_CELLS = 120


@dataclass(frozen=True)
class Launch:
    opening: str
    metric: str


LAUNCHES = (
    Launch("An online store has a new model that ranks search results.", "purchase rate"),
    Launch("A streaming service has a new model that ranks shows on its home page.", "play rate"),
    Launch("A job site has a new model that ranks job postings.", "application rate"),
    Launch("A travel site has a new model that ranks hotels.", "booking rate"),
    Launch("A news app has a new model that ranks articles.", "subscription rate"),
    Launch("A learning platform has a new model that ranks courses.", "enrollment rate"),
    Launch("A food delivery app has a new model that ranks restaurants.", "order rate"),
    Launch("A music app has a new model that ranks playlists.", "save rate"),
)


def launch(draw: Draw) -> Launch:
    return draw.shared.pick("launch", LAUNCHES)


def signed(change: float) -> str:
    """`+1.2%`, `−0.4%`, `0%`."""
    return f"{'+' if change > 0 else ''}{percent(change, 2)}"


def span(low: float, high: float) -> str:
    return f"{signed(low)} to {signed(high)}"


def interval(lift: float, standard_error: float) -> tuple[float, float]:
    """The 95% confidence interval."""
    return lift - Z_CRITICAL * standard_error, lift + Z_CRITICAL * standard_error


def p_value(z: float) -> float:
    """Two-sided."""
    return 2 * normal_cdf(-abs(z))


def power(z: float) -> float:
    """The chance of a significant result, when the true effect is `z` standard errors."""
    return normal_cdf(z - Z_CRITICAL) + normal_cdf(-z - Z_CRITICAL)


@cache
def false_positive_rate(looks: int, threshold: float) -> float:
    """With no true effect, the chance that p is below `threshold` at any of some equally spaced looks."""
    # The running total is a random walk. Follow the probability that is still inside the boundary after each look.
    totals, inside = np.zeros(1), np.ones(1)
    for look in range(1, looks + 1):
        boundary = normal_quantile(1 - threshold / 2) * math.sqrt(look)
        width = 2 * boundary / _GRID_CELLS
        centers = width * (np.arange(_GRID_CELLS) + 0.5) - boundary
        step_density = np.exp(-((centers[:, None] - totals) ** 2) / 2) / math.sqrt(2 * math.pi)
        totals, inside = centers, width * step_density @ inside
    return 1 - float(inside.sum())
