"""The stages that adapt and explain."""

from collections.abc import Sequence

from problems import metrics
from problems.kit.blocks import Block, table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, as_expression, sqrt, total
from problems.kit.figures import counted, exact, number, percent, rounded
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import ROWS, STANDARD_ERROR
from problems.metrics.formulas.sampling import RATE
from problems.scenarios._parts import asking, either
from problems.scenarios.delivery_times.facts import FACTOR, LATE, ORDERS, Shift


def flat_tire(draw: Draw, shift: Shift) -> Problem:
    given = draw({LATE: (30, 35, 40, 45, 50), FACTOR: (2, 3)})
    count, mae, rmse = ORDERS + 1, shift.mae, shift.rmse
    factor = as_expression(given[FACTOR])
    inherited = ["mae-signed", "rmse-no-root", "rmse-root-first"]
    ladder = [
        Number(
            "new-mae",
            "What is the MAE of all six orders?",
            (ORDERS * mae + LATE) / count,
            [
                Slip(
                    "mean-of-means",
                    (mae + LATE) / 2,
                    "You averaged the old MAE and the new error equally. The old MAE represents five orders, so it "
                    "needs five times the weight.",
                )
            ],
            unit="minutes",
            without=inherited,
            hints=[
                "Multiply the old MAE by 5 to get the total absolute error of the first five orders.",
                "Add the sixth order's absolute error, then divide by 6.",
            ],
            working=["Start from the MAE of the first five orders, and add the sixth order's error, e."],
        ),
        Number(
            "new-rmse",
            "What is the RMSE of all six orders?",
            sqrt((ORDERS * rmse**2 + LATE**2) / count),
            [
                Slip(
                    "rmse-averaged",
                    (ORDERS * rmse + LATE) / count,
                    "You averaged the old RMSE with the new error directly. RMSE averages squared errors, so square "
                    "first and take the square root last.",
                )
            ],
            unit="minutes",
            without=inherited,
            hints=[
                "Square the old RMSE and multiply by 5 to get the total squared error of the first five orders.",
                "Add the sixth order's squared error, divide by 6, then take the square root.",
            ],
            working=["Start from the RMSE of the first five orders, and add the square of the sixth order's error, e."],
        ),
        Number(
            "best-offset",
            "A colleague adds the same number of minutes to all six estimates. What number minimizes the RMSE?",
            (total(*shift.errors) + LATE) / count,
            [
                Slip(
                    "minimizer-is-median",
                    _median([*shift.errors, given[LATE]]),
                    "You gave the median error, which minimizes MAE. RMSE is minimized by the mean error.",
                )
            ],
            unit="minutes",
            hints=[
                "Find the constant that minimizes the sum of squared differences from the six signed errors.",
                "With the best offset, the signed errors add up to zero.",
            ],
            working=["The best offset is the mean of the signed errors, actual minus estimated. The sixth error is e."],
        ),
        Number(
            "needed-delay",
            "Suppose that the sixth order's delay were different. What delay would make the RMSE of all six orders "
            f"{'twice' if given[FACTOR] == 2 else 'three times'} the RMSE of the first five?",
            rmse * sqrt(count * factor**2 - ORDERS),
            [
                Slip(
                    "rmse-averaged",
                    rmse * (count * FACTOR - ORDERS),
                    "You averaged the old RMSE with the new error directly. RMSE averages squared errors, so square "
                    "first and take the square root last.",
                )
            ],
            unit="minutes",
            without=inherited,
            hints=[
                "Write the total squared error of the six orders in two ways, and set them equal.",
                "The total is the old total plus the squared delay. It is also 6 times the square of the new RMSE.",
            ],
            working=[f"For a delay d, set 5·RMSE² + d² equal to 6·({factor}·RMSE)², then solve for d."],
        ),
    ]
    after = Shift([*shift.actual, 30 + round(given[LATE])], [*shift.estimates, 30])
    growth = {name: after.scores[name] / shift.scores[name] for name in shift.scores}
    hides = Reveal(
        f"RMSE is more sensitive to outliers than MAE. This one order multiplies MAE by {number(growth['MAE'], 2)} and "
        f"RMSE by {number(growth['RMSE'], 2)}. A model trained on squared error estimates the mean, so rare delays "
        "that it cannot predict raise its estimates for ordinary orders too. Choose the loss according to what a very "
        "late order costs.",
        [score_table({"First five orders": shift.scores, "All six orders": after.scores})],
        {"RMSE grows more": growth["RMSE"] > 1.1 * growth["MAE"]},
    )
    statement: list[Block] = [
        "Return to the driver's shift. A sixth order was missing from the log. Because of a flat tire, it arrived "
        f"{exact(given[LATE])} minutes later than estimated. The table shows the first five orders.",
        shift.orders,
    ]
    return asking("outlier-share", given, statement, ladder, hides)


def _median(values: Sequence[float]) -> float:
    low, high = metrics.absolute_minimizer(values)
    return (low + high) / 2


def audit(draw: Draw, tau: float) -> Problem:
    is_luck, gap = draw.steady.flip("luck"), draw.pick("gap", (0.04, 0.05, 0.06))
    orders = draw.pick("orders", (100,) if is_luck else (900, 1600, 2500))
    kept = round(orders * (tau - gap))
    errors = {size: evaluate(STANDARD_ERROR, {RATE: tau, ROWS: size}) for size in (100, 900, 1600, 2500)}
    because = (
        f"The shortfall is {'less' if is_luck else 'more'} than two standard errors. With {exact(orders)} orders, the "
        f"standard error is {counted(rounded(100 * errors[orders], 2), 'percentage point')}, so a shortfall of "
        f"{number(100 * gap)} points is {gap / errors[orders]:.1f} standard errors."
    )
    call = either(
        "Assume that the orders are independent. Is the on-time rate more than two standard errors below the target?",
        "Yes, it is",
        "No, it is not",
        first_wins=gap > 2 * errors[orders],
        because=because,
        hint="The standard error of a proportion is √(p·(1 − p)/n). Use the target rate for p.",
    )
    verdict = (
        f"With only {exact(orders)} orders, a gap this size could be chance, so I would collect more data before "
        "changing the model."
        if is_luck
        else f"With {exact(orders)} orders, a gap this size is unlikely to be chance, so we should look for the cause."
    )
    pitch = Explain(
        "pitch",
        "Answer the operations manager, and explain why you do not simply promise much later delivery times.",
        f"Our target was {percent(tau)} of orders on time, and we reached {percent(kept / orders)}. {verdict} One "
        "stormy evening can make many orders late at once, so I would also check the results day by day. We could keep "
        "almost every promise by quoting two hours, but we would lose customers. We want the earliest promise that "
        "still meets the target.",
        [
            "Uses the sample size to say whether chance could explain the gap",
            "Warns that delays on the same evening are correlated",
            "Says that promising later times loses orders",
        ],
    )
    hides = Reveal(
        "Statistical significance depends on sample size: this shortfall could be noise with 100 orders, but is strong "
        "evidence with 900. The on-time rate (coverage) is also not enough by itself, because a very late promise is "
        "almost always kept. Pinball loss penalizes both late orders and promises that are later than necessary.",
        [table(["Orders", *errors], ["Shortfall in standard errors", *(gap / error for error in errors.values())])],
        {"the size of the sample decides": gap / errors[100] < 2 < gap / errors[900]},
    )
    statement = [
        f"The target is for {percent(tau)} of orders to arrive by the promised time. In a trial, {exact(kept)} of "
        f"{exact(orders)} orders did. The operations manager asks whether the model is broken."
    ]
    return asking("interval-coverage", {}, statement, [call, pitch], hides, kept=kept, orders=orders)
