import numpy as np

from problems import metrics
from problems.common.constants import ABSOLUTE, SQUARED, mean_slip, median_slip
from problems.families.minimizers._samples import target
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal


@family(level=3, kinds="number explain")
def huber_minimizer(draw: Draw) -> Problem:
    """Huber loss, from the median to the mean"""
    story = target(draw)
    bulk = sorted(draw.sample("bulk", range(1, 11), 4))
    y = [*bulk, draw.pick("far", [value for value in range(20, 61) if (sum(bulk) + value) % 5 == 0])]
    delta, trial = draw.pick("delta", range(2, 7)), draw.pick("trial", range(3, 9))
    best, median, mean = metrics.huber_minimizer(y, delta).low, ABSOLUTE.best(y), SQUARED.best(y)
    require(abs(best - median) > 0.04 * best and best != trial, "the minimizer is too easily guessed")
    require(mean > bulk[-1], "a smaller δ might land on the mean by chance")
    small, reach = min(np.diff(y)), y[-1] - mean
    deltas = np.linspace(small / 2, 1.2 * reach, 16)
    path = [metrics.huber_minimizer(y, value).low for value in deltas]
    return Problem(
        {},
        statement=[
            story.alike(y),
            "For an error e, Huber loss is e²/2 if |e| ≤ δ, and δ·(|e| − δ/2) otherwise.",
        ],
        parts=[
            _loss_part(y, delta, trial),
            _minimizer_part(y, delta, best),
            Number(
                "reach",
                "What is the smallest δ at which Huber loss has the same best constant as MSE on these rows?",
                Constant(y[-1]) - mean,
                [
                    Slip("reach-is-range", y[-1] - y[0], "That is the range of y. Errors are measured from c."),
                    Slip(
                        "reach-from-median", y[-1] - median, "That measures from the median, which MSE does not pick."
                    ),
                ],
                hints=["When is no row left on the straight part of the loss?"],
                working=[f"MSE picks the mean, {number(mean)}. The two agree once δ covers the largest error there."],
            ),
            Explain(
                "explain",
                "When would you train on Huber loss, and how would you choose δ?",
                "Use it when most errors are ordinary noise but a few labels are wild and should not steer the fit. It "
                "is smooth like MSE near zero, and caps the pull of any row at δ. Since δ is in the target's units, "
                "set it from a robust measure of the residuals' spread, or by validation. If the far values are real "
                "and lie mostly on one side, capping their pull biases the totals.",
                [
                    "It caps each row's gradient at δ and stays smooth at zero",
                    "A small δ acts like MAE and a large one like MSE",
                    "δ has the target's units, so it must suit the residuals' scale",
                    "On skewed data it need not aim at the mean",
                ],
            ),
        ],
        hides=Reveal(
            f"δ decides what is estimated. A small δ gives the median, {number(median)}, and a large one the mean, "
            f"{number(mean)}. Those are limits, not bounds: for 1, 5, 6, 9 and 9 both are 6, yet δ = 3 picks 6.5.",
            [
                Plot(
                    "δ",
                    "best constant",
                    [
                        series("Huber", deltas, path),
                        series("median", [0, deltas[-1]], [median, median], "guide"),
                        series("mean", [0, deltas[-1]], [mean, mean], "guide"),
                    ],
                )
            ],
            {
                "the path runs from the median to the mean": np.allclose([path[0], path[-1]], [median, mean]),
                "it can leave that interval": abs(metrics.huber_minimizer([1, 5, 6, 9, 9], 3).low - 6.5) < 1e-9,
            },
        ),
        data={"y": y, "delta": delta, "trial": trial},
    )


def _loss_part(y: list[int], delta: int, trial: int) -> Number:
    charges = [metrics.huber([value], [trial], delta) for value in y]
    errors = [abs(value - trial) for value in y]
    unshifted = sum(error**2 / 2 if error <= delta else delta * error for error in errors) / len(y)
    return Number(
        "loss",
        f"With δ = {delta}, what is the mean Huber loss of c = {trial}?",
        total(*charges) / len(y),
        [
            Slip("huber-all-squared", SQUARED.mean(y, trial) / 2, "That squares every error, even those beyond δ."),
            Slip("huber-no-offset", unshifted, "That leaves out the δ/2, which makes the two pieces meet."),
            Slip("loss-is-sum", sum(charges), "That adds up the rows' losses. Take their mean."),
        ],
        hints=["Compare each error with δ to choose its piece of the loss."],
        working=[table(["y", *y], ["|e|", *errors], ["loss", *charges])],
    )


def _minimizer_part(y: list[int], delta: int, best: float) -> Number:
    near = [value for value in y if abs(value - best) <= delta]
    surplus = sum(value > best + delta for value in y) - sum(value < best - delta for value in y)
    pulled = total(*near) + Constant(surplus) * delta if surplus else total(*near)
    return Number(
        "minimizer",
        "With the same δ, which c gives the lowest Huber loss?",
        define("c", pulled / len(near)),
        [
            median_slip(y),
            mean_slip(y),
            Slip("huber-drops-outlier", SQUARED.best(y[:-1]), "That drops the far row. It still pulls, with force δ."),
        ],
        hints=[
            "A row pulls with its error y − c, capped at ±δ. The pulls cancel at the best c.",
            "Guess which rows lie within δ of c, solve, and check the guess.",
        ],
        working=[
            f"The rows within δ of the best c are {listed(near)}. Each of the others pulls with force δ toward itself.",
            table(["y", *y], ["pull", *np.clip(np.array(y) - best, -delta, delta).round(9)]),
        ],
    )
