from collections.abc import Mapping, Sequence
from typing import TypeAlias

from problems.families.regression._predictions import MAE_NOTE, Predictor, error_sums, predictor, rows_table, signed
from problems.follow_ups.mae_against_rmse import mae_against_rmse
from problems.follow_ups.mean_or_median import mean_or_median
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, as_expression
from problems.kit.family import family
from problems.kit.figures import number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured, one_of, reversal, score_table
from problems.metrics.formulas import MAE, MSE, RMSE, SSE

# Each model's errors, by its name.
Errors: TypeAlias = Mapping[str, list[int]]


@family(level=1, kinds="number choice explain")
def mse_mae_disagree(draw: Draw) -> Problem:
    """MSE vs. MAE: when they prefer different models"""
    story = predictor(draw)
    worst = draw.pick("worst", (10, 12, 15))
    steady = signed(draw, draw.picks("steady", (2, 3, 4, 5, 6), 5), "steady signs")
    erratic = signed(
        draw, [worst, *draw.picks("erratic", (1, 1, 2), 2), *draw.picks("small", (0, 1), 2)], "erratic signs"
    )
    erratic_name, steady_name = draw.steady.shuffled("names", ("Model X", "Model Y"))
    errors = dict(sorted({erratic_name: erratic, steady_name: steady}.items()))
    sums = {name: error_sums(line) for name, line in errors.items()}
    require(evaluate(MAE, sums[erratic_name]) < 0.95 * evaluate(MAE, sums[steady_name]), "MAE does not disagree")

    squares = draw.steady.flip("cost grows with the square")
    fitting = MSE if squares else MAE
    use = (
        "Large errors are the most expensive: an error twice as large always costs four times as much."
        if squares
        else (
            f"Each {story.unit} of error costs the same in either direction, so an error twice as large costs twice "
            "as much."
        )
    )
    first, second = errors.values()
    return Problem(
        {},
        statement=[
            f"Two models predict {story.target}. These are their errors, in {story.units}, on five {story.items}.",
            rows_table(story, errors),
        ],
        parts=[
            Number(
                "mae",
                "What is the mean absolute error (MAE) of Model X?",
                MAE,
                [
                    Slip(
                        "errors-cancel",
                        abs(sum(first)) / 5,
                        "You let positive and negative errors cancel. MAE averages the absolute values of the errors.",
                    )
                ],
                given=sums["Model X"],
                hints=["Take the absolute value of each error, then average."],
                working=[
                    rows_table(story, {"Absolute error": [abs(error) for error in first]}),
                    MAE_NOTE,
                ],
            ),
            Number(
                "mse",
                "What is the mean squared error (MSE) of Model Y?",
                MSE,
                [
                    Slip(
                        "mse-is-rmse",
                        RMSE,
                        "You computed RMSE. MSE is the mean of the squared errors, with no square root.",
                    ),
                    Slip(
                        "mse-squares-mae", MAE**2, "You squared the MAE. MSE squares each error first, then averages."
                    ),
                ],
                given=sums["Model Y"],
                hints=["Square each error, then average."],
                working=[
                    rows_table(story, {"Squared error": [error**2 for error in second]}),
                    "SSE is the sum of the squared errors.",
                ],
            ),
            Choice(
                "ship",
                f"{use} Which model has the lower total cost, and why?",
                [_option(name, metric, fitting, errors) for metric in (MAE, MSE) for name in errors],
                # MAE is then Model X's and MSE is Model Y's, as in the earlier parts.
                given={**sums["Model X"], SSE: sums["Model Y"][SSE]},
                hints=[
                    "Decide whether the cost is proportional to the absolute error or to the squared error. Then "
                    "compare both models on that metric."
                ],
            ),
            Explain(
                "explain",
                "An interviewer asks: “MSE or MAE, which is the better metric?” What do you say?",
                "Neither is always better: it depends on what errors cost. MAE penalizes every unit of error equally. "
                "MSE penalizes the square of the error, so it is more sensitive to outliers. I would choose the one "
                "that matches how the cost grows with the size of an error. They also differ as training losses: MSE "
                "is minimized by the conditional mean, and MAE by the conditional median.",
                [
                    "The choice depends on how cost grows with the size of an error",
                    "MSE is more sensitive to large errors than MAE is",
                    "MSE is minimized by the mean, and MAE by the median",
                ],
                follow_ups(draw.for_wording, {mae_against_rmse: 1, mean_or_median: 2}),
            ),
        ],
        hides=one_of(
            draw,
            _metric_picks_the_winner(story, errors, erratic_name, steady_name),
            _one_example_decides(story, errors, erratic_name, steady_name),
            _both_hide_bias(story, errors, erratic_name, steady_name),
        ),
        data={"errors": errors, "power": 2 if squares else 1},
    )


def _option(name: str, metric: Symbol, fitting: Symbol, errors: Errors) -> Option:
    """The claim that model `name` costs less because of `metric`, where the cost is proportional to `fitting`."""
    text = f"{name}, because its {metric.name} is lower"
    scores = {model: evaluate(metric, error_sums(line)) for model, line in errors.items()}
    is_lower, value = scores[name] == min(scores.values()), number(scores[name])
    x, y = (MAE, scores["Model Y"]) if metric == MAE else (scores["Model X"], MSE)
    if not is_lower:
        why = f"{name} does not have the lower {metric.name}. Its {metric.name} is {value}, above the other model's."
    elif metric == fitting:
        why = f"The cost is proportional to {metric.name}, and {name} has the lower {metric.name}, {value}."
    else:
        why = (
            f"{name} has the lower {metric.name}, but {metric.name} is the wrong metric for a cost that is "
            f"proportional to the {'squared' if fitting == MSE else 'absolute'} error."
        )
    wins = as_expression(x) < y if name == "Model X" else as_expression(y) < x
    slip = "metric-ignores-cost" if is_lower else "winner-misread"
    return Option(text, is_lower and metric == fitting, why, slip, right_if=[wins] if metric == fitting else [])


def _metric_picks_the_winner(story: Predictor, errors: Errors, erratic: str, steady: str) -> Reveal:
    """MAE and MSE rank the two models in opposite orders."""
    worst = max(map(abs, errors[erratic]))
    share = worst**2 / sum(error**2 for error in errors[erratic])
    return reversal(
        f"The metric decides the winner: {erratic} has the lower MAE, and {steady} has the lower MSE. {erratic} has "
        f"small errors on most {story.items}, but its largest error, {worst} {story.units}, makes up "
        f"{percent(share, 2)} of its squared error. Neither metric is wrong, so choose between them by what a large "
        "error costs.",
        {name: measured((MAE, MSE, RMSE), error_sums(errors[name])) for name in (erratic, steady)},
        first={"MAE": "lower", "MSE": "higher"},
    )


def _one_example_decides(story: Predictor, errors: Errors, erratic: str, steady: str) -> Reveal:
    """The ranking by MSE reverses when one example is left out."""
    outlier = errors[erratic].index(max(errors[erratic], key=abs))
    rest = {name: [*line[:outlier], *line[outlier + 1 :]] for name, line in errors.items()}
    whole, without = ({name: evaluate(MSE, error_sums(line)) for name, line in case.items()} for case in (errors, rest))
    example = f"{story.item} {outlier + 1}"
    return Reveal(
        f"A ranking by MSE can depend on a single example. {steady} has the lower MSE on all five {story.items}. "
        f"Without {example}, {erratic} has the lower MSE, {number(without[erratic])} against "
        f"{number(without[steady])}. Before you choose a model, check that its largest errors do not come from bad "
        "data, and use enough test data to estimate how often they occur.",
        [score_table({"MSE on all five": whole, f"MSE without {example}": without})],
        {"the ranking reverses": whole[steady] < whole[erratic] and without[erratic] < without[steady]},
    )


def _both_hide_bias(story: Predictor, errors: Errors, erratic: str, steady: str) -> Reveal:
    """A model with errors of one sign scores the same, though a constant would fix most of its error."""
    sizes = [abs(error) for error in errors[steady]]
    bias = sum(sizes) / len(sizes)
    cases: dict[str, Sequence[float]] = {
        erratic: errors[erratic],
        steady: errors[steady],
        f"{steady}, always too low": sizes,
        f"{steady}, too low but corrected": [size - bias for size in sizes],
    }
    scores = {name: measured((MAE, MSE), error_sums(line)) for name, line in cases.items()}
    rival, actual, biased, corrected = scores.values()
    return Reveal(
        f"Neither MAE nor MSE shows whether a model is biased. If {steady} had errors of the same sizes but always "
        "predicted too low, both scores would stay the same. But that bias would be easy to correct: adding "
        f"{number(bias)} {story.units} to every prediction would make {steady} better than {erratic} on both metrics. "
        "Check the mean signed error too.",
        [score_table(scores)],
        {
            "the signs change neither score": actual == biased,
            "the corrected model wins on both": all(corrected[name] < rival[name] for name in rival),
        },
    )
