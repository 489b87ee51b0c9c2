from problems import metrics
from problems.families.regression._predictions import error_sums, errors_table, predictor, rows_table, signed
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import MAE, RMSE, ROWS


@family(level=2, kinds="number order")
def weighted_errors(draw: Draw) -> Problem:
    """Weighted MAE, and averaging RMSE over batches"""
    story = predictor(draw)
    calm_first = draw.steady.flip("the full batch has the small errors")
    small, large = (1, 2, 3), (5, 6, 8, 10)
    full = signed(draw, draw.picks("full", small if calm_first else large, 4), "full signs")
    last = signed(draw, draw.picks("last", large if calm_first else small, 2), "last signs")
    errors, weights, zeros = [*full, *last], draw.shuffled("weights", (1, 1, 1, 2, 2, 3)), [0] * 6
    sums = error_sums(errors)
    products = [weight * abs(error) for weight, error in zip(weights, errors, strict=True)]
    weighted = metrics.mae(errors, zeros, weights)
    weighted_mae = define("weighted MAE", weighted)

    first, second = define("RMSE_1", metrics.rmse(full, zeros[:4])), define("RMSE_2", metrics.rmse(last, zeros[:2]))
    logged, by_size = (first + second) / 2, (4 * first + 2 * second) / 6
    row = draw.pick("row", range(6))
    one_doubled = (sum(weights) * weighted_mae + products[row]) / (sum(weights) + weights[row])
    variations = {
        "Every weight is doubled": weighted_mae,
        f"The weight of {story.item} {row + 1} is doubled": one_doubled,
        "Every weight is set to 1": MAE,
    }
    pooled = evaluate(RMSE, sums)
    return Problem(
        {},
        statement=[
            f"{story.opening} Some {story.items} matter more than others, so each has a weight.",
            rows_table(story, {"Error": errors, "Weight": weights}),
        ],
        parts=[
            Number(
                "weighted-mae",
                "What is the weighted MAE?",
                weighted_mae,
                [
                    Slip(
                        "weights-ignored",
                        MAE,
                        "You computed the unweighted MAE. Weighted MAE multiplies each absolute error by its weight.",
                    ),
                    Slip(
                        "weighted-over-rows",
                        sum(products) / ROWS,
                        "You divided by the number of examples, as some training losses do. A weighted mean divides "
                        "by the sum of the weights.",
                        convention=True,
                    ),
                ],
                given=sums,
                hints=["Treat an example with a weight of 3 as three copies of that example."],
                working=[
                    rows_table(story, {"Weight × |error|": products}),
                    f"The products add up to {sum(products)} and the weights to {sum(weights)}, so the weighted MAE "
                    f"is {sum(products)}/{sum(weights)}.",
                ],
            ),
            Moves(
                "reweighted",
                "How does the weighted MAE change in each case? Consider each change separately.",
                {name: (weighted, evaluate(after, sums)) for name, after in variations.items()},
                builds_on={name: (weighted_mae, after) for name, after in variations.items()},
                given=sums,
                hints=[
                    "When an example gets a larger share of the total weight, the weighted MAE moves toward its "
                    "absolute error."
                ],
            ),
            Number(
                "pooled",
                f"Now ignore the weights. What is the RMSE over all six {story.items}?",
                RMSE,
                given=sums,
                hints=["Square all six errors, take their mean, then take the square root."],
                working=[errors_table(story, errors), "SSE is the sum of the squared errors."],
            ),
            Number(
                "logged",
                f"An evaluation loop reads the {story.items} from left to right, in batches of up to four. It computes "
                "each batch's unweighted RMSE, and logs the simple average of those RMSEs. What value does it log?",
                define("logged value", logged),
                [
                    Slip(
                        "batches-pooled",
                        pooled,
                        "You computed RMSE over all six examples. The loop computes a separate RMSE for each batch, "
                        "then averages them.",
                    ),
                    Slip(
                        "batches-weighted",
                        by_size,
                        "You weighted each batch's RMSE by the size of the batch. A simple average counts both "
                        "batches equally.",
                    ),
                ],
                hints=["Compute RMSE on the first four errors and on the last two, then average the results."],
                working=[
                    f"The first batch has RMSE_1 = √({exact(sum(e**2 for e in full))}/4), and the second has RMSE_2 = "
                    f"√({exact(sum(e**2 for e in last))}/2)."
                ],
            ),
        ],
        hides=Reveal(
            f"The average of batch RMSEs is not the overall RMSE. The loop logs {number(evaluate(logged), 3)}, but the "
            f"RMSE of all six {story.items} is {number(pooled, 3)}. A simple average gives the smaller batch too much "
            "weight. An average weighted by batch size is also wrong: it is too low, because the square root is "
            "concave. Instead, compute MSE over all the examples, and take one square root at the end.",
            [
                table(
                    ["", "RMSE"],
                    ["Simple average of the batches", evaluate(logged)],
                    ["Batches weighted by size", evaluate(by_size)],
                    [f"All six {story.items} together", pooled],
                )
            ],
            {"weighting by size comes out low": evaluate(by_size) < 0.99 * pooled},
        ),
        data={"errors": errors, "weights": weights, "row": row, "item": story.item},
    )
