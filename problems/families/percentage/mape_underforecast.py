from problems.common.constants import ABSOLUTE, PERCENTAGE, SQUARED, minimizer_slips
from problems.families.minimizers._samples import divisors
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, define, maximum, total
from problems.kit.family import family
from problems.kit.figures import listed, number, percent
from problems.kit.parts import Explain, Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

SHOPS = (
    ("A bakery", "loaves"),
    ("A florist", "bouquets"),
    ("A station kiosk", "newspapers"),
    ("A fishmonger", "crabs"),
    ("A food stall", "lunches"),
)
LOSSES = (PERCENTAGE, ABSOLUTE, SQUARED)


@family(level=2, kinds="number order explain")
def mape_underforecast(draw: Draw) -> Problem:
    """The stock level that MAPE likes best"""
    (shop, goods), y = draw.steady.pick("shop", SHOPS), divisors(draw, 5)
    best, median, mean = (loss.best(y) for loss in LOSSES)
    slips = minimizer_slips(PERCENTAGE, y)
    stock = define("stock", best, *slips)
    unmet = {level: sum(max(value - level, 0) for value in y) / sum(y) for level in (best, median, mean)}
    old, new = _change(draw, [best, median, mean, y[-1]])
    return Problem(
        {},
        statement=[
            f"{shop} stocks the same number of {goods} every day, and none keep overnight. Demand is equally likely "
            f"to be {listed(y, 'or')}. The planner is judged on MAPE, with the stock level as the forecast."
        ],
        parts=[
            Number(
                "stock",
                "Which stock level gives the lowest MAPE?",
                stock,
                hints=["One unit of error costs 1/y on a day with demand y.", "Find the median under those weights."],
                working=PERCENTAGE.working(y),
            ),
            Number(
                "unmet",
                "At that level, what share of all the units demanded goes unmet?",
                total(*(maximum(value - stock, 0) for value in y)) / sum(y),
                [
                    Slip("unmet-is-days", sum(v > best for v in y) / len(y), "That is the share of days that run out."),
                    Slip("unmet-is-met", 1 - unmet[best], "That is the share of demand that is met."),
                ],
                without=[slip.key for slip in slips],
                hints=["Total the shortfalls over the five kinds of day. Leftovers do not make up for them."],
            ),
            Moves(
                "change",
                f"Another planner changes the stock level from {old} to {new}. Which way does each score move?",
                {loss.name: (loss.mean(y, old), loss.mean(y, new)) for loss in LOSSES},
                hints=["Each score falls as the level moves toward that score's own minimizer."],
            ),
            Explain(
                "explain",
                "MAPE has improved every quarter, while complaints about empty shelves grow. Explain the link, and "
                "say what you would track.",
                "MAPE divides by demand, so a unit too many on a quiet day costs more than a unit too few on a busy "
                "one, and its best forecast is at or below the median. It has no sign, so it does not show the bias "
                "that it causes. Track forecast over actual in total, and the share of demand met. Set the stock by "
                "pinball loss, with τ from the costs of too few and too many.",
                [
                    "Dividing by demand gives quiet days most of the weight",
                    "The MAPE-best forecast is at or below the median",
                    "MAPE has no sign, so track bias or fill rate beside it",
                    "The right stock level is a quantile set by the costs",
                ],
            ),
        ],
        hides=Reveal(
            f"MAPE can cause a bias that it cannot see. Against a mean demand of {number(mean)} it rewards stocking "
            f"{number(best)}, which turns away {percent(unmet[best])} of demand. Stocking the mean serves more "
            "customers, and MAPE calls it a worse forecast.",
            [
                score_table(
                    {
                        f"{name}, {number(level)}": {"MAPE": PERCENTAGE.mean(y, level), "demand unmet": unmet[level]}
                        for name, level in {"Best for MAPE": best, "Median": median, "Mean": mean}.items()
                    }
                )
            ],
            {
                "the mean leaves less unmet": unmet[mean] < unmet[best],
                "the mean has the worse MAPE": PERCENTAGE.mean(y, mean) > PERCENTAGE.mean(y, best),
            },
        ),
        data={"y": y, "change": [old, new]},
    )


def _change(draw: Draw, landmarks: list[float]) -> list[int]:
    """Two levels strictly between neighbouring minimizers, so that the scores often disagree."""
    gap = draw.steady.pick("gap", (0, 0, 1, 1, 2))
    between = range(int(landmarks[gap]) + 1, int(landmarks[gap + 1]))
    require(len(between) >= 2, "the minimizers are too close")
    return sorted(draw.sample("levels", between, 2), reverse=draw.steady.flip("lowers"))
