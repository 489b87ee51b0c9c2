from problems import metrics
from problems.families.probability._forecasts import (
    NATS,
    Groups,
    brier_both_classes,
    forecaster,
    log_loss_slips,
    mean_of,
)
from problems.follow_ups.calibrated_is_not_useful import calibrated_is_not_useful
from problems.kit.blocks import display
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Constant, Expr, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import counted, exact, number, rounded
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import BASE_ENTROPY, BASE_RATE, UNCERTAINTY

CONSTANT_BRIER = define("Brier", BASE_RATE * (1 - BASE_RATE) ** 2 + (1 - BASE_RATE) * BASE_RATE**2)


def _brier(groups: Groups) -> Expr:
    """The squared errors of each group's positives and negatives, written out for the worked solution."""
    errors = [Constant(round(abs(label - forecast), 9)) for label in (1, 0) for forecast in groups.forecasts]
    negatives = [size - hits for size, hits in zip(groups.sizes, groups.positives, strict=True)]
    return mean_of([error**2 for error in errors], [*groups.positives, *negatives])


def _scores(groups: Groups) -> dict[str, float]:
    return {
        "ECE": round(groups.score(metrics.ece, bins=None), 12),
        "AUC": groups.score(metrics.roc_auc),
        "Brier": groups.score(metrics.brier),
        "log loss": groups.score(metrics.log_loss),
    }


@family(level=1, kinds="number choice explain")
def calibrated_but_useless(draw: Draw) -> Problem:
    """A calibrated model that always predicts the base rate"""
    story, rival_wins = forecaster(draw), draw.steady.flip("rival wins")
    half = draw.pick("half", (100, 200, 500))
    low = draw.pick("low rate", steps(0.05, 0.3, 0.05))
    high = round(low + draw.pick("spread", (0.2, 0.3, 0.4, 0.5)), 2)
    forecasts = [draw.pick("low forecast", steps(0.1, 0.4, 0.1)), draw.pick("high forecast", steps(0.5, 0.9, 0.1))]
    rival = Groups.at_rates(forecasts, [half, half], [low, high])
    flat, other = _scores(rival.flattened()), _scores(rival)
    require(abs(rival.base_rate - 0.5) > 0.01, "the base rate is a coin toss")
    require((other["Brier"] < flat["Brier"]) == rival_wins, "the other model wins")
    require(abs(other["Brier"] - flat["Brier"]) > 0.012, "the scores are too close")
    repaired = _scores(rival.recalibrated())
    already_ahead = rival_wins and other["log loss"] < flat["log loss"]
    gain = "is even further ahead" if already_ahead else "beats the constant model"
    why = (
        f"The Brier score is {number(other['Brier'])} for the new model and {number(flat['Brier'])} for the constant "
        "model. Lower is better."
    )
    return Problem(
        {BASE_RATE: rival.base_rate},
        statement=[
            f"Of {counted(2 * half, story.item)}, {exact(sum(rival.positives))} {story.did}. A constant model "
            f"predicts this base rate, {exact(rival.base_rate)}, as every {story.item}'s probability of "
            f"{story.doing}. The Brier score is the mean of (p − y)², for prediction p and label y. {NATS}"
        ],
        parts=[
            Number(
                "brier",
                "What is the constant model's Brier score?",
                CONSTANT_BRIER,
                [
                    Slip(
                        "calibrated-scores-zero",
                        0,
                        "You gave the calibration error, not the Brier score. Each label is 0 or 1, so each "
                        "prediction still has a squared error.",
                    ),
                    brier_both_classes(UNCERTAINTY),
                ],
                working=[
                    "Let b be the base rate. A share b of the examples are positive, with a squared error of (1 − "
                    "b)². The rest have a squared error of b²."
                ],
                hints=[
                    "Compute the squared error for a positive and for a negative. Weight each by its share of the "
                    "examples."
                ],
            ),
            Number(
                "log-loss",
                "What is the constant model's mean log loss?",
                BASE_ENTROPY,
                log_loss_slips(BASE_ENTROPY),
                working=["The log loss of always predicting the base rate is the entropy of the labels, H."],
                hints=[
                    "Each positive adds −ln(p), and each negative adds −ln(1 − p). Weight each by its share of the "
                    "examples."
                ],
            ),
            Choice(
                "winner",
                f"The table shows a new model's predictions for the same {story.items}. Which model has the better "
                "Brier score?",
                [
                    Option(
                        "The new model: discrimination matters more here",
                        rival_wins,
                        why if rival_wins else f"Better discrimination is not enough to win here. {why}",
                        "separation-always-wins",
                        right_if=[CONSTANT_BRIER > other["Brier"]],
                    ),
                    Option(
                        "The constant model: calibration matters more here",
                        not rival_wins,
                        f"Perfect calibration is not enough to win here. {why}" if rival_wins else why,
                        "calibration-always-wins",
                        right_if=[CONSTANT_BRIER < other["Brier"]],
                    ),
                ],
                context=[rival.table(story, "New model's prediction")],
                working=[
                    "For the new model, add the squared errors of the positives in both groups, then of the negatives.",
                    display(Symbol("Brier"), _brier(rival), rounded(other["Brier"], 4)),
                ],
                hints=[
                    "For the new model, compute the squared error in four cases: two predictions, each with two "
                    "labels. Weight each by its count."
                ],
            ),
            Explain(
                "explain",
                "A dashboard shows only calibration error, and the constant model gets a perfect score of 0. What "
                "would you add to the dashboard, and why?",
                "I would add a measure of discrimination, such as AUC. I would also add a proper scoring rule, such "
                "as log loss, and compare it with a baseline that always predicts the base rate. Calibration means "
                "only that events happen as often as predicted. A constant prediction at the base rate achieves that "
                "without telling any two examples apart. Useful probabilities must be calibrated and also separate "
                "the classes.",
                [
                    "Always predicting the base rate is perfectly calibrated",
                    "Discrimination needs its own measure, such as AUC",
                    "Compare log loss or the Brier score with the base-rate baseline",
                ],
                follow_ups(draw.for_wording, {calibrated_is_not_useful: 0}),
            ),
        ],
        hides=Reveal(
            "Zero calibration error does not make a model useful. The constant model has an expected calibration "
            "error (ECE) of 0, but its AUC is 0.5, the same as random ranking. The new model is miscalibrated but "
            f"informative. If each of its two predictions is replaced by the observed rate of the {story.items} with "
            f"that prediction, the new model {gain} on both Brier score and log loss. Recalibration cannot make a "
            "constant prediction informative.",
            [score_table({"Constant": flat, "New": other, "New, recalibrated": repaired})],
            {
                "the constant is calibrated and has no order": flat["ECE"] == 0 and flat["AUC"] == 0.5,
                "the rival is miscalibrated": other["ECE"] > 0.04,
                "the repaired rival wins": all(repaired[name] < flat[name] for name in ("Brier", "log loss")),
            },
        ),
        data={"rival": rival.facts},
    )
