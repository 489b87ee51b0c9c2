from dataclasses import dataclass

import numpy as np

from problems import metrics
from problems.families.probability._forecasts import Groups, forecaster, log_loss_slips
from problems.follow_ups.auc_order_only import auc_order_only
from problems.follow_ups.what_recalibration_fixes import what_recalibration_fixes
from problems.kit.blocks import Plot, series
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, ln
from problems.kit.family import family
from problems.kit.figures import counted, exact, number, percent
from problems.kit.parts import Choice, Explain, Number, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

RATES = (0.1, 0.25, 0.4, 0.6, 0.8)


@dataclass(frozen=True)
class Fault:
    """The maps on the log-odds that cause it, the evidence where it is present, and the evidence where it is not."""

    maps: tuple[tuple[float, float], ...]
    present: str
    absent: str


FAULTS = {
    "Underconfidence: the scores are squeezed toward 0.5": Fault(
        ((0.1, 0), (0.15, 0), (0.2, 0)),
        "The new scores range only from {low} to {high}. That is much narrower than the old calibrated scores, "
        "although the new version ranks better.",
        "Scores that are squeezed toward 0.5 would cover only a narrow range, but the new scores range from {low} to "
        "{high}.",
    ),
    "Overconfidence: the scores are pushed out toward 0 and 1": Fault(
        ((2.5, 0.5), (3, 0.5), (3, 1)),
        "The mean score is near the base rate, but the scores range from {low} to {high}. Calibrated scores with "
        "this spread would give a higher AUC and a lower log loss.",
        "Scores that are pushed outward would come close to both 0 and 1, but the new scores range from {low} to "
        "{high}.",
    ),
    "Upward bias: the scores are all too high": Fault(
        ((1, 1), (1, 1.3), (1, 1.6)),
        "The mean score, {mean}, is far above the base rate, {base}. This can happen after upweighting positives or "
        "downsampling negatives.",
        "An upward bias would put the mean score well above the base rate of {base}, but the mean score is {mean}.",
    ),
    "Downward bias: the scores are all too low": Fault(
        ((1, -1.2), (1, -1.5), (1, -1.8)),
        "The mean score, {mean}, is far below the base rate, {base}. This can happen after training on data with a "
        "lower share of positives.",
        "A downward bias would put the mean score well below the base rate of {base}, but the mean score is {mean}.",
    ),
}


def _fault_options(fault: str, model: Groups, mean_score: float) -> list[Option]:
    figures = {"low": model.forecasts[0], "high": model.forecasts[-1], "mean": mean_score, "base": model.base_rate}
    shown = {name: number(value, 2) for name, value in figures.items()}
    return [
        Option(text, text == fault, (each.present if text == fault else each.absent).format(**shown))
        for text, each in FAULTS.items()
    ]


def _old_model(truth: Groups) -> Groups:
    """Calibrated, but it tells apart only the lower three groups and the upper two."""
    low, high = (sum(truth.positives[part]) / sum(truth.sizes[part]) for part in (slice(3), slice(3, 5)))
    return truth.saying([low] * 3 + [high] * 2)


@family(level=2, kinds="choice number explain")
def auc_up_loss_worse(draw: Draw) -> Problem:
    """Diagnose why AUC improved but log loss got worse"""
    story, fault = forecaster(draw), draw.steady.pick("fault", list(FAULTS))
    truth = Groups.at_rates(RATES, draw.picks("sizes", (100, 200, 300), 5), RATES)
    scores = metrics.Platt(*draw.pick("map", FAULTS[fault].maps))(metrics.logit(RATES))
    new_model, old_model = truth.saying(np.clip(scores.round(2), 0.01, 0.99).tolist()), _old_model(truth)
    require(len(set(new_model.forecasts)) == 5, "two bars merge")
    old, new, repaired = (groups.auc_and_log_loss() for groups in (old_model, new_model, truth))
    require(new["log loss"] > 1.02 * old["log loss"] and new["AUC"] > old["AUC"] + 0.02, "the changes are too slight")
    mean_score = float(np.average(new_model.forecasts, weights=truth.sizes))
    require((abs(mean_score - truth.base_rate) < 0.07) == ("all" not in fault), "the mean points to another fault")

    bar = draw.pick("bar", (0, 4))
    score, rate = Constant(new_model.forecasts[bar]), Constant(RATES[bar])
    loss = -(rate * ln(score) + (1 - rate) * ln(1 - score))
    return Problem(
        {},
        statement=[
            f"{story.opening} On the same test set, a new version raises AUC from {number(old['AUC'], 3)} to "
            f"{number(new['AUC'], 3)}, but log loss also rises, from {number(old['log loss'], 3)} to "
            f"{number(new['log loss'], 3)}. The old scores were calibrated and ranged from "
            f"{number(old_model.forecasts[0], 2)} to {number(old_model.forecasts[-1], 2)}. The base rate is "
            f"{number(truth.base_rate, 2)}, and the mean new score is {number(mean_score, 2)}.",
            Plot(
                "new score",
                f"number of {story.items}",
                [series("new version", new_model.forecasts, truth.sizes, "bars")],
            ),
        ],
        parts=[
            Choice(
                "fault",
                "What is the main problem with the new version's scores?",
                _fault_options(fault, new_model, mean_score),
                hints=[
                    "First compare the mean score with the base rate. If they are close, look at how spread out the "
                    "scores are."
                ],
            ),
            Number(
                "bar-loss",
                f"Of the {counted(truth.sizes[bar], story.item)} with a new score of {score}, "
                f"{exact(truth.positives[bar])} {story.did}. What is the mean log loss of this group? Use natural "
                "logs.",
                define("log loss", loss),
                [
                    Slip(
                        "log-loss-skips-negatives",
                        -rate * ln(score),
                        "You left the negatives out of the log loss. Each negative adds −ln(1 − score).",
                    ),
                    *log_loss_slips(loss),
                ],
                hints=["Each positive adds −ln(score), and each negative adds −ln(1 − score). Average over the group."],
                working=[
                    "Each positive adds −ln(score), and each negative adds −ln(1 − score). The positives are the "
                    f"{story.items} that {story.did}, which are {percent(RATES[bar])} of this group."
                ],
            ),
            Explain(
                "explain",
                "A colleague says: “The new version keeps the same ranking and only makes the probabilities worse, "
                "so we should go back to the old version.” How do you respond?",
                "The ranking did change, and it improved: on the same test set, AUC changes only if the ranking "
                "does. Log loss also depends on the predicted values, so the likely problem is miscalibration, which "
                "a reliability diagram would confirm. I would recalibrate on held-out data with a strictly "
                "increasing function, such as Platt scaling, which keeps the better ranking. Then I would compare "
                "log loss again before deciding. Until then, I would not use the new scores as probabilities.",
                [
                    "AUC rose, so the ranking changed for the better",
                    "Log loss also depends on the predicted values, so suspect miscalibration",
                    "Recalibrate on held-out data, then compare again",
                ],
                follow_ups(draw.for_wording, {what_recalibration_fixes: 2, auc_order_only: 0}),
            ),
        ],
        hides=Reveal(
            "The new version ranks better but is miscalibrated. AUC measures only the ranking, so it misses the "
            "miscalibration. Log loss combines ranking and calibration in one number, so here it hides the better "
            f"ranking. If you replace each new score with the observed positive rate of the {story.items} with that "
            "score, the new version beats the old one on both metrics.",
            [score_table({"Old": old, "New": new, "New, recalibrated": repaired})],
            {
                "recalibration keeps the AUC": direction(new["AUC"], repaired["AUC"]) == "same",
                "the repaired version wins": repaired["log loss"] < old["log loss"] and repaired["AUC"] > old["AUC"],
            },
        ),
        data={
            "histogram": [new_model.forecasts, truth.sizes],
            "base_rate": round(truth.base_rate, 2),
            "bar": [new_model.forecasts[bar], truth.sizes[bar], truth.positives[bar]],
        },
    )
