"""Temperature scaling, Platt scaling and isotonic regression, each applied to the same six predictions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from problems import metrics
from problems.families.probability._forecasts import mean_of
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Operand, Slip, define, exp, ln
from problems.kit.figures import exact, listed

SCORES = (0.1, 0.2, 0.4, 0.6, 0.8, 0.9)


@dataclass(frozen=True)
class Method:
    """A fitted map, how it is described, and what it does to the one score that is asked about."""

    text: str
    score: float
    apply: Callable[[Sequence[float]], Sequence[float]]
    answer: Operand
    slip: Slip
    hint: str
    working: str
    effect_on_auc: str = "This method is strictly increasing, so it keeps the ranking and does not change AUC."


def _temperature(draw: Draw, labels: list[int]) -> Method:
    temperature = draw.pick("temperature", (0.5, 2, 3))
    score = draw.pick("score", SCORES if temperature > 1 else SCORES[1:-1])
    odds = define("odds_new", (Constant(score) / (1 - Constant(score))) ** (1 / Constant(temperature)))
    return Method(
        "To recalibrate the model, you apply temperature scaling, which divides each prediction's log-odds by T = "
        f"{exact(temperature)}.",
        score,
        lambda scores: list(metrics.temperature_scale(scores, temperature)),
        define("p_new", odds / (1 + odds)),
        Slip(
            "temperature-on-probability",
            score / temperature,
            "You divided the probability by T. Temperature scaling divides the log-odds by T.",
        ),
        "Convert to odds, raise them to the power 1/T (the same as dividing the log-odds by T), and convert back.",
        "Dividing the log-odds by T raises the odds to the power 1/T, which gives odds_new. Then convert these odds "
        "to the recalibrated probability, p_new.",
    )


def _platt(draw: Draw, labels: list[int]) -> Method:
    slope, intercept = draw.pick("slope", (0.5, 2)), draw.pick("intercept", (-1.5, -1, 1, 1.5))
    score = draw.pick("score", SCORES if slope < 1 else SCORES[2:-2])
    log_odds = define("z_new", slope * ln(Constant(score) / (1 - Constant(score))) + intercept)
    return Method(
        "To recalibrate the model, you apply Platt scaling, which replaces each prediction's log-odds z (with "
        f"natural logs) by {exact(slope)}·z {'+' if intercept > 0 else '−'} {exact(abs(intercept))}.",
        score,
        lambda scores: list(metrics.Platt(slope, intercept)(metrics.logit(scores))),
        define("p_new", 1 / (1 + exp(-log_odds))),
        Slip(
            "platt-on-probability",
            metrics.Platt(slope, intercept)(score),
            "You used the probability itself as z. Here Platt scaling acts on the log-odds, ln(p/(1 − p)).",
        ),
        "Compute z, apply the slope and the intercept, then convert back with the sigmoid, 1/(1 + exp(−z)).",
        "Apply the slope and the intercept to the log-odds, which gives z_new. Then apply the sigmoid to get the "
        "recalibrated probability, p_new.",
    )


def _isotonic(draw: Draw, labels: list[int]) -> Method:
    fitted = metrics.fit_isotonic(labels, SCORES)
    score = draw.pick("score", [score for score in SCORES if 0 < fitted(score) < 1])
    pooled = {other: label for other, label in zip(SCORES, labels, strict=True) if fitted(other) == fitted(score)}
    return Method(
        "To recalibrate the model, you fit isotonic regression to these examples. Among all non-decreasing functions "
        "of the prediction, it finds the one that fits the labels with the lowest squared error.",
        score,
        lambda scores: list(fitted(scores)),
        define("p_new", mean_of(list(pooled.values()))),
        Slip(
            "isotonic-not-pooled",
            labels[SCORES.index(score)],
            "You gave the example's own label. Isotonic regression averages neighboring labels that are out of order.",
        ),
        "Wherever the labels decrease from left to right, pool those neighbors and give them their mean. Repeat "
        "until nothing decreases.",
        f"Isotonic regression pools the examples with predictions {listed(pooled)}, because their labels are out of "
        "order. Their recalibrated value, p_new, is the mean of their labels.",
        "Isotonic regression gives pooled examples the same value. These ties can change AUC.",
    )


METHODS = (_temperature, _platt, _isotonic)
