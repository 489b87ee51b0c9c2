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
SIZES = (50, 100, 200, 400, 1000, 2000, 5000, 10000)


def _errors(given: Values, floor: float, size: int) -> tuple[float, float]:
    """The bias and the standard error of the estimate under a floor."""
    weight, rate = float(metrics.ips_weights([given[THETA]], floor)[0]), given[R] * given[THETA]
    return weight * rate - given[R], weight * evaluate(STANDARD_ERROR, {RATE: rate, ROWS: size})


@family(level=3, kinds="number choice")
def ips_clipping(draw: Draw) -> Problem:
    """Clipped IPS weights: bias against variance"""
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
            f"{story.opening}. People look at a rank with probability θ = 1/rank{'²' if power == 2 else ''}. One "
            f"{story.item} has n = {exact(size)} independent impressions, all at rank {rank}, and those who look click "
            f"it with probability r = {exact(given[R])}. Inverse propensity scoring (IPS) estimates r as the weighted "
            f"clicks over n. Its clipped form raises any θ below {exact(given[FLOOR])} to that floor before weighting."
        ],
        parts=[
            Number(
                "weight",
                "Without clipping, what weight does one of these clicks carry?",
                WEIGHT,
                [
                    Slip(
                        "weight-is-propensity",
                        THETA,
                        "That is the propensity. A click that was unlikely to be seen counts for more.",
                    )
                ],
                hints=["It must make up for all those who did not look."],
            ),
            Number(
                "standard-error",
                "What is the standard error of the unclipped estimate?",
                WEIGHT * STANDARD_ERROR,
                [
                    Slip(
                        "ips-se-unweighted",
                        STANDARD_ERROR,
                        "That is the standard error of the raw click rate. The weight scales it.",
                    ),
                    Slip(
                        "ips-se-all-look",
                        sqrt(R * (1 - R) / ROWS),
                        "That would hold if everyone looked. Most impressions carry no information.",
                    ),
                ],
                hints=[
                    "The estimate is the weight times the raw click rate.",
                    "The raw rate is a binomial share, with p = θ·r.",
                ],
                working=[f"Each impression is clicked with probability p = θ·r = {exact(given[RATE])}."],
            ),
            Number(
                "clipped-mean",
                "What is the expected value of the clipped estimate?",
                THETA * R / FLOOR,
                [
                    Slip(
                        "clipping-is-unbiased",
                        R,
                        "That is the truth. Clipping shrinks the weight, but the clicks are as rare as ever.",
                    ),
                    Slip(
                        "ips-is-raw-ctr", THETA * R, "That is the raw click rate. A clipped click still has a weight."
                    ),
                ],
                hints=["The true propensity sets how often clicks come; the floor sets what each is worth."],
            ),
            Choice(
                "error",
                "Which estimate of r has the lower mean squared error here?",
                [
                    Option(
                        "Clipped: the variance saved outweighs the squared bias",
                        clipping_wins,
                        f"Its bias is {number(bias)} and its standard error {number(clipped_spread)}, so its MSE is "
                        f"{number(clipped_error**2)}.",
                        "clipping-always-helps",
                    ),
                    Option(
                        "Unclipped: the squared bias outweighs the variance saved",
                        not clipping_wins,
                        f"It has no bias, so its MSE is its variance, {number(spread**2)}.",
                        "unbiased-is-always-best",
                    ),
                ],
                hints=["Mean squared error is bias² plus variance."],
            ),
        ],
        hides=Reveal(
            f"Unclipped, one click at rank {rank} counts for as much as {exact(rank**power)} at the top, so a stray "
            "tap can swing the estimate. The floor calms that, but its bias is not small: the estimate averages only "
            f"{percent(given[THETA] / given[FLOOR])} of the truth. More data shrinks the standard error and leaves "
            "the bias, so lower the floor as the log grows.",
            [
                Plot(
                    "floor on θ",
                    "error in r",
                    [series("size of the bias", floors, np.abs(biases)), series("standard error", floors, spreads)],
                )
            ],
            {
                "the floor lowers the standard error": clipped_spread < spread,
                "the estimate averages that share": math.isclose(1 + bias / given[R], given[THETA] / given[FLOOR]),
                "more data leaves the bias": _errors(given, given[FLOOR], 10 * size)[0] == bias,
            },
        ),
    )
