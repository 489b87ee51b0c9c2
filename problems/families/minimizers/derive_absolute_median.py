from fractions import Fraction

from problems.common.constants import ABSOLUTE, CDF, SQUARED
from problems.families.minimizers._samples import skewed, target
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, Symbol, equation, total
from problems.kit.family import family
from problems.kit.figures import counted, listed, number, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

DENSITY = Symbol("p(c)", aliases=("p", "f(c)"))

BEST_CONSTANT = Derivation(
    "best-constant",
    "Derive the condition on the best c, line by line: write the slope L′(c) in terms of F(c), then set it to zero "
    "and solve for F(c).",
    [
        Step(
            CDF - (1 - CDF),
            "Raising c adds to the error of each Y below it and takes as much off each Y above it.",
            "setup",
            milestone="derivative",
            label="L′(c)",
            slips=[
                Slip("slope-sides-swapped", 1 - 2 * CDF, "The sign is reversed: raising c hurts the rows below it."),
                Slip("slope-one-side", CDF, "That counts the rows below c, but not those above it, which gain."),
            ],
        ),
        Step(2 * CDF - 1, "Collect the terms.", label="L′(c)"),
        Step(
            equation(CDF, Constant(1) / 2),
            "Set the slope to zero. Half of the mass lies below c, so c is a median.",
            "zero",
            milestone="solution",
            form="solved",
        ),
    ],
    symbols=[CDF],
    unknown=CDF,
    hints=["Split into Y below c and Y above c.", "On each side, what is the slope of |Y − c| in c?"],
)


@family(level=2, kinds="derivation formula number")
def derive_absolute_median(draw: Draw) -> Problem:
    """Derive what absolute error aims at"""
    story, y = target(draw), skewed(draw, draw.steady.pick("rows", (5, 7)))
    below = draw.pick("rows below", range(1, len(y)))
    above, start = len(y) - below, y[below - 1] + 1
    require(start + 1 < y[below], "the step would touch a row")
    median, mean = ABSOLUTE.best(y), SQUARED.best(y)
    return Problem(
        {},
        statement=[
            f"{story.setting} Treat Y as continuous, with a finite mean, density p(c) and F(c) = P(Y ≤ c). The "
            "expected loss is L(c) = E[|Y − c|]."
        ],
        parts=[
            BEST_CONSTANT,
            Formula(
                "curvature",
                "What is the second derivative L″(c), in terms of the density?",
                2 * DENSITY,
                symbols=[DENSITY],
                slips=[
                    Slip(
                        "absolute-curvature-zero", 0, "Each row's loss is straight, but rows change sides as c moves."
                    ),
                    Slip("curvature-one-side", DENSITY, "A row that changes sides turns its slope from −1 to +1."),
                ],
                hints=["The derivative of a distribution function is its density."],
                working=["F′(c) = p(c), which is never negative. So L is convex, and a zero slope is a minimum."],
            ),
            Number(
                "slope",
                f"In a sample, the values are {listed(y)}. By how much does MAE change when c rises from {start} to "
                f"{start + 1}? A fall is negative.",
                (Constant(below) - above) / len(y),
                [
                    Slip("slope-sides-swapped", Fraction(above - below, len(y)), "The sign is reversed."),
                    Slip("loss-is-sum", below - above, "That is the change in the summed error. MAE is the mean."),
                ],
                hints=["There is no need to work out either MAE. Count the rows on each side."],
                working=[
                    f"The error grows by 1 on the {counted(below, 'row')} below c, and shrinks by 1 on the "
                    f"{counted(above, 'row')} above it."
                ],
            ),
            Number(
                "total",
                "The model predicts the constant with the lowest MAE for every row of that sample. What is the "
                "predicted total, as a share of the true total?",
                Constant(len(y)) * median / total(*y),
                [
                    Slip("totals-assumed-right", 1, "The totals agree when c is the mean, which MAE does not aim at."),
                    Slip("total-is-shortfall", 1 - median / mean, "That is the share by which the total falls short."),
                ],
                hints=["Find the c that has as many rows above it as below it."],
                working=[f"The median is {number(median)}."],
            ),
        ],
        hides=Reveal(
            f"The best MAE can come with the wrong total. The median counts the {story.row} at {y[-1]} as just one "
            f"row above it, so its predictions add up to {percent(1 - median / mean)} less than the truth. If "
            "predictions are summed into a budget or a capacity plan, aim at the mean.",
            [
                score_table(
                    {
                        f"{name}, {number(constant)}": {
                            "MAE": ABSOLUTE.mean(y, constant),
                            "predicted total": len(y) * constant,
                            "true total": sum(y),
                        }
                        for name, constant in {"Median": median, "Mean": mean}.items()
                    }
                )
            ],
            {
                "the median's total is well short": median < 0.85 * mean,
                "the median has the lower MAE": ABSOLUTE.mean(y, median) < ABSOLUTE.mean(y, mean),
            },
        ),
        data={"y": y, "start": start},
    )
