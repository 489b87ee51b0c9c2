"""Maps from scores to probabilities, and fitting them. A map gives a float for a number and an array for an array."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from problems.kit.evaluation import evaluate_each
from problems.metrics import formulas, rows
from problems.metrics.rows import Array, Flags, Floats, Weights
from problems.metrics.tallies import read_scores


def _like_input(result: Array) -> Any:
    return result if result.ndim else float(result)


def _probabilities(values: ArrayLike, name: str) -> Floats:
    return rows.probabilities(rows.array(values, name), name)


def _scores(values: ArrayLike, name: str) -> Floats:
    """Infinities are allowed, as they are the logits of 0 and 1."""
    scores = rows.floats(rows.array(values, name), name)
    rows.require(~np.isnan(scores), scores, name, "hold numbers")
    return scores


def _of_one_class(values: Floats, name: str, *, most_columns: int = 1) -> Floats:
    """A table of all the classes' probabilities would be mapped cell by cell, as if each were the positive class."""
    is_table = values.ndim == 2 and values.shape[1] > most_columns and values.size
    if is_table and values.min() >= 0 and np.allclose(values.sum(axis=1), 1):
        raise ValueError(f"{name} has a column for each class: pass the positive class's column, such as {name}[:, 1]")
    return values


@rows.quietly
def _sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def sigmoid(log_odds: ArrayLike) -> Any:
    """The probability with these log-odds."""
    return _like_input(_sigmoid(_scores(log_odds, "log_odds")))


@rows.quietly
def logit(y_prob: ArrayLike) -> Any:
    """The log-odds of a probability; infinite at 0 and 1."""
    probability = _probabilities(y_prob, "y_prob")
    return _like_input(np.log(probability / (1 - probability)))


@rows.quietly
def softmax(logits: ArrayLike, temperature: float = 1) -> Floats:
    """Class probabilities along the last axis."""
    values = rows.floats(rows.finite(np.atleast_1d(rows.array(logits, "logits")), "logits"), "logits")
    if not values.size:
        raise ValueError("logits is empty")
    if values.shape[-1] == 1 < values.size:
        raise ValueError(f"logits must have its classes on the last axis, but has shape {values.shape}")
    temperature = rows.parameter(temperature, "temperature", 0, ends=False)
    odds: Floats = np.exp((values - values.max(axis=-1, keepdims=True)) / temperature)
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


@rows.quietly
def temperature_scale(y_prob: ArrayLike, temperature: float) -> Any:
    """Divide the log-odds by the temperature: above 1, probabilities move toward ½."""
    # With two classes, scaling each column by itself is right.
    probabilities = _of_one_class(_probabilities(y_prob, "y_prob"), "y_prob", most_columns=2)
    return sigmoid(logit(probabilities) / rows.parameter(temperature, "temperature", 0, ends=False))


def prior_shift(y_prob: ArrayLike, old_prior: float, new_prior: float) -> Any:
    """Probabilities calibrated at one prevalence, corrected to another."""
    values = {
        formulas.PROBABILITY: _of_one_class(_probabilities(y_prob, "y_prob"), "y_prob"),
        formulas.OLD_PRIOR: np.asarray(rows.parameter(old_prior, "old_prior", 0, 1, ends=False)),
        formulas.NEW_PRIOR: np.asarray(rows.parameter(new_prior, "new_prior", 0, 1, ends=False)),
    }
    return _like_input(evaluate_each(formulas.PRIOR_SHIFT, values))


class Platt(NamedTuple):
    """The map sigmoid(slope·score + intercept). Call it on scores."""

    slope: float
    intercept: float

    @rows.quietly
    def __call__(self, y_score: ArrayLike) -> Any:
        scores = _of_one_class(_scores(y_score, "y_score"), "y_score")
        return _like_input(_sigmoid(self.slope * scores + self.intercept))


class Isotonic(NamedTuple):
    """A non-decreasing map: linear between the fitted scores and constant beyond them. Call it on scores."""

    scores: Floats
    probabilities: Floats

    def __call__(self, y_score: ArrayLike) -> Any:
        scores = _of_one_class(_scores(y_score, "y_score"), "y_score")
        return _like_input(np.asarray(np.interp(scores, self.scores, self.probabilities)))


def _read(y_true: ArrayLike, y_score: ArrayLike, sample_weight: Weights) -> tuple[Flags, Floats, Floats]:
    truth, scores, weight = read_scores(y_true, y_score, sample_weight)
    return truth, scores.astype(np.float64), np.ones(len(truth)) if weight is None else weight


def _logistic_regression(truth: Flags, features: Floats, weight: Floats) -> Floats:
    """Newton's method, halving any step that would raise the loss. The caller makes sure that a minimum exists."""
    signed = features * np.where(truth, 1, -1)

    def loss(coefficients: Floats) -> float:
        return rows.mean(np.logaddexp(0, -coefficients @ signed), weight)

    coefficients = np.zeros(len(features))
    for _ in range(200):
        wrong = _sigmoid(-coefficients @ signed)
        curvature = (signed * weight * wrong * (1 - wrong)) @ signed.T
        step = np.linalg.lstsq(curvature, signed @ (weight * wrong))[0]
        ceiling = loss(coefficients) * (1 + 1e-12)
        while loss(coefficients + step) > ceiling:
            step /= 2
        coefficients += step
        if np.abs(step).max() <= 1e-10 * (1 + np.abs(coefficients).max()):
            return coefficients
    return np.full(len(features), np.nan)


@rows.quietly
def fit_platt(y_true: ArrayLike, y_score: ArrayLike, sample_weight: Weights = None) -> Platt:
    """The Platt map of least log loss. Undefined unless the two classes' scores overlap."""
    truth, scores, weight = _read(y_true, y_score, sample_weight)
    positives, negatives = scores[truth], scores[~truth]
    if truth.all() or not truth.any() or positives.min() >= negatives.max() or negatives.min() >= positives.max():
        return Platt(math.nan, math.nan)
    center = np.median(scores)
    spread = np.abs(scores - center).max()
    slope, intercept = _logistic_regression(truth, np.stack([(scores - center) / spread, np.ones_like(scores)]), weight)
    return Platt(float(slope / spread), float(intercept - slope * center / spread))


@rows.quietly
def fit_temperature(y_true: ArrayLike, y_prob: ArrayLike, sample_weight: Weights = None) -> float:
    """The temperature of least log loss. Undefined if the loss keeps falling toward 0 or toward infinity."""
    forecast = _probabilities(rows.column(y_prob, "y_prob"), "y_prob")
    rows.same_length(y_true=rows.column(y_true, "y_true"), y_prob=forecast)
    rows.require((forecast > 0) & (forecast < 1), forecast, "y_prob", "lie strictly between 0 and 1")
    truth, logits, weight = _read(y_true, logit(forecast), sample_weight)
    margins = np.where(truth, logits, -logits)
    if margins.min() >= 0 or rows.mean(margins, weight) <= 1e-12 * np.abs(margins).max():
        return math.nan
    return float(1 / _logistic_regression(truth, logits[np.newaxis], weight)[0])


def fit_isotonic(y_true: ArrayLike, y_score: ArrayLike, sample_weight: Weights = None) -> Isotonic:
    """The non-decreasing map of least Brier score, by pooling adjacent violators."""
    truth, scores, weight = _read(y_true, y_score, sample_weight)
    distinct, groups = np.unique(scores, return_inverse=True)
    pools: list[tuple[float, float, int]] = []
    for hits, size in np.column_stack([np.bincount(groups, weight * truth), np.bincount(groups, weight)]).tolist():
        width = 1
        while pools and pools[-1][0] / pools[-1][1] >= hits / size:
            last_hits, last_size, last_width = pools.pop()
            hits, size, width = hits + last_hits, size + last_size, width + last_width
        pools.append((hits, size, width))
    return Isotonic(distinct, np.repeat([hits / size for hits, size, _ in pools], [width for _, _, width in pools]))
