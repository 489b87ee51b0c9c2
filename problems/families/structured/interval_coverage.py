import numpy as np

from problems import metrics
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

FORECASTS = (
    ("delivery times", "minutes"),
    ("daily sales of bread", "loaves"),
    ("hourly demand at a help desk", "calls"),
    ("the output of a wind farm", "megawatts"),
    ("daily hospital admissions", "patients"),
)
CASES = 5


@family(level=1, kinds="number choice")
def interval_coverage(draw: Draw) -> Problem:
    """Prediction intervals: coverage, width and score"""
    (subject, unit), alpha = draw.steady.pick("forecast", FORECASTS), draw.steady.pick("alpha", (0.1, 0.2))
    lower, widths = (
        np.array(draw.picks("lower", range(30, 75, 5), CASES)),
        np.array(draw.picks("widths", (10, 15, 20), CASES)),
    )
    upper, actual = lower + widths, lower + draw.picks("inside", range(1, 10), CASES)
    distances = np.zeros(CASES, dtype=int)
    for case in draw.sample("misses", range(CASES), draw.pick("miss count", (1, 2, 3))):
        distances[case] = draw.pick(f"distance {case}", range(2, 9))
        actual[case] = upper[case] + distances[case] if draw.flip(f"above {case}") else lower[case] - distances[case]

    def widened(by: float) -> dict[str, float]:
        low, high = lower - by, upper + by
        return {
            "coverage": metrics.interval_coverage(actual, low, high),
            "mean width": metrics.interval_width(low, high),
            "interval score": metrics.interval_score(actual, low, high, alpha),
        }

    margin, wider_wins = draw.pick("margin", (5, 8, 10, 15, 20)), draw.steady.flip("wider wins")
    ours, rival, huge = widened(0), widened(margin), widened(30)
    require(margin >= distances.max(), "the rival misses too")
    require((ours["interval score"] - rival["interval score"]) * (1 if wider_wins else -1) >= 2, "the other is as good")
    covered = [case for case, distance in enumerate(distances, 1) if not distance]
    width = define("mean width", total(*widths.tolist()) / CASES)
    missed, price = total(*distances[distances > 0].tolist()), Constant(2) / alpha
    score, rival_score = define("mean score", width + price * missed / CASES), width + 2 * margin
    why = (
        f"No actual value is outside the rival's intervals, so its mean interval score is its mean width, "
        f"{number(rival['interval score'])}. The original model's score is {number(ours['interval score'])}. Lower is "
        f"better, so the {'rival' if wider_wins else 'original'} model wins."
    )
    return Problem(
        {},
        statement=[
            f"A model gives central {percent(1 - alpha)} prediction intervals (α = {alpha}) for {subject}, in "
            f"{unit}. The interval score of a forecast is the interval's width, plus a penalty if the actual value is "
            "outside the interval. The penalty is 2/α times the distance from the actual value to the nearer bound. "
            "A lower score is better.",
            table(
                ["Forecast", *range(1, CASES + 1)],
                ["Lower bound", *lower.tolist()],
                ["Upper bound", *upper.tolist()],
                ["Actual", *actual.tolist()],
            ),
        ],
        parts=[
            Number(
                "coverage",
                "What is the coverage of these five intervals?",
                define("coverage", Constant(int((distances == 0).sum())) / CASES),
                [
                    Slip(
                        "coverage-is-miss-rate",
                        1 - ours["coverage"],
                        "You gave the fraction of actual values outside their intervals. Coverage is the fraction "
                        "inside.",
                    )
                ],
                hints=[
                    "Count the actual values that fall inside their intervals, and divide by the number of forecasts."
                ],
                working=[f"The actual value is inside the interval for forecasts {listed(covered)}."],
            ),
            Number(
                "width",
                "What is the mean width of the intervals?",
                width,
                [
                    Slip(
                        "width-is-half",
                        width / 2,
                        "You used half of each interval. The width is the upper bound minus the lower bound.",
                    )
                ],
                hints=["Subtract each lower bound from its upper bound, and average the results."],
            ),
            Number(
                "score",
                "What is the mean interval score?",
                score,
                [
                    Slip(
                        "interval-penalty-not-averaged",
                        width + price * missed,
                        "You averaged the widths but summed the penalties. The mean interval score averages both.",
                    ),
                    Slip(
                        "interval-penalty-halved",
                        width + missed / alpha / CASES,
                        "You used a penalty of 1/α per unit outside the interval. The interval score uses 2/α.",
                    ),
                ],
                hints=["Add up the penalties, divide by all five forecasts, and add the mean width."],
                working=["Add the mean penalty, (2/α) × (total distance outside the intervals)/5, to the mean width."],
            ),
            Choice(
                "rival",
                f"A rival model moves both bounds of every interval outward by {margin} {unit}. Which model has the "
                "better mean interval score on these five forecasts?",
                [
                    Option(
                        "The rival: avoided penalties outweigh the added width",
                        wider_wins,
                        why if wider_wins else f"Higher coverage is not always better. {why}",
                        "more-coverage-is-better",
                        right_if=[rival_score < score],
                    ),
                    Option(
                        "The original: added width outweighs the avoided penalties",
                        not wider_wins,
                        f"Narrower intervals are not always better. {why}" if wider_wins else why,
                        "narrower-is-better",
                        right_if=[rival_score > score],
                    ),
                ],
                hints=["Compute the new mean width, and check whether any actual value is still outside its interval."],
            ),
        ],
        hides=Reveal(
            "Coverage alone is easy to inflate: very wide intervals cover everything but say almost nothing. The "
            "interval score penalizes both width and values outside the interval, and its expected value is lowest "
            f"when the bounds are the true {percent(alpha / 2)} and {percent(1 - alpha / 2)} quantiles. Five "
            "forecasts are enough to show the calculation, but checking a coverage claim takes hundreds of them.",
            [score_table({"Original": ours, f"Bounds moved out by {margin}": rival, "Bounds moved out by 30": huge})],
            {
                "the widest covers everything": huge["coverage"] == 1,
                "the score penalizes it": huge["interval score"] > max(ours["interval score"], rival["interval score"]),
            },
        ),
        data={
            "lower": lower.tolist(),
            "upper": upper.tolist(),
            "actual": actual.tolist(),
            "alpha": alpha,
            "margin": margin,
        },
    )
