from problems import metrics
from problems.common.constants import ABSOLUTE, SQUARED, median_slip
from problems.families.minimizers._samples import target
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Expr, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import number, percent
from problems.kit.parts import Explain, Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

LOGS = ("log(y)", "log(1 + y)")


@family(level=2, kinds="number order explain")
def log_space_minimizer(draw: Draw) -> Problem:
    """What a model of log y predicts"""
    story, shift = target(draw), draw.steady.pick("shift", (0, 1))
    powers = draw.picks("powers", range(1, 9), 4)
    powers.append(draw.pick("last power", [power for power in range(1, 9) if (sum(powers) + power) % 5 == 0]))
    powers.sort()
    require(len(set(powers)) >= 4 and powers[2] != sum(powers) / 5, "the logs' median must differ from their mean")
    y = [2**power - shift for power in powers]
    median, mean, best = ABSOLUTE.best(y), SQUARED.best(y), metrics.log_squared_minimizer(y, shift=shift)
    log = LOGS[shift].replace("log", "log₂")
    logs = table(["y", *y], [log, *powers])
    factor = draw.steady.pick("factor", (10, 0.1))
    return Problem(
        {},
        statement=[
            story.alike(y),
            f"It is trained to predict {log}, and its output is transformed back to give c.",
        ],
        parts=[
            Number(
                "absolute",
                "The training loss is absolute error on the logs. What is c?",
                _back(Constant(powers[2]), shift),
                [
                    _still_a_log(powers[2]),
                    Slip("log-mae-is-mean", best, "That uses the mean of the logs, as MSE would."),
                ],
                hints=["Find the best constant for the logs, then undo the transform."],
                working=[logs, "Absolute error picks the median of the logs, which is the log of the middle row."],
            ),
            Number(
                "squared",
                "The training loss is squared error on the logs. What is c?",
                _back(define("m", total(*powers) / len(y)), shift),
                [
                    Slip("minimizer-is-mean", mean, "That is the mean of y, but the loss is charged on the logs."),
                    median_slip(y),
                    _still_a_log(sum(powers) / len(y)),
                    *([Slip("log1p-keeps-one", best + 1, "That undoes the log, but not the 1 +.")] if shift else []),
                ],
                hints=["Which summary of the logs does squared error pick?"],
                working=[logs, "Squared error picks the mean of the logs, m."],
            ),
            Moves(
                "units",
                f"A change of units multiplies every y by {number(factor)}. The model is retrained, and c is converted "
                "back to the old units. How does c move under each loss?",
                _rescaled(y, factor),
                hints=[
                    "A change of units adds a constant to log(y).",
                    "Does the 1 matter more to small numbers or large?",
                ],
            ),
            Explain(
                "explain",
                "Predictions from a model trained with MSE on the logs are summed into a budget. What goes wrong, and "
                "what would you do?",
                "The budget comes out too low. The model aims at the mean of the logs, and transforming that back "
                f"gives the geometric mean of {'1 + y, less 1' if shift else 'y'}. That is below the ordinary mean "
                "whenever the rows vary (Jensen's inequality). The gap grows with the spread. Correct for it with a "
                "factor estimated from held-out residuals, or train on a loss that aims at the mean, such as "
                "Poisson deviance with a log link.",
                [
                    "The mean of the logs transforms back to a geometric mean",
                    "That is below the mean, so the total is too low",
                    "Correct the back-transform, or use a loss that aims at the mean",
                ],
            ),
        ],
        hides=Reveal(
            f"Medians pass through the log, but means do not. Absolute error picks {number(median)} with or without "
            f"it. Squared error picks {number(mean)} on y but {number(best)} on the logs, which leaves the predicted "
            f"total {percent(1 - best / mean)} short.",
            [
                score_table(
                    {
                        "Trained on y": {"c under MAE": median, "c under MSE": mean},
                        f"Trained on {LOGS[shift]}": {"c under MAE": 2 ** powers[2] - shift, "c under MSE": best},
                    }
                )
            ],
            {"the median passes through": 2 ** powers[2] - shift == median, "the total is short": best < 0.9 * mean},
        ),
        data={"y": y, "shift": shift, "factor": factor},
    )


def _back(log: Expr, shift: int) -> Expr:
    return define("c", 2**log - 1 if shift else 2**log)


def _still_a_log(value: float) -> Slip:
    return Slip("left-in-log-space", value, "That is the model's output in log space. Transform it back.")


def _rescaled(y: list[int], factor: float) -> dict[str, tuple[float, float]]:
    """The best constant in the old units, before and after the change."""
    scaled = [factor * value for value in y]
    changes = {
        f"MSE on {log}": (
            metrics.log_squared_minimizer(y, shift=shift),
            metrics.log_squared_minimizer(scaled, shift=shift) / factor,
        )
        for shift, log in enumerate(LOGS)
    }
    return {**changes, f"MAE on {LOGS[1]}": (ABSOLUTE.best(y), ABSOLUTE.best(scaled) / factor)}
