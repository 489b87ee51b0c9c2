import math

from problems import metrics
from problems.families._verdicts import verdicts
from problems.families.probability._forecasts import NATS, brier_both_classes, forecaster, log_loss_slips, mean_of
from problems.kit.blocks import display, table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, Symbol, define, ln
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

# Whether the model beats a flat 0.5 on the Brier score, and on log loss.
VERDICTS = {
    "The model, on both scores": (True, True),
    "The model on the Brier score, the flat forecast on log loss": (True, False),
    "The flat forecast, on both scores": (False, False),
}
# The probabilities that the model gives to what happens: on most rows, and on its worst.
CREDITS = (
    ((0.6, 0.7, 0.8, 0.9), (0.2, 0.3, 0.4)),
    ((0.7, 0.8, 0.9), (0.02, 0.05)),
    ((0.3, 0.4, 0.6, 0.7, 0.8), (0.1, 0.2, 0.3)),
)


def _scores(labels: list[int], forecasts: list[float]) -> dict[str, float]:
    return {
        "Brier": metrics.brier(labels, forecasts),
        "log loss": metrics.log_loss(labels, forecasts),
        "ECE": metrics.ece(labels, forecasts, bins=None),
    }


@family(level=1, kinds="number choice")
def log_loss_brier(draw: Draw) -> Problem:
    """Log loss and the Brier score on a few rows"""
    story = forecaster(draw)
    winner, (usual, worst) = draw.steady.pick("verdict", list(zip(VERDICTS, CREDITS, strict=True)))
    labels = draw.shuffled("labels", [1, 1, 0, 0, draw.pick("fifth label", (0, 1))])
    credits = draw.shuffled("rows", [*draw.picks("usual", usual, 4), draw.pick("worst", worst)])
    forecasts = [credit if y else round(1 - credit, 2) for y, credit in zip(labels, credits, strict=True)]
    model, flat = _scores(labels, forecasts), _scores(labels, [0.5] * 5)
    for name, wins in zip(("Brier", "log loss"), VERDICTS[winner], strict=True):
        require((model[name] < flat[name]) == wins and abs(model[name] / flat[name] - 1) > 0.03, "another verdict")

    brier, loss = mean_of([Constant(round(1 - c, 2)) ** 2 for c in credits]), -mean_of([ln(c) for c in credits])
    positives_only = -sum(math.log(credit) for y, credit in zip(labels, credits, strict=True) if y) / 5
    why = (
        f"The flat forecast scores 0.25 and ln 2 = 0.693; the model, {number(model['Brier'])} and "
        f"{number(model['log loss'])}."
    )
    constant, timid = _scores(labels, [sum(labels) / 5] * 5), _scores(labels, [0.55 if y else 0.45 for y in labels])
    return Problem(
        {},
        statement=[
            f"{story.opening} Here y is 1 if the {story.item} {story.did}. {NATS}",
            table([capitalized(story.item), *range(1, 6)], ["Forecast p", *forecasts], ["Outcome y", *labels]),
        ],
        parts=[
            Number(
                "brier",
                "What is the Brier score, the mean of (p − y)²?",
                define("Brier", model["Brier"]),
                [
                    Slip("brier-is-sum", 5 * model["Brier"], "That is the sum. Divide by the number of rows."),
                    Slip("brier-not-squared", metrics.mae(labels, forecasts), "That leaves the gaps unsquared."),
                    brier_both_classes(model["Brier"]),
                ],
                hints=["Take each forecast's distance from its outcome, square it, and average."],
                working=[display(Symbol("Brier"), brier)],
            ),
            Number(
                "log-loss",
                "What is the mean log loss?",
                define("log loss", model["log loss"]),
                [
                    Slip("log-loss-skips-negatives", positives_only, "That charges nothing on the rows where y = 0."),
                    *log_loss_slips(model["log loss"]),
                ],
                hints=["Find the probability given to what happened: p if y = 1, else 1 − p.", "Average −ln of those."],
                working=[display(Symbol("log loss"), loss)],
            ),
            Choice(
                "against-flat",
                "Which does better on these rows: the model, or a flat forecast of 0.5?",
                verdicts(
                    VERDICTS, winner, why, "Set each score against what a forecast of 0.5 gets, one score at a time."
                ),
                hints=["A forecast of 0.5 is charged the same whatever happens, and lower is better on both scores."],
            ),
        ],
        hides=Reveal(
            "Neither score measures calibration alone; both also pay for telling the classes apart. Forecasting the "
            "base rate is perfectly calibrated on these rows. Saying 0.55 for every positive and 0.45 for every "
            "negative is badly calibrated, yet it wins on both scores.",
            [score_table({"Base rate": constant, "0.55 or 0.45": timid})],
            {
                "the base rate is calibrated and the other is not": constant["ECE"] < 1e-9 and timid["ECE"] > 0.4,
                "the other wins on both": all(timid[name] < constant[name] for name in ("Brier", "log loss")),
            },
        ),
        data={"labels": labels, "forecasts": forecasts},
    )
