from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import roc_plot
from problems.kit.blocks import display, series, table
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Slip, Symbol, define, inputs, sqrt
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, exact, number, percent
from problems.kit.parts import Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import Tolerance

MEAN_NEG, MEAN_POS, SD_NEG, SD_POS = inputs("μ_neg μ_pos σ_neg σ_pos")
# Legs of right triangles, so that the spread of the difference is whole.
SPREADS = ((3, 4), (4, 3), (6, 8), (8, 6), (9, 12), (12, 9))
DISTANCES = (0.5, 1, 1.5, 2)
SPREAD = define(
    "σ_diff",
    sqrt(SD_POS**2 + SD_NEG**2),
    Slip("spreads-added", SD_POS + SD_NEG, "That adds the standard deviations. It is the variances that add."),
    Slip("variance-not-spread", SD_POS**2 + SD_NEG**2, "That is the variance. Take its root."),
)


def _tail(z: float) -> float:
    return metrics.normal_cdf(-z)


@family(level=3, kinds="number")
def binormal_auc(draw: Draw) -> Problem:
    """AUC and an operating point from two bell curves"""
    story = detector(draw)
    sd_neg, sd_pos = draw.pick("spreads", SPREADS)
    above_neg, below_pos = draw.pick("above", DISTANCES[1:]), draw.pick("below", DISTANCES)
    require(above_neg != below_pos, "the two error rates are equal")
    mean_neg = draw.pick("mean", (20, 30, 40))
    cut = mean_neg + above_neg * sd_neg
    given = {MEAN_NEG: mean_neg, MEAN_POS: cut + below_pos * sd_pos, SD_NEG: sd_neg, SD_POS: sd_pos}
    gap = given[MEAN_POS] - mean_neg
    z = round(gap / evaluate(SPREAD, given), 9)
    auc, tpr, fpr = 1 - _tail(z), 1 - _tail(below_pos), _tail(above_neg)
    prevalence = draw.pick("prevalence", (0.005, 0.01, 0.02))
    precision = metrics.precision_from_rates(tpr, fpr, prevalence)
    listed_z = sorted({*DISTANCES, z, *draw.sample("spare", steps(1.1, 2.9, 0.1), 2)})
    grid = steps(4, -4, -0.2)
    curve = [_tail(step) for step in grid], [_tail((step * sd_neg - gap) / sd_pos) for step in grid]
    return Problem(
        given,
        statement=[
            f"{capitalized(story.model)} gives normally distributed scores: {story.positive} {story.items} have mean "
            f"{exact(given[MEAN_POS])} and standard deviation {sd_pos}, and {story.negative} ones have mean "
            f"{mean_neg} and standard deviation {sd_neg}. The table gives the upper tail of the standard normal Z.",
            table(["z", *listed_z], ["P(Z > z)", *(number(_tail(value), 3) for value in listed_z)]),
        ],
        parts=[
            Number(
                "spread",
                "Pick one row from each class, independently. What is the standard deviation of the difference "
                "between their scores?",
                SPREAD,
                hints=["What adds up when you subtract independent variables?"],
            ),
            Number(
                "auc",
                "What is the AUC?",
                define("AUC", auc),
                [Slip("auc-wrong-class", 1 - auc, "That is the chance that the negative scores higher.")],
                tolerance=Tolerance(absolute=0.001),
                hints=[
                    "AUC is the chance that the difference is above 0.",
                    "How many of its standard deviations is its mean above 0?",
                ],
                working=[
                    "AUC is the chance that the difference is positive. Its mean lies this many standard deviations "
                    "above 0:",
                    display(Symbol("z"), Constant(gap) / evaluate(SPREAD, given), z),
                    "So AUC is 1 minus the tail at that z.",
                ],
            ),
            Number(
                "fpr",
                f"The cut is set to catch {percent(tpr)} of the {story.positive} {story.items}, which puts it "
                f"{counted(below_pos, 'standard deviation')} below their mean. What is the FPR?",
                define("FPR", fpr),
                [
                    Slip("fpr-is-miss-rate", 1 - tpr, "That is the miss rate. FPR is measured on the negatives."),
                    Slip("fpr-is-specificity", 1 - fpr, "That is the share of negatives below the cut."),
                ],
                hints=[
                    "Find the cut as a score.",
                    "How many of the negatives' standard deviations is it above their mean?",
                ],
                working=[
                    display(Symbol("cut"), given[MEAN_POS] - Constant(below_pos) * sd_pos, cut),
                    "FPR is the tail of the negatives beyond it, at:",
                    display(Symbol("z"), (Constant(cut) - mean_neg) / sd_neg, above_neg),
                ],
            ),
        ],
        hides=Reveal(
            f"An AUC of {number(auc, 3)} sounds like a solved problem. But catching {percent(tpr)} means flagging "
            f"{percent(fpr)} of the {story.negative} {story.items}, and if {percent(prevalence)} of all {story.items} "
            f"are {story.positive}, only {percent(precision, 2)} of the flags are real.",
            [roc_plot({"ROC curve": curve}, series("the cut", [fpr], [tpr], "points"))],
            {"AUC is high": auc > 0.9, "most flags are false": precision < 0.3},
        ),
        data={"below": below_pos},
    )
