import numpy as np

from problems import metrics
from problems.families.regression._predictions import Predictor, error_sums, predictor, rows_table, signed
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, measured, one_of, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import R2, RMSE, ROWS, SAE, SSE, SST

GAP = Symbol("d")


@family(level=1, kinds="number")
def r2_from_rows(draw: Draw) -> Problem:
    """Compute R² from predictions"""
    story = predictor(draw)
    mean = draw.pick("mean", (30, 40, 50))
    deviations = draw.sample("deviations", range(-8, 9, 2), 4)
    deviations.append(-sum(deviations))
    require(abs(deviations[-1]) <= 10, "the last row is too far out")
    errors = signed(draw, draw.picks("sizes", (1, 2, 3, 4), 5))
    actual = [mean + deviation for deviation in deviations]
    predicted = [truth - error for truth, error in zip(actual, errors, strict=True)]
    old_mean = mean + draw.pick("drift", (-5, -4, -3, 3, 4, 5))
    sums = {**error_sums(errors), SST: error_sums(deviations)[SSE], GAP: abs(old_mean - mean)}
    require(0.3 < evaluate(R2, sums) < 0.95, "the fit is too poor or too good")

    return Problem(
        {},
        statement=[
            f"{story.opening} This is its test set.",
            rows_table(story, {"Actual": actual, "Predicted": predicted}),
        ],
        parts=[
            Number(
                "sse",
                "What is the model's sum of squared errors, SSE?",
                SSE,
                [
                    Slip(
                        "sse-not-squared", SAE, "You added the absolute errors. SSE squares each error before adding."
                    ),
                    Slip(
                        "sse-is-mean", SSE / ROWS, "You computed MSE, the mean of the squared errors. SSE is their sum."
                    ),
                ],
                given=sums,
                tolerance=EXACT,
                hints=["Subtract each prediction from its actual value, square the result, and add up the squares."],
                working=[rows_table(story, {"Error": errors, "Squared": [error**2 for error in errors]})],
            ),
            Number(
                "sst",
                "A baseline always predicts the mean of these five actual values. Its sum of squared errors is called "
                "the total sum of squares, SST. What is SST?",
                SST,
                [
                    Slip(
                        "sst-is-variance",
                        SST / ROWS,
                        "You computed the variance, which is the mean of the squared deviations. SST is their sum.",
                    )
                ],
                given=sums,
                tolerance=EXACT,
                hints=["Find the mean, then add up the squared differences between each actual value and the mean."],
                working=[
                    f"The mean is {mean}.",
                    rows_table(story, {"Actual − mean": deviations, "Squared": [gap**2 for gap in deviations]}),
                ],
            ),
            Number(
                "r2",
                "What is the model's R²?",
                R2,
                given=sums,
                hints=["R² is the fraction of the baseline's squared error that the model removes."],
            ),
            Number(
                "training-mean",
                f"In the training set, the mean of the actual values was {old_mean}. What is the R² on this test set "
                f"of a model that always predicts {old_mean}?",
                define("R² of the constant", 1 - (SST + ROWS * GAP**2) / SST),
                [
                    Slip(
                        "any-constant-scores-zero",
                        0,
                        "You assumed that any constant prediction has an R² of 0. That is true only when the constant "
                        "is the mean of the test set.",
                    ),
                    Slip(
                        "r2-sign-dropped",
                        ROWS * GAP**2 / SST,
                        "You dropped the sign of R². R² is negative when the predictions have more squared error than "
                        "always predicting the test mean.",
                    ),
                ],
                given=sums,
                hints=["Compute the SSE of this constant prediction. SST does not change."],
                working=[
                    "Let d be the distance between the constant prediction and the test mean. On n examples, that "
                    f"prediction has SSE = SST + n·d². Here d = |{old_mean} − {mean}|, and R² = 1 − SSE/SST."
                ],
            ),
        ],
        hides=one_of(
            draw,
            _baseline_has_hindsight(actual, predicted, mean, old_mean),
            _depends_on_the_target(story, deviations, errors),
            _hides_bias(story, actual, errors),
        ),
        data={"actual": actual, "predicted": predicted, "training_mean": old_mean},
    )


def _baseline_has_hindsight(actual: list[int], predicted: list[int], mean: int, old_mean: int) -> Reveal:
    """The baseline that could really be deployed scores below 0."""
    rivals = {
        "This model": predicted,
        f"Always {mean}, the test mean": [mean] * len(actual),
        f"Always {old_mean}, the training mean": [old_mean] * len(actual),
    }
    scores = {name: {"MSE": metrics.mse(actual, line), "R²": metrics.r2(actual, line)} for name, line in rivals.items()}
    _, hindsight, deployable = scores.values()
    return Reveal(
        "R² compares the model with a baseline that you could not deploy: always predicting the mean of the test set. "
        "The baseline that you could deploy predicts the training mean, and its R² here is "
        f"{number(deployable['R²'], 3)}. So on new data, a model that has learned only the mean usually scores below "
        "0. Report that baseline's score next to the model's.",
        [score_table(scores)],
        {"the test mean scores 0": hindsight["R²"] == 0, "the training mean scores less": deployable["R²"] < 0},
    )


def _depends_on_the_target(story: Predictor, deviations: list[int], errors: list[int]) -> Reveal:
    """The same errors score lower on a less variable test set."""
    sums, spread = error_sums(errors), error_sums(deviations)[SSE]
    usual, narrow = (measured((RMSE, R2), {**sums, SST: sst}) for sst in (spread, spread / 4))
    return blind_spot(
        "R² depends on the variance of the test set as well as on the model. If the actual values were half as far "
        f"from their mean and every error stayed the same, R² would fall from {number(usual['R²'], 3)} to "
        f"{number(narrow['R²'], 3)}. RMSE would still be {story.amount(usual['RMSE'])}. Compare R² only "
        "between models scored on the same test set.",
        {"This test set": usual, "Half the spread": narrow},
        same="RMSE",
        moves="R²",
    )


def _hides_bias(story: Predictor, actual: list[int], errors: list[int]) -> Reveal:
    """Errors that all have one sign give the same score."""
    cases = {"This model": errors, "Always too low": [abs(error) for error in errors]}
    scores = {
        name: {"R²": metrics.r2(actual, np.subtract(actual, line)), "mean residual": sum(line) / len(line)}
        for name, line in cases.items()
    }
    r2, bias = scores["Always too low"].values()
    return blind_spot(
        "R² does not show whether the errors are random or systematic. A model that always predicts too low, with "
        f"errors of the same sizes, has the same R² of {number(r2, 3)}, although it is biased by {story.amount(bias)}. "
        "That bias adds up when the predictions are summed. Check the mean residual (actual minus predicted) and plot "
        "the residuals.",
        scores,
        same="R²",
        moves="mean residual",
    )
