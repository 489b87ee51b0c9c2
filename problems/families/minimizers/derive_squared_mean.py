from problems.common.constants import ABSOLUTE, SQUARED, C, median_slip
from problems.families.minimizers._samples import skewed, target
from problems.kit.blocks import display
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.expressions import REAL, Constant, Slip, Symbol, define, equation, expectation, total
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Explain, Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

Y = Symbol("Y", domain=REAL)
MU, SIGMA = Symbol("μ", domain=REAL, aliases=("mu", "mean")), Symbol("σ", aliases=("sigma",))
MOMENTS = {Y: MU, Y**2: MU**2 + SIGMA**2}

BEST_CONSTANT = Derivation(
    "best-constant",
    "Derive the best c, line by line: write L(c) with no E[…] left, differentiate it, solve for c, and give the "
    "second derivative.",
    [
        Step(
            expectation(Y**2) - 2 * C * expectation(Y) + C**2, "Expand the square; c comes out of E[…].", label="L(c)"
        ),
        Step(
            MU**2 + SIGMA**2 - 2 * C * MU + C**2,
            "The mean of Y² is μ² + σ².",
            milestone="expected loss",
            form="simplified",
            label="L(c)",
            slips=[
                Slip("mean-of-square", (MU - C) ** 2, "That takes E[Y²] to be μ², which leaves out the spread of Y."),
                Slip("square-is-variance", SIGMA**2 - 2 * C * MU + C**2, "That takes E[Y²] to be the variance."),
            ],
        ),
        Step(
            2 * C - 2 * MU,
            "Differentiate in c.",
            "derivative",
            milestone="derivative",
            label="L′(c)",
            slips=[Slip("chain-rule-sign", 2 * MU - 2 * C, "The sign is reversed: Y − c falls as c rises.")],
        ),
        Step(equation(C, MU), "Set the derivative to zero.", "zero", milestone="solution", form="solved"),
        Step(
            Constant(2),
            "The curve bends upward everywhere, so this is the only minimum.",
            "derivative",
            milestone="second derivative",
            label="L″(c)",
            sign=">",
        ),
    ],
    symbols=[C, Y, MU, SIGMA],
    unknown=C,
    start=expectation((Y - C) ** 2),
    moments=MOMENTS,
    hints=["Expand the square and take the expectation term by term.", "The variance is σ² = E[Y²] − μ²."],
)


@family(level=2, kinds="derivation formula number explain")
def derive_squared_mean(draw: Draw) -> Problem:
    """Derive what squared error aims at"""
    story, y = target(draw), skewed(draw, 5)
    *bulk, far = y
    return Problem(
        {},
        statement=[f"{story.setting} Y has mean μ and finite variance σ². The expected loss is L(c) = E[(Y − c)²]."],
        parts=[
            BEST_CONSTANT,
            Formula(
                "floor",
                "What is the lowest expected loss that any c can reach?",
                SIGMA**2,
                symbols=[MU, SIGMA, Y],
                moments=MOMENTS,
                slips=[
                    Slip("squared-floor-zero", 0, "Even the best c is charged, because Y varies around it."),
                    Slip("min-is-argmin", MU, "That is a value of c, not the loss that it is charged."),
                    Slip("floor-is-rmse", SIGMA, "That is the lowest RMSE. L is in squared units."),
                ],
                hints=["Put the best c back into L(c)."],
                working=[display(expectation((Y - C) ** 2), SIGMA**2 + (MU - C) ** 2)],
            ),
            _fifth_row(story.rows, y) if draw.steady.flip("backward") else _best_of_five(story.rows, y),
            Explain(
                "explain",
                "A model trained on MSE predicts too high for most rows, and a colleague calls that a bug. Is it?",
                "Not necessarily. Squared error aims at the mean of the rows that look alike, and a few "
                "very large values can lift the mean above most rows. Many small overshoots then balance a few large "
                "undershoots, so the totals come out right. Check the mean residual; if the typical row is what "
                "matters, train on absolute error.",
                [
                    "Squared error aims at the conditional mean",
                    "A long right tail can put the mean above most rows",
                    "The errors cancel in the total, so check the mean residual",
                    "Absolute error is the loss for a typical row",
                ],
            ),
        ],
        hides=Reveal(
            f"One row can drag the answer anywhere. The {story.row} at {far} moves the best constant from "
            f"{number(SQUARED.best(bulk))} to {number(SQUARED.best(y))}, above all four others, and each further 5 on "
            "that row adds 1 more. The best constant under MAE ignores how far out it is.",
            [
                score_table(
                    {
                        f"Largest is {value}": {
                            f"best c for {loss.name}": loss.best([*bulk, value]) for loss in (SQUARED, ABSOLUTE)
                        }
                        for value in (far, far + 5, 10 * far)
                    }
                )
            ],
            {
                "the mean is above the other four": SQUARED.best(y) > max(bulk),
                "5 more adds 1": abs(SQUARED.best([*bulk, far + 5]) - SQUARED.best(y) - 1) < 1e-9,
                "the median stays": ABSOLUTE.best([*bulk, 10 * far]) == ABSOLUTE.best(y),
            },
        ),
        data={"bulk": bulk, **({"best": SQUARED.best(y)} if draw.steady.flip("backward") else {"far": far})},
    )


def _best_of_five(rows: str, y: list[int]) -> Number:
    return Number(
        "sample",
        f"Five such {rows} have the values {listed(y)}. Which constant gives them the lowest MSE?",
        define("c", total(*y) / len(y)),
        [median_slip(y)],
        hints=["Treat the sample as a distribution with five equally likely values."],
    )


def _fifth_row(rows: str, y: list[int]) -> Number:
    bulk, best = y[:-1], SQUARED.best(y)
    return Number(
        "sample",
        f"Four such {rows} have the values {listed(bulk)}. With a fifth, the constant with the lowest MSE is "
        f"{number(best)}. What is the fifth value?",
        Constant(len(y)) * best - total(*bulk),
        [Slip("mean-of-means", 2 * best - SQUARED.best(bulk), "That gives the new row as much weight as all four.")],
        hints=["Write the best constant in terms of the five values, and solve for the unknown one."],
    )
