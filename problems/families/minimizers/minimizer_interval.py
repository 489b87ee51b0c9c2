from problems import metrics
from problems.common.constants import ABSOLUTE, SQUARED, mean_slip
from problems.families.minimizers._samples import skewed, target
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define
from problems.kit.family import family
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Interval, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal


@family(level=1, kinds="number")
def minimizer_interval(draw: Draw) -> Problem:
    """When many constants tie for the lowest MAE"""
    story, y = target(draw), draw.shuffled("order", skewed(draw, draw.steady.pick("rows", (4, 4, 6))))
    low, high = map(int, metrics.absolute_minimizer(y))
    require(high - low >= 3, "the middle rows are too close")
    middle, lowest = (low + high) / 2, ABSOLUTE.mean(y, low)
    places = (range(1, low), range(low + 1, high), range(high + 1, 2 * max(y)))
    extra = draw.pick("extra", draw.steady.pick("where it lands", places))
    grown = sorted([*y, extra])
    return Problem(
        {},
        statement=[story.alike(y), "The loss is MAE, the mean of |y − c|."],
        parts=[
            Number(
                "minimizers",
                "Find every c that gives the lowest MAE.",
                Interval(low, high),
                hints=["Sort the rows.", "What happens to MAE as c moves with equally many rows on each side?"],
                working=[
                    f"Sorted, the rows are {listed(sorted(y))}. Between the middle two, half lie on each side, so "
                    "what one half gains from a move the other half loses."
                ],
            ),
            Number(
                "lowest",
                "What is that lowest MAE?",
                ABSOLUTE.formula(sorted(y), Constant(low)),
                [
                    Slip("min-is-argmin", middle, "That is a best constant, not the loss that it is charged."),
                    Slip("loss-is-sum", len(y) * lowest, "That adds up the errors. MAE is their mean."),
                ],
                hints=["Any of the best constants will do, so take the easiest."],
            ),
            Number(
                "extra-row",
                f"One more {story.row} arrives, with y = {extra}. Which c gives the lowest MAE now?",
                define("c", ABSOLUTE.best(grown)),
                [mean_slip(grown)],
                hints=["The count is now odd."],
                working=ABSOLUTE.working(grown),
            ),
        ],
        hides=Reveal(
            f"A minimizer need not be a point. Models that predict {low} and {high} tie exactly, at an MAE of "
            f"{number(lowest)}, though one predicts {percent(high / low - 1)} more. The midpoint that "
            "libraries call the median is a convention, and MSE would break the tie.",
            [
                Plot(
                    "constant c",
                    "MAE",
                    [ABSOLUTE.curve(y), series("ends of the tie", [low, high], [lowest, lowest], "points")],
                )
            ],
            {
                "the ends tie": abs(ABSOLUTE.mean(y, high) - lowest) < 1e-9,
                "MSE tells them apart": abs(SQUARED.mean(y, high) - SQUARED.mean(y, low)) > 1e-9,
            },
        ),
        data={"y": y, "extra": extra},
    )
