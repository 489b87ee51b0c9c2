from statistics import pstdev

from problems.families.regression._predictions import (
    MAE_NOTE,
    Predictor,
    error_sums,
    errors_table,
    predictor,
    rows_table,
    signed,
)
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, define, sqrt
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, measured, one_of
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import MAE, MSE, RMSE, ROWS, SAE, SSE

FACTOR = Symbol("c")


@family(level=1, kinds="number")
def regression_errors(draw: Draw) -> Problem:
    """Compute residuals, MAE, MSE and RMSE"""
    story = predictor(draw)
    actual = draw.sample("actual", range(25, 65, 5), 5)
    errors = signed(draw, draw.sample("sizes", (1, 2, 3, 4, 5, 6, 8, 10), 5))
    predicted = [truth - error for truth, error in zip(actual, errors, strict=True)]
    row, sums = draw.pick("row", range(5)), error_sums(errors)
    converted = draw.steady.pick("converted", (MSE, RMSE))
    scale, wrong_scale = (FACTOR**2, FACTOR) if converted == MSE else (FACTOR, FACTOR**2)
    residual = define("residual", errors[row])
    bias = sum(errors) / 5
    return Problem(
        {},
        statement=[story.opening, rows_table(story, {"Actual": actual, "Predicted": predicted})],
        parts=[
            Number(
                "residual",
                "A residual, or error, is the actual value minus the prediction. What is the residual for "
                f"{story.item} {row + 1}?",
                residual,
                [
                    Slip(
                        "residual-sign",
                        -errors[row],
                        "You computed predicted minus actual. A residual is actual minus predicted.",
                    )
                ],
                tolerance=EXACT,
                hints=["Keep the sign: a residual is negative when the prediction is too high."],
                working=[f"Subtract the prediction, {predicted[row]}, from the actual value, {actual[row]}."],
            ),
            Number(
                "mae",
                "What is the mean absolute error (MAE)?",
                MAE,
                [
                    Slip(
                        "errors-cancel",
                        abs(bias),
                        "You let positive and negative errors cancel. MAE averages the absolute values of the errors.",
                    )
                ],
                given=sums,
                builds_on=(SAE - abs(errors[row]) + abs(residual)) / ROWS,
                hints=["Find all five residuals, take their absolute values, and average."],
                working=[errors_table(story, errors), MAE_NOTE],
            ),
            Number(
                "rmse",
                "What is the root mean squared error (RMSE)?",
                RMSE,
                [
                    Slip(
                        "rmse-is-mae",
                        SAE / ROWS,
                        "You computed MAE. RMSE averages the squared errors, then takes one square root.",
                    )
                ],
                given=sums,
                builds_on=sqrt((SSE - errors[row] ** 2 + residual**2) / ROWS),
                hints=["Square the errors, take their mean, then take the square root."],
                working=["SSE is the sum of the squared errors."],
            ),
            Number(
                "units",
                f"The same data is now recorded in {story.fine_units} instead of {story.units}. What is the new "
                f"{converted.name}?",
                define(f"new {converted.name}", scale * converted),
                [
                    Slip(
                        "wrong-power-of-units",
                        wrong_scale * converted,
                        f"You scaled {converted.name} by the wrong power of the conversion factor. RMSE is in the "
                        "units of the target, and MSE is in squared units.",
                    ),
                    Slip(
                        "units-ignored",
                        converted,
                        f"You left {converted.name} unchanged. {converted.name} has units, so it changes when the "
                        "target's units change.",
                    ),
                ],
                builds_on=(FACTOR * RMSE) ** 2 if converted == MSE else None,
                given={**sums, FACTOR: story.fine_per_unit},
                hints=[
                    f"Every residual is multiplied by {story.fine_per_unit}. Work out what that does to each step of "
                    "the formula."
                ],
                working=[
                    f"Every residual is multiplied by c = {story.fine_per_unit}, so RMSE is multiplied by c and MSE "
                    "by c²."
                ],
            ),
        ],
        hides=one_of(
            draw, _hides_bias(errors), _needs_a_baseline(story, actual, errors), _hides_the_worst_case(story, errors)
        ),
        data={
            "actual": actual,
            "predicted": predicted,
            "row": row,
            "converted": converted.name,
            "factor": story.fine_per_unit,
        },
    )


def _hides_bias(errors: list[int]) -> Reveal:
    """Errors that all have one sign give the same scores."""
    cases = {"This model": errors, "Always too high": [-abs(error) for error in errors]}
    return blind_spot(
        "MAE, MSE and RMSE ignore the direction of the errors, so they do not show bias. A model that always predicts "
        "too high, with errors of the same sizes, gets exactly the same three scores. Report the mean residual too: it "
        "shows whether the predictions are too high or too low on average.",
        {
            name: {**measured((MAE, MSE, RMSE), error_sums(line)), "mean residual": sum(line) / len(line)}
            for name, line in cases.items()
        },
        same="RMSE",
        moves="mean residual",
    )


def _needs_a_baseline(story: Predictor, actual: list[int], errors: list[int]) -> Reveal:
    """The same RMSE beats the mean on one target and loses to it on another."""
    rmse, spread = evaluate(RMSE, error_sums(errors)), pstdev(actual)
    cases = {f"These {story.items}": spread, "One tenth of the spread": spread / 10}
    return Reveal(
        f"An RMSE of {number(rmse, 3)} {story.units} is neither good nor bad without a baseline. Here the model is "
        f"better than the baseline of always predicting the mean, which has an RMSE of {number(spread, 3)}. If the "
        "actual values had one tenth of the spread, a model with the same RMSE would be worse than that baseline. "
        "Always report a simple baseline next to the model.",
        [table(["", "Model RMSE", "Baseline RMSE"], *([name, rmse, baseline] for name, baseline in cases.items()))],
        {"the model beats the baseline only on the wider target": spread / 10 < rmse < 0.9 * spread},
    )


def _hides_the_worst_case(story: Predictor, errors: list[int]) -> Reveal:
    """MAE is the same when one example has all of the error."""
    sizes = [abs(error) for error in errors]
    cases = {"This model": sizes, "One large error": [sum(sizes), *[0] * (len(sizes) - 1)]}
    return blind_spot(
        f"MAE does not show how large the worst error is. This model is never off by more than {max(sizes)} "
        f"{story.units}. A model that is exact on four {story.items} and off by {sum(sizes)} on the fifth has the "
        "same MAE. If large errors matter most, also report RMSE or a high percentile of the absolute error.",
        {name: {**measured((MAE, RMSE), error_sums(line)), "largest error": max(line)} for name, line in cases.items()},
        same="MAE",
        moves="RMSE",
    )
