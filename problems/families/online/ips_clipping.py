import math

import numpy as np

from problems import metrics
from problems.common.rankers import ranker
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Values, define, inputs, sqrt
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import RATE, ROWS, STANDARD_ERROR

R, THETA, FLOOR = inputs("r θ floor", UNIT)
WEIGHT = define("w", 1 / THETA)
IPS_ERROR, CLIPPED_MEAN = WEIGHT * STANDARD_ERROR, THETA * R / FLOOR
UNCLIPPED_MSE, CLIPPED_MSE = IPS_ERROR**2, (CLIPPED_MEAN - R) ** 2 + (IPS_ERROR * THETA / FLOOR) ** 2
SIZES = (50, 100, 200, 400, 1000, 2000, 5000, 10000)


def _errors(given: Values, floor: float, size: int) -> tuple[float, float]:
    """The bias and the standard error of the estimate under a floor."""
    weight, rate = float(metrics.ips_weights([given[THETA]], floor)[0]), given[R] * given[THETA]
    return weight * rate - given[R], weight * evaluate(STANDARD_ERROR, {RATE: rate, ROWS: size})


@family(level=3, kinds="number choice")
def ips_clipping(draw: Draw) -> Problem:
    """Bias and variance of clipped IPS weights"""
    story, power = ranker(draw), draw.steady.pick("power", (1, 2))
    rank = draw.pick("rank", (25, 40, 50, 100) if power == 1 else (5, 10, 20))
    given = {**draw({R: (0.1, 0.2, 0.25, 0.4, 0.5), FLOOR: (0.05, 0.1, 0.2)}), THETA: 1 / rank**power}
    require(given[FLOOR] >= 2 * given[THETA], "the floor barely binds")
    clipping_wins, size = draw.steady.flip("clipping wins"), draw.pick("size", SIZES)
    (_, spread), (bias, clipped_spread) = _errors(given, 0, size), _errors(given, given[FLOOR], size)
    clipped_error = math.hypot(bias, clipped_spread)
    require((spread / clipped_error if clipping_wins else clipped_error / spread) > 1.25, "the other is as good")
    given |= {ROWS: size, RATE: given[R] * given[THETA]}
    floors = np.linspace(0, 1.5 * given[FLOOR], 31).tolist()
    biases, spreads = zip(*(_errors(given, floor, size) for floor in floors), strict=True)
    return Problem(
        given,
        statement=[
            f"{story.opening}. Users examine a result with probability θ = 1/rank{'²' if power == 2 else ''}, called "
            f"the propensity. One {story.item} has n = {exact(size)} independent impressions, all at rank {rank}. "
            f"Users who examine it click with probability r = {exact(given[R])}. Inverse propensity scoring (IPS) "
            "estimates r as the sum of the weighted clicks divided by n. Clipped IPS sets a floor of "
            f"{exact(given[FLOOR])} on θ: it uses the floor in place of any smaller θ when computing the weight."
        ],
        parts=[
            Number(
                "weight",
                "Without clipping, what is the IPS weight of one of these clicks?",
                WEIGHT,
                [
                    Slip(
                        "weight-is-propensity",
                        THETA,
                        "You gave the propensity, θ. The IPS weight is its inverse, so a click at a rarely examined "
                        "rank counts for more.",
                    )
                ],
                hints=["Compute the propensity at this rank, then take its inverse."],
            ),
            Number(
                "standard-error",
                "What is the standard error of the unclipped IPS estimate?",
                IPS_ERROR,
                [
                    Slip(
                        "ips-se-unweighted",
                        STANDARD_ERROR,
                        "You gave the standard error of the raw click-through rate. IPS multiplies that rate, and so "
                        "its standard error, by the weight.",
                    ),
                    Slip(
                        "ips-se-all-look",
                        sqrt(R * (1 - R) / ROWS),
                        "You computed the standard error as if every user examined this rank. Clicks occur with "
                        "probability θ·r, and each one is weighted.",
                    ),
                ],
                hints=[
                    "The IPS estimate is the weight times the raw click-through rate.",
                    "The raw click-through rate is a binomial proportion with p = θ·r.",
                ],
                working=[
                    f"Each impression is clicked with probability p = θ·r = {exact(given[RATE])}. Find the standard "
                    "error SE of the raw click-through rate, then multiply it by the weight w."
                ],
            ),
            Number(
                "clipped-mean",
                "What is the expected value of the clipped IPS estimate?",
                CLIPPED_MEAN,
                [
                    Slip(
                        "clipping-is-unbiased",
                        R,
                        "You gave the true r, but clipped IPS is biased. Clipping lowers the weight, while the "
                        "probability of a click stays the same.",
                    ),
                    Slip(
                        "ips-is-raw-ctr",
                        THETA * R,
                        "You gave the raw click-through rate, θ·r. Clipped IPS still weights each click, using the "
                        "floor in place of θ.",
                    ),
                ],
                hints=[
                    "Multiply the probability of a click, which uses the true θ, by the clipped weight, which uses the "
                    "floor."
                ],
                working=[
                    "A click still has probability θ·r, but its weight is now 1/floor instead of 1/θ. The expected "
                    "value is the probability times the weight."
                ],
            ),
            Choice(
                "error",
                "Which estimate of r has the lower mean squared error (MSE) here?",
                [
                    Option(
                        "Clipped: its lower variance outweighs its squared bias",
                        clipping_wins,
                        f"The clipped estimate has a bias of {number(bias)} and a standard error of "
                        f"{number(clipped_spread)}, so its MSE is {number(clipped_error**2)}. That is "
                        f"{'lower' if clipping_wins else 'higher'} than the unclipped MSE, {number(spread**2)}.",
                        "clipping-always-helps",
                        right_if=[CLIPPED_MSE < UNCLIPPED_MSE],
                    ),
                    Option(
                        "Unclipped: its lack of bias outweighs its higher variance",
                        not clipping_wins,
                        f"The unclipped estimate has no bias, so its MSE is its variance, {number(spread**2)}. That is "
                        f"{'higher' if clipping_wins else 'lower'} than the clipped MSE, {number(clipped_error**2)}.",
                        "unbiased-is-always-best",
                        right_if=[UNCLIPPED_MSE < CLIPPED_MSE],
                    ),
                ],
                hints=["Compute MSE = bias² + variance for each estimate. The standard error scales with the weight."],
            ),
        ],
        hides=Reveal(
            f"Clipping trades variance for bias, and the bias can be large. Without clipping, one click at rank {rank} "
            f"counts as much as {exact(rank**power)} clicks at rank 1, so the estimate is noisy. Clipping lowers the "
            f"standard error, but the estimate then averages only {percent(given[THETA] / given[FLOOR])} of the true "
            "r. More data reduces the standard error but not the bias, so lower the floor as you collect more data.",
            [
                Plot(
                    "floor on θ",
                    "error in the estimate of r",
                    [series("absolute bias", floors, np.abs(biases)), series("standard error", floors, spreads)],
                )
            ],
            {
                "the floor lowers the standard error": clipped_spread < spread,
                "the estimate averages that share": math.isclose(1 + bias / given[R], given[THETA] / given[FLOOR]),
                "more data leaves the bias": _errors(given, given[FLOOR], 10 * size)[0] == bias,
            },
        ),
    )
