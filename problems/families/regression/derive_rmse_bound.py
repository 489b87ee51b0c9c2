import math
from collections.abc import Iterable

from problems.families.regression._predictions import error_sums, predictor
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.expressions import REAL, Expr, Slip, expectation, inputs, sqrt, total
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Blank, Choice, Condition, Construct, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics import formulas

A, MAE, MSE, SPREAD = inputs("A MAE MSE s")
ERRORS = inputs("e_1 e_2 e_3 e_4", REAL)

VARIANCE = Derivation(
    "variance",
    "The variance of A is E[(A − MAE)²]. Expand it, then write it in terms of MSE and MAE alone.",
    [
        Step(
            expectation(A**2) - 2 * MAE * expectation(A) + MAE**2,
            "Expand the square. MAE is a constant, so it comes out of the mean.",
            milestone="expansion",
            label="variance",
            slips=[
                Slip(
                    "square-without-cross-term",
                    expectation(A**2) + MAE**2,
                    "The square of a difference has a cross term.",
                )
            ],
        ),
        Step(
            MSE - MAE**2,
            "E[A] is MAE and E[A²] is MSE. No variance is negative, so MSE ≥ MAE², and RMSE ≥ MAE.",
            milestone="in MSE and MAE",
            form="simplified",
            label="variance",
            slips=[
                Slip("mae-not-squared", MSE - MAE, "The units do not match: MSE is in squared units, and MAE is not.")
            ],
        ),
    ],
    symbols=[A, MAE, MSE],
    start=expectation((A - MAE) ** 2),
    moments={A: MAE, A**2: MSE},
    hints=["Multiply out the square, and take the mean of each term.", "Squaring drops the sign, so E[A²] has a name."],
)


def _mean(terms: Iterable[Expr]) -> Expr:
    return total(*terms) / len(ERRORS)


def _equality(size: int) -> Construct:
    return Construct(
        "equality",
        f"Make up four whole-number errors whose mean is 0, and whose MAE and RMSE are both {size}.",
        [Blank(error, low=-100, high=100) for error in ERRORS],
        [
            Condition("mean error", _mean(ERRORS), "=", 0),
            Condition("MAE", _mean(abs(error) for error in ERRORS), "=", size),
            Condition("RMSE", sqrt(_mean(error**2 for error in ERRORS)), "=", size),
        ],
        dict(zip(ERRORS, (size, -size, size, -size), strict=True)),
        hints=["What must the variance of the error sizes be?"],
        working=["RMSE equals MAE only when every error has the same size. Two of each sign make the mean 0."],
    )


@family(level=3, kinds="derivation number construct choice")
def derive_rmse_bound(draw: Draw) -> Problem:
    """How RMSE and MAE bound each other"""
    story = predictor(draw)
    mae, spread = draw.pick("sizes", ((4, 3), (8, 6), (12, 5), (12, 9), (15, 8), (6, 2), (10, 5), (5, 3)))
    count, claimed = draw.pick("rows", (4, 9, 16)), draw.pick("claimed MAE", (4, 5, 6, 8, 10))
    ceiling = math.isqrt(count) * claimed
    rmse = draw.steady.pick("claimed RMSE", (claimed - 1, (claimed + ceiling) // 2, ceiling + 3))
    bounds = f"On n rows MAE ≤ RMSE ≤ √n·MAE, so RMSE must lie from {claimed} to {ceiling}."
    findings = {
        "rmse-floor-misplaced": ("No: that RMSE is too small for that MAE", rmse < claimed),
        "rmse-ceiling-misplaced": ("No: that RMSE is too large for that MAE", rmse > ceiling),
        "rmse-bounds-ignored": ("Yes: some errors would give both figures", claimed <= rmse <= ceiling),
    }
    nudge = "Work out the least and the most that RMSE can be for that MAE."
    size = draw.pick("equal size", (2, 3, 7, 9))
    shown = (formulas.MAE, formulas.RMSE)
    return Problem(
        {MAE: mae, SPREAD: spread},
        statement=[
            f"{story.opening} Let A be the absolute error on one {story.item}, and E[…] the mean over the test set, so "
            "that E[A] is the MAE."
        ],
        parts=[
            VARIANCE,
            Number(
                "rmse",
                f"The absolute errors have mean {mae} and standard deviation s = {spread} (dividing by n). What is "
                "RMSE?",
                sqrt(MAE**2 + SPREAD**2),
                [
                    Slip("spreads-added", MAE + SPREAD, "It is the squares that add, not the plain values."),
                    Slip("rmse-no-root", MAE**2 + SPREAD**2, "That is MSE. RMSE is its square root."),
                ],
                hints=["The variance is s². Solve your identity for MSE."],
            ),
            _equality(size),
            Choice(
                "report",
                f"Another team reports an MAE of {claimed} and an RMSE of {rmse}, both over {count} {story.items}. "
                "Can that be right?",
                [Option(text, holds, bounds if holds else nudge, slip) for slip, (text, holds) in findings.items()],
                hints=[
                    "For a given MAE, RMSE is least when the errors are equal in size, and most when one row has "
                    "them all."
                ],
            ),
        ],
        hides=blind_spot(
            "RMSE need not be the typical error. It mixes the average size of the errors with how uneven they are, and "
            f"equals MAE only when all are the same size. Below, two models have the same MAE of {number(size)}, yet "
            "one has twice the RMSE. So an RMSE above an MAE is no finding; the gap is what tells you something.",
            {
                f"Four errors of {size}": measured(shown, error_sums([size] * 4)),
                f"Three exact, one error of {4 * size}": measured(shown, error_sums([0, 0, 0, 4 * size])),
            },
            same="MAE",
            moves="RMSE",
        ),
        data={"size": size, "report": {"rows": count, "mae": claimed, "rmse": rmse}},
    )
