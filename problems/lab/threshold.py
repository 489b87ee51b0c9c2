"""The threshold, against the confusion matrix, the ROC and PR points and the total cost."""

from collections.abc import Callable

import numpy as np

from problems import metrics
from problems.kit.blocks import Plot, Scale, series, table
from problems.kit.draws import steps
from problems.kit.figures import money
from problems.lab.experiment import (
    ROWS,
    UNIT,
    Change,
    Control,
    Experiment,
    Figure,
    Panel,
    Reading,
    level,
    marker,
    upright,
)
from problems.lab.scores import pr_panel, roc_panel
from problems.metrics import formulas
from problems.metrics.rows import Flags, Floats

FP_COST = 5
THRESHOLD = Control("threshold", "Threshold", [*steps(0, 0.2, 0.01), *steps(0.22, 1, 0.02)], 0.5, "{:.2f}".format)
FN_COST = Control("fn_cost", "False neg. cost", (1, 2, 5, 10, 15, 20, 30, 45, 55), 45, money)
_COSTS = Scale(0, 600)


def simulate(random: np.random.Generator) -> tuple[Flags, Floats]:
    """Each label is drawn from its own score, which makes the scores calibrated."""
    scores = metrics.sigmoid(random.normal(-3.6, 2.2, ROWS))
    return random.random(ROWS) < scores, scores


def set_up(random: np.random.Generator) -> Callable[..., Reading]:
    truth, scores = simulate(random)
    thresholds = np.array(THRESHOLD.values[::-1])
    cells = {each: metrics.confusion_at(truth, scores, each) for each in thresholds.tolist()}
    sweep = metrics.Cuts(thresholds, *np.array([(each.tp, each.fp) for each in cells.values()], dtype=float).T)
    fpr, recall, precision = map(sweep.evaluate, (formulas.FPR, formulas.RECALL, formulas.PRECISION))
    false_positives, false_negatives = sweep.fp, sweep.evaluate(formulas.FN)
    accuracy, f1 = sweep.evaluate(formulas.ACCURACY), sweep.evaluate(formulas.F1)
    rivals = [series("accuracy", thresholds, accuracy), series("F1", thresholds, f1)]

    def read(threshold: float, fn_cost: float) -> Reading:
        at, place = cells[threshold], list(cells).index(threshold)
        costs = FP_COST * false_positives + fn_cost * false_negatives
        cost_curve = [series("", thresholds, costs / 1000), marker(threshold, costs[place] / 1000)]
        break_even = metrics.threshold_from_costs(FP_COST, fn_cost)
        now = series("", [threshold] * 2, [accuracy[place], f1[place]], "points")
        panels = [
            roc_panel(fpr, recall, marker(fpr[place], recall[place])),
            pr_panel(recall, precision, level("", truth.mean(), UNIT), marker(recall[place], precision[place])),
            Panel(Plot("threshold", "cost, $k", [upright("", break_even, _COSTS), *cost_curve]), UNIT, _COSTS),
            Panel(Plot("threshold", "score", [upright("", break_even, UNIT), *rivals, now]), UNIT, UNIT),
        ]
        figures = {
            "recall": Figure(recall[place]),
            "precision": Figure(precision[place]),
            "FPR": Figure(fpr[place]),
            "accuracy": Figure(accuracy[place]),
            "F1": Figure(f1[place]),
            "total cost": Figure(costs[place], money),
        }
        return Reading(
            panels, figures, table(["", "blocked", "allowed"], ["fraud", at.tp, at.fn], ["legitimate", at.fp, at.tn])
        )

    return read


def narrate(change: Change) -> str:
    threshold, fn_cost, cost = change.settings["threshold"], change.settings["fn_cost"], change.went("total cost")
    break_even = metrics.threshold_from_costs(FP_COST, fn_cost)
    rule = f"The optimal threshold is {FP_COST}/({FP_COST} + {fn_cost}) = {break_even:.3f} (dotted)"
    if change.control == "fn_cost":
        return f"The same payments are blocked, so no rate changed, but {cost}. {rule}."
    if threshold == 1:
        return (
            f"Nothing is blocked, so precision is undefined (0/0) and {cost}. Yet accuracy is "
            f"{change.after['accuracy']}, because fraud is rare."
        )
    if threshold == 0:
        return f"Everything is blocked, so recall is 1, precision equals the fraud rate, and {cost}."
    return f"{change.went('recall')}, {change.went('precision')} and {cost}. {rule}."


EXPERIMENT = Experiment(
    "threshold",
    "The threshold and total cost",
    "Error costs determine the best threshold; accuracy and F1 ignore them",
    "A calibrated fraud model blocks payments that score at or above the threshold. A false positive costs "
    f"{money(FP_COST)}; correct decisions cost nothing.",
    [THRESHOLD, FN_COST],
    set_up,
    narrate,
    [
        "Lower the threshold until the total cost stops falling. What happens to accuracy?",
        f"Make a false negative cost {money(FP_COST)}, like a false positive. Total cost and accuracy then prefer the "
        "same threshold.",
        "Raise the threshold to 1, so that nothing is blocked. Accuracy still looks good.",
    ],
    abreast=3,
)
