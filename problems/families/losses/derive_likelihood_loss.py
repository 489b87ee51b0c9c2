import math
from dataclasses import replace

import numpy as np

from problems.common.constants import ABSOLUTE, SQUARED, mean_slip, median_slip
from problems.families.losses._noises import BERNOULLI, LAPLACE, NOISES, SIGMA, B, M, Noise, Y, Z
from problems.families.minimizers._samples import skewed, target
from problems.kit.blocks import Plot, series
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import UNIT, Slip, define, ln, substitute, total
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

EVENTS = ("a visitor buys", "a parcel arrives late", "a trial user subscribes", "a build fails", "a guest cancels")

EXPLAIN = Explain(
    "explain",
    "Must the data really follow a likelihood for its loss to be worth training on?",
    "No. Each loss aims at its own summary whatever the noise: squared error at the conditional mean, if the variance "
    "is finite, absolute error at the median, and cross-entropy at the chance of a 1. The right likelihood makes the "
    "fit maximum likelihood, and justifies the usual intervals. With heavier tails, unequal variances or dependent "
    "rows, the fit can be noisier than it need be, and those intervals can mislead.",
    [
        "A loss aims at the same summary whatever the noise",
        "The fit is maximum likelihood only if the likelihood is right",
        "A wrong likelihood can cost efficiency, and spoil the intervals",
    ],
)


@family(level=2, kinds="derivation choice number explain")
def derive_likelihood_loss(draw: Draw) -> Problem:
    """From a likelihood to a loss"""
    name = draw.steady.pick("noise", list(NOISES))
    noise = NOISES[name]
    if noise is BERNOULLI:
        opening = f"A model predicts whether {draw.steady.pick('event', EVENTS)}."
        ones = draw.pick("ones", (1, 2, 3, 5, 6))
        y = draw.shuffled("labels", [1] * ones + [0] * (8 - ones))
    else:
        opening, y = target(draw).opening, draw.shuffled("order", skewed(draw, 5))
    summary = ABSOLUTE if noise is LAPLACE else SQUARED
    return Problem(
        {},
        statement=[
            f"{opening} When it predicts m, it gives the truth y the likelihood {noise.likelihood}, where "
            f"{noise.where}.",
            f"Rows are independent. A sample of them, all with the same features, has y = {listed(y)}.",
        ],
        parts=[
            _derivation(noise),
            Choice(
                "metric",
                "Two models differ only in the m that they predict for each row. Which metric always ranks them as "
                "this likelihood does?",
                [
                    Option(other.metric, other is noise, f"It comes from a {kind} likelihood, {other.likelihood}.")
                    for kind, other in NOISES.items()
                ],
                hints=["Added constants and positive factors do not change an order."],
            ),
            Number(
                "fit",
                "Which m gives those rows the highest likelihood?",
                define("m", summary.best(y) if noise is LAPLACE else total(*y) / len(y)),
                [mean_slip(y) if noise is LAPLACE else median_slip(y)],
                hints=["Add up the rows' derivatives, and find where the sum changes sign."],
                working=summary.working(y) if noise is LAPLACE else ["The derivatives cancel where Σ(m − y) = 0."],
            ),
            EXPLAIN,
        ],
        hides=_reveal(name, y, summary.best(y)),
        data={"noise": name, "y": y},
    )


def _derivation(noise: Noise) -> Derivation:
    symbols, side = noise.symbols, ""
    if noise is LAPLACE:
        # These domains keep y above m, away from the kink.
        symbols, side = (replace(M, domain=UNIT), replace(Y, domain=(1, math.inf)), B, Z), ", for a row with y > m"
    by_name = {symbol: symbol for symbol in symbols}
    loss, slope = substitute(noise.loss, by_name), substitute(noise.slope, by_name)
    straight = Step(substitute((Y - M) / B + ln(Z), by_name), "With y > m, the bars can go.", label="L(m)")
    unfolded = [straight] if noise is LAPLACE else []
    keep = "That drops ln(Z), which is harmless for fitting. Keep it here, so that the line equals L(m)."
    dropped = [Slip("constant-dropped", loss - ln(Z), keep, convention=True)] if Z in symbols else []
    return Derivation(
        "loss",
        "Line by line: expand one row's negative log-likelihood L(m) into a sum of terms, keeping any constant, then "
        f"differentiate it in m{side}.",
        [
            Step(
                loss,
                "The log turns products into sums and brings exponents down.",
                milestone="loss",
                label="L(m)",
                slips=[
                    Slip("likelihood-sign", -loss, "That is the log-likelihood. The loss is its negative."),
                    *dropped,
                ],
            ),
            *unfolded,
            Step(
                slope,
                "Differentiate in m.",
                "derivative",
                milestone="derivative",
                label="L′(m)",
                slips=[Slip("chain-rule-sign", -slope, "The sign is reversed: L falls as m moves toward y.")],
            ),
        ],
        symbols=symbols,
        unknown=symbols[0],
        start=-ln(substitute(noise.likelihood, by_name)),
        hints=["The log of a product is a sum, and the log undoes exp.", "Everything but m is a constant."],
    )


def _reveal(name: str, y: list[int], best: float) -> Reveal:
    """The sample's loss against m, with each constant set to 1."""
    noise, median, mean = NOISES[name], float(np.median(y)), SQUARED.best(y)
    grid = np.linspace(0.02, 0.98, 49) if noise is BERNOULLI else np.linspace(0, max(y), 49)
    constants = {SIGMA: 1, B: 1, Z: 1}
    curve = np.mean([evaluate_each(noise.loss, {**constants, Y: value, M: grid}) for value in y], axis=0)
    lowest = sum(evaluate(noise.loss, {**constants, Y: value, M: best}) for value in y) / len(y)
    lessons = {
        "Gaussian": f"Gaussian noise makes a far value very unlikely, so the fit bends toward the row at {max(y)}: it "
        f"gives {number(mean)}, where Laplace noise would give {number(median)}.",
        "Laplace": f"Laplace noise expects some far values, so the fit is not moved by how far out {max(y)} is: it "
        f"gives {number(median)}, where Gaussian noise would give {number(mean)}.",
        "Bernoulli": f"Here m is the chance of a 1, so the fit is the observed rate, {number(mean)}. A prediction of 0 "
        "or 1 would call some of these rows impossible, and its loss is infinite.",
    }
    return Reveal(
        f"A model of the noise implies a loss. {lessons[name]}",
        [
            Plot(
                "prediction m",
                "mean loss, up to constants",
                [series("L(m)", grid, curve), series("most likely", [best], [lowest], "points")],
                marks_answer="fit",
            )
        ],
        {"no point on the curve is lower": curve.min() > lowest - 1e-9, "the mean is not the median": mean != median},
    )
