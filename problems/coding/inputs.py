"""Inputs, and pieces of wrong programs, that several tasks share."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, product
from random import Random

import numpy as np

from problems.coding.task import Arguments, Mistake

BASIC, TIES, EMPTY = "basic", "ties", "zero denominators"
NAN = 'float("nan")'
SORT_ONCE = "Sort once and keep running counts, instead of looping over all examples for each example or threshold."


def labels(random: Random, size: int) -> list[int]:
    return random.choices((0, 1), k=size)


def scores(random: Random, size: int) -> list[float]:
    """All different as often as not; otherwise from so few values that they tie."""
    values = [step / 10 for step in range(1, 10)] if size < 10 else [step / 20 for step in range(1, 20)]
    return random.sample(values, size) if random.random() < 0.5 else random.choices(random.sample(values, 3), k=size)


def labels_and_predictions(random: Random, size: int) -> Arguments:
    return labels(random, size), labels(random, size)


def labels_and_scores(random: Random, size: int) -> Arguments:
    return labels(random, size), scores(random, size)


def many_labels_and_scores(generator: np.random.Generator, rows: int) -> Arguments:
    """Calibrated scores, nearly all different, and never on the edge of a bin."""
    drawn = (generator.integers(10**6, size=rows) + 0.5) / 10**6
    return (generator.random(rows) < drawn).astype(int).tolist(), drawn.tolist()


def many_labels_and_predictions(generator: np.random.Generator, rows: int) -> Arguments:
    truth, drawn = many_labels_and_scores(generator, rows)
    return truth, [int(score > 0.5) for score in drawn]


def many_values_and_forecasts(generator: np.random.Generator, rows: int) -> Arguments:
    actual = generator.normal(50, 10, rows)
    return actual.tolist(), (actual + generator.normal(1, 5, rows)).tolist()


def has_ties(values: Sequence[float]) -> bool:
    return len(set(values)) < len(values)


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.nan


def tie_orders(y_true: Sequence[int], y_score: Sequence[float]) -> Iterator[list[int]]:
    """The labels from the highest score down, in every order that a sort could leave the ties."""
    ranked = sorted(zip(y_score, y_true, strict=True), reverse=True)
    groups = [[label for _, label in group] for _, group in groupby(ranked, key=lambda row: row[0])]
    orders = [[order for order in product((0, 1), repeat=len(group)) if sum(order) == sum(group)] for group in groups]
    return (list(chain.from_iterable(choice)) for choice in product(*orders))


def number_for_undefined(reference: Callable[..., float], stand_ins: Sequence[float], reason: str) -> Mistake:
    def program(*arguments: object) -> list[float]:
        value = reference(*arguments)
        return list(stand_ins) if math.isnan(value) else [value]

    message = (
        f"You returned a number where the metric is undefined. {reason} Some libraries return a default value, but "
        "this task asks for nan."
    )
    return Mistake("number-for-undefined", program, message)
