from collections.abc import Sequence

from problems.families.regression._predictions import (
    SAE_NOTE,
    Predictor,
    error_sums,
    errors_table,
    predictor,
    rows_table,
    signed,
)
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, measured, one_of, reversal
from problems.metrics.formulas import MAE, MSE, RMSE, ROWS, SAE, SSE

WORST = Symbol("e_max")
HALVING, CLEARING = "Halving the largest error", "Reducing the other five errors to 0"


@family(level=2, kinds="number choice")
def outlier_share(draw: Draw) -> Problem:
    """How much does one outlier affect MAE and MSE?"""
    story = predictor(draw)
    worst, small = draw.pick("worst", (12, 16, 20)), draw.picks("small", (1, 2, 3, 4, 5), 5)
    errors = signed(draw, [worst, *small])
    sums = {**error_sums(errors), WORST: worst}

    metric = draw.steady.pick("metric", (MAE, MSE))
    fixes = {
        HALVING: evaluate(metric, error_sums([worst / 2, *small])),
        CLEARING: evaluate(metric, error_sums([worst, *[0] * 5])),
    }
    share, removed_by_halving = (WORST / SAE, 1 / 2) if metric == MAE else (WORST**2 / SSE, 3 / 4)
    saves_more = {HALVING: removed_by_halving * share > 1 - share, CLEARING: removed_by_halving * share < 1 - share}
    now = evaluate(metric, sums)
    kind = "absolute" if metric == MAE else "squared"
    lowest = min(fixes.values())
    options = [
        Option(
            fix,
            after == lowest,
            f"{fix} removes {'more' if after == lowest else 'less'} of the total {kind} error than {other.lower()} "
            f"does. It lowers {metric.name} from {number(now)} to {number(after)}.",
            "outlier-weight-misjudged",
            right_if=[saves_more[fix]],
        )
        for (fix, after), other in zip(fixes.items(), reversed(fixes), strict=True)
    ]
    sizes = sorted([worst, *small], reverse=True)
    return Problem(
        {},
        statement=[f"{story.opening} These are its errors on six {story.items}.", rows_table(story, {"Error": errors})],
        parts=[
            Number(
                "absolute-share",
                f"What fraction of the total absolute error comes from the {story.item} with the largest error?",
                define("fraction of absolute error", WORST / SAE),
                [
                    Slip(
                        "share-of-the-rest",
                        WORST / (SAE - WORST),
                        "You divided by the other five errors only. The total absolute error includes the largest "
                        "error too.",
                    ),
                    Slip(
                        "share-of-rows",
                        1 / ROWS,
                        "You gave 1/6, as if all six errors were equal. Divide the largest absolute error by the total "
                        "absolute error.",
                    ),
                ],
                given=sums,
                hints=["Add up the absolute values of all six errors, and divide the largest by that total."],
                working=[
                    errors_table(story, errors),
                    f"The largest absolute error is e_max. {SAE_NOTE}",
                ],
            ),
            Number(
                "squared-share",
                f"What fraction of the total squared error comes from that {story.item}?",
                define("fraction of squared error", WORST**2 / SSE),
                [
                    Slip(
                        "share-squared",
                        (WORST / SAE) ** 2,
                        "You squared the total absolute error. The total squared error squares each error first, then "
                        "adds.",
                    ),
                    Slip(
                        "share-not-squared",
                        WORST / SAE,
                        "You gave the outlier's fraction of the absolute error. For its fraction of the squared "
                        "error, square each error first.",
                    ),
                ],
                given=sums,
                hints=["Square each error, and divide the largest square by the sum of the squares."],
                working=["SSE is the sum of the squared errors."],
            ),
            Choice(
                "fix",
                f"You have time for one improvement. Which lowers {metric.name} more?",
                options,
                given=sums,
                hints=[f"Work out how much each change subtracts from the total {kind} error."],
            ),
        ],
        hides=one_of(
            draw, _outlier_dominates(story, sizes), _mse_rewards_a_trade(story, sizes), _mae_hides_it(story, sizes)
        ),
        data={"errors": errors, "metric": metric.name},
    )


def _outlier_dominates(story: Predictor, sizes: list[int]) -> Reveal:
    """One example holds most of the squared error. In each lesson, `sizes` are the absolute errors, largest first."""
    sums, ranks = error_sums(sizes), range(1, len(sizes) + 1)
    absolute, squared = [size / sums[SAE] for size in sizes], [size**2 / sums[SSE] for size in sizes]
    curves = [series("squared error", ranks, squared), series("absolute error", ranks, absolute)]
    return Reveal(
        f"One outlier can dominate MSE. One {story.item} out of six accounts for {percent(absolute[0], 2)} of the "
        f"absolute error and {percent(squared[0], 2)} of the squared error. So a change in MSE may reflect only that "
        f"one {story.item}. Inspect the largest errors before you trust the average.",
        [Plot("error rank, largest first", "fraction of the total", curves)],
        {"one example dominates MSE": squared[0] > 0.7, "it has less of MAE": absolute[0] < squared[0]},
    )


def _mse_rewards_a_trade(story: Predictor, sizes: list[int]) -> Reveal:
    """MSE improves although five of six predictions get worse."""
    worst, *others = sizes
    # Just enough that the five together lose more absolute error than the outlier gains.
    added = worst // 8 + 1
    traded = [worst // 2, *(size + added for size in others)]
    before, after = (measured((MAE, MSE), error_sums(line)) for line in (sizes, traded))
    return reversal(
        "MSE can improve while most predictions get worse. Suppose a new model halves the largest error, but adds "
        f"{added} {story.units} to the absolute error on each of the other five {story.items}. MSE falls from "
        f"{number(before['MSE'], 3)} to {number(after['MSE'], 3)}, while MAE rises from {number(before['MAE'], 3)} to "
        f"{number(after['MAE'], 3)}. Report both metrics, and check which examples improved.",
        {"This model": before, "New model": after},
        first={"MAE": "lower", "MSE": "higher"},
    )


def _mae_hides_it(story: Predictor, sizes: list[int]) -> Reveal:
    """MAE is the same for a model with no outlier."""
    mae = sum(sizes) / len(sizes)
    cases: dict[str, Sequence[float]] = {"This model": sizes, "Equal errors": [mae] * len(sizes)}
    return blind_spot(
        f"MAE does not show that there is an outlier. This model is off by {sizes[0]} {story.units} on one "
        f"{story.item}, yet it has the same MAE as a model that is off by {story.amount(mae)} every time. If one "
        "large error is much worse than several small ones, also report RMSE or a high percentile of the absolute "
        "error.",
        {name: {**measured((MAE, RMSE), error_sums(line)), "largest error": line[0]} for name, line in cases.items()},
        same="MAE",
        moves="RMSE",
    )
