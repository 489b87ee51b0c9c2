from problems.common.constants import ABSOLUTE, PERCENTAGE, minimizer_slips
from problems.families.minimizers._samples import divisors, target
from problems.kit.blocks import table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.expressions import Constant, Slip, Symbol, define, equation, total
from problems.kit.family import family
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

BELOW, WHOLE = Symbol("W(c)", aliases=("W",)), Symbol("T")

BEST_CONSTANT = Derivation(
    "best-constant",
    "Derive the condition on the best c, line by line: write the slope L′(c) in terms of W(c) and T, then set it to "
    "zero and solve for W(c).",
    [
        Step(
            BELOW - (WHOLE - BELOW),
            "The slope of |Y − c|/Y is 1/Y where Y is below c, and −1/Y where it is above.",
            "setup",
            milestone="derivative",
            label="L′(c)",
            slips=[
                Slip("slope-sides-swapped", WHOLE - 2 * BELOW, "The sign is reversed: raising c hurts the rows below."),
                Slip("weights-sum-to-one", 2 * BELOW - 1, "That takes the weights to total 1, as probabilities do."),
            ],
        ),
        Step(2 * BELOW - WHOLE, "This slope never falls as c rises, so L is convex.", label="L′(c)"),
        Step(
            equation(BELOW, WHOLE / 2),
            "Set the slope to zero. Half of the weight lies below c: it is the median weighted by 1/Y.",
            "zero",
            milestone="solution",
            form="solved",
        ),
    ],
    symbols=[BELOW, WHOLE],
    unknown=BELOW,
    hints=["Split into Y below c and Y above c.", "If W(c) is the part of E[1/Y] below c, what is the part above?"],
)


@family(level=3, kinds="derivation number explain")
def derive_mape_median(draw: Draw) -> Problem:
    """Derive what MAPE aims at"""
    story, y = target(draw), divisors(draw, 5)
    best, median = PERCENTAGE.best(y), ABSOLUTE.best(y)
    votes = [1 / value / sum(1 / other for other in y) for value in y]
    asked = draw.steady.pick("row asked about", (0, 3, 4))
    return Problem(
        {},
        statement=[
            f"{story.setting} Treat Y as positive and continuous. The expected loss is MAPE, L(c) = E[|Y − c|/Y].",
            "Write T for E[1/Y], which is finite, and W(c) for the part of that expectation that comes from Y ≤ c.",
        ],
        parts=[
            BEST_CONSTANT,
            Number(
                "sample",
                f"In a sample, the values are {listed(y)}. Which constant has the lowest MAPE?",
                define("c", best),
                minimizer_slips(PERCENTAGE, y),
                hints=["On a sample W(c) jumps at each row. Find the row at which the slope changes sign."],
                working=PERCENTAGE.working(y),
            ),
            Number(
                "vote",
                "Each row pulls c toward itself, as hard as the slope of its own loss. What share of the total pull "
                f"comes from the {story.row} at {y[asked]}?",
                (Constant(1) / y[asked]) / total(*(Constant(1) / value for value in y)),
                [
                    Slip("vote-is-equal", 1 / len(y), "Rows pull equally under MAE. Here each error is divided by y."),
                    Slip("vote-is-volume", y[asked] / sum(y), "That is its share of the total of y, not of the pull."),
                ],
                hints=["How much does one row's percentage error change when c moves by 1?"],
            ),
            Explain(
                "explain",
                "A colleague says that optimising MAPE always pushes forecasts below the mean. What is true?",
                "For positive targets, MAPE aims at the median weighted by 1/y. Small values get the most weight, so "
                "that is never above the ordinary median, and on right-skewed data it is usually well below the mean. "
                "But not always: for 50, 100, 100, 100 and 100 the best constant is 100, and the mean is 90.",
                [
                    "The minimizer is the median weighted by 1/y",
                    "It is at or below the ordinary median",
                    "On right-skewed data the forecasts add up to too little",
                    "It can exceed the mean when the skew is to the left",
                ],
            ),
        ],
        hides=Reveal(
            f"Large rows get almost no vote. The {story.row} at {y[-1]} is {percent(y[-1] / sum(y))} of the total but "
            f"has {percent(votes[-1])} of the pull, so MAPE settles on {number(best)} where the median is "
            f"{number(median)}.",
            [
                table(
                    ["y", *y],
                    ["share of the total", *(percent(value / sum(y)) for value in y)],
                    ["share of the pull", *map(percent, votes)],
                )
            ],
            {"the largest row has little pull": votes[-1] < 0.06, "the minimizer is below the median": best < median},
        ),
        data={"y": y, "asked": y[asked]},
    )
