import math

from problems import metrics
from problems.families.probability._forecasts import (
    NATS,
    Forecaster,
    brier_both_classes,
    forecaster,
    log_loss_slips,
    mean_of,
    winner_options,
)
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, ln
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of, score_table

# Whether the model beats a constant 0.5 on the Brier score, and on log loss.
VERDICTS = {
    "The model on both metrics": (True, True),
    "The model on the Brier score, the constant on log loss": (True, False),
    "The constant on both metrics": (False, False),
}
# The probabilities that the model gives to the true class: on most examples, and on its worst.
CREDITS = (
    ((0.6, 0.7, 0.8, 0.9), (0.2, 0.3, 0.4)),
    ((0.7, 0.8, 0.9), (0.02, 0.05)),
    ((0.3, 0.4, 0.6, 0.7, 0.8), (0.1, 0.2, 0.3)),
)


def _proper_scores(labels: list[int], forecasts: list[float]) -> dict[str, float]:
    return {"Brier": metrics.brier(labels, forecasts), "log loss": metrics.log_loss(labels, forecasts)}


def _scores(labels: list[int], forecasts: list[float]) -> dict[str, float]:
    return {**_proper_scores(labels, forecasts), "ECE": metrics.ece(labels, forecasts, bins=None)}


def _not_only_calibration(labels: list[int]) -> Reveal:
    constant = _scores(labels, [sum(labels) / 5] * 5)
    underconfident = _scores(labels, [0.55 if y else 0.45 for y in labels])
    return Reveal(
        "A lower Brier score or log loss does not prove better calibration, because both metrics also reward "
        "separating the classes. Always predicting the base rate has an expected calibration error (ECE) of 0 on "
        "these examples. A model that predicts 0.55 for every positive and 0.45 for every negative is very "
        "underconfident, yet it has a lower Brier score and a lower log loss than the base rate. Check calibration "
        "separately.",
        [score_table({"Base rate": constant, "0.55 or 0.45": underconfident})],
        {
            "the base rate is calibrated and the other is not": constant["ECE"] < 1e-9 and underconfident["ECE"] > 0.4,
            "the other wins on both": all(underconfident[name] < constant[name] for name in ("Brier", "log loss")),
        },
    )


def _worst_example(story: Forecaster, credits: list[float]) -> Reveal:
    """Each example is scored by the probability of its true class, so all can stand as positives."""
    worst, *others = sorted(credits)
    before, after = (_proper_scores([1] * 5, [credit, *others]) for credit in (worst, 0.0001))
    growth = {name: after[name] / before[name] for name in before}
    return Reveal(
        "One confident error can dominate log loss. The model's worst prediction gives the true class a probability "
        f"of {exact(worst)}. If that probability were 0.0001 for that one {story.item}, the mean log loss would be "
        f"{number(growth['log loss'], 2)} times as large. The Brier score would be only {number(growth['Brier'], 2)} "
        "times as large, because a squared error is at most 1. When log loss rises sharply, inspect the examples "
        "with the largest losses.",
        [score_table({f"Worst at {exact(worst)}": before, "Worst at 0.0001": after})],
        {"log loss grows far more": growth["log loss"] > 1.5 * growth["Brier"] > 1.6},
    )


def _easy_negatives(story: Forecaster, labels: list[int], forecasts: list[float]) -> Reveal:
    before, after = _proper_scores(labels, forecasts), _proper_scores(labels + [0] * 95, forecasts + [0.01] * 95)
    return Reveal(
        "The Brier score and log loss depend on the test set as well as the model. Suppose that you add 95 easy "
        f"negatives, each with a prediction of 0.01. The Brier score falls from {number(before['Brier'], 3)} to "
        f"{number(after['Brier'], 3)} and log loss from {number(before['log loss'], 3)} to "
        f"{number(after['log loss'], 3)}, although the predictions for the original five {story.items} are no better. "
        "Compare models on the same test set, and include a baseline that always predicts the base rate.",
        [score_table({"These 5 examples": before, "With 95 easy negatives": after})],
        {"both fall steeply": all(after[name] < before[name] / 5 for name in before)},
    )


@family(level=1, kinds="number choice")
def log_loss_brier(draw: Draw) -> Problem:
    """Compute log loss and the Brier score"""
    story = forecaster(draw)
    winner, (usual, worst) = draw.steady.pick("verdict", list(zip(VERDICTS, CREDITS, strict=True)))
    labels = draw.shuffled("labels", [1, 1, 0, 0, draw.pick("fifth label", (0, 1))])
    credits = draw.shuffled("rows", [*draw.picks("usual", usual, 4), draw.pick("worst", worst)])
    forecasts = [credit if y else round(1 - credit, 2) for y, credit in zip(labels, credits, strict=True)]
    model, flat = _scores(labels, forecasts), _scores(labels, [0.5] * 5)
    for name, wins in zip(("Brier", "log loss"), VERDICTS[winner], strict=True):
        require((model[name] < flat[name]) == wins and abs(model[name] / flat[name] - 1) > 0.03, "another verdict")

    brier = define("Brier", mean_of([Constant(round(1 - credit, 2)) ** 2 for credit in credits]))
    loss = define("log loss", -mean_of([ln(credit) for credit in credits]))
    positives_only = -sum(math.log(credit) for y, credit in zip(labels, credits, strict=True) if y) / 5
    why = (
        f"The Brier score is {number(model['Brier'])} for the model and 0.25 for the constant. The log loss is "
        f"{number(model['log loss'])} for the model and ln 2 = 0.693 for the constant. Lower is better."
    )
    return Problem(
        {},
        statement=[
            f"{story.opening} The label y is 1 if the {story.item} {story.did}, and 0 otherwise. {NATS}",
            table([capitalized(story.item), *range(1, 6)], ["Prediction p", *forecasts], ["Label y", *labels]),
        ],
        parts=[
            Number(
                "brier",
                "What is the Brier score, the mean of (p − y)²?",
                brier,
                [
                    Slip(
                        "brier-is-sum",
                        5 * model["Brier"],
                        "You summed the squared errors. The Brier score is their mean, so divide by the number of "
                        "examples.",
                    ),
                    Slip(
                        "brier-not-squared",
                        metrics.mae(labels, forecasts),
                        "You averaged the absolute errors. The Brier score squares each error first.",
                    ),
                    brier_both_classes(model["Brier"]),
                ],
                hints=["Subtract each label from its prediction, square the result, and average."],
                working=["Square the distance between each prediction and its label, and average."],
            ),
            Number(
                "log-loss",
                "What is the mean log loss?",
                loss,
                [
                    Slip(
                        "log-loss-skips-negatives",
                        positives_only,
                        "You left the negatives out of the log loss. Each example with y = 0 adds −ln(1 − p).",
                    ),
                    *log_loss_slips(model["log loss"]),
                ],
                hints=[
                    "For each example, find the probability given to the true class: p if y = 1, and 1 − p if y = 0.",
                    "Take −ln of each of those probabilities, and average.",
                ],
                working=["Use the probability given to the true class: p if y = 1, and 1 − p if y = 0."],
            ),
            Choice(
                "against-flat",
                "Which does better on these examples: the model, or a constant prediction of 0.5?",
                winner_options(
                    VERDICTS,
                    winner,
                    why,
                    ("The model", "The constant"),
                    [(brier, flat["Brier"]), (loss, flat["log loss"])],
                ),
                hints=[
                    "A prediction of 0.5 has the same loss for either label. Compute that loss for each metric. "
                    "Lower is better."
                ],
            ),
        ],
        hides=one_of(
            draw,
            _not_only_calibration(labels),
            _worst_example(story, credits),
            _easy_negatives(story, labels, forecasts),
        ),
        data={"labels": labels, "forecasts": forecasts},
    )
