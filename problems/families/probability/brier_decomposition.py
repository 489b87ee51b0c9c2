from collections.abc import Callable, Mapping, Sequence

from problems import metrics
from problems.families.probability._forecasts import Groups, forecaster, mean_of
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import UNIT, Constant, Expr, Operand, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Formula, Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

F, RATE_SEEN = Symbol("f", domain=UNIT), Symbol("r", domain=UNIT)
RELIABILITY, RESOLUTION = "Reliability term (a penalty)", "Resolution term"

CHANGES: Mapping[str, tuple[Callable[[Groups], Groups], str]] = {
    "Each group's prediction is replaced by its observed rate": (
        Groups.recalibrated,
        "Every prediction now equals its group's observed rate, so the reliability term falls to 0. The groups and "
        "their rates do not change.",
    ),
    "Every prediction is replaced by the overall positive rate": (
        Groups.flattened,
        "Only one group remains. Its prediction, its observed rate and the overall positive rate are equal, so the "
        "reliability and resolution terms are both 0.",
    ),
    "Every prediction f is replaced by 1 − f": (
        lambda groups: groups.saying([1 - forecast for forecast in groups.forecasts]),
        "The groups and their observed rates do not change, so resolution does not change, even though the ranking "
        "is reversed. Of the three terms, only reliability changes.",
    ),
    "Every prediction is raised by 0.1": (
        lambda groups: groups.saying([forecast + 0.1 for forecast in groups.forecasts]),
        "The groups and their observed rates do not change. Only the gaps between the predictions and those rates "
        "change, so of the three terms, only reliability changes.",
    ),
}


def _terms(groups: Groups) -> dict[str, float]:
    terms = groups.score(metrics.brier_decomposition)
    values = (terms.reliability, terms.resolution, terms.uncertainty, groups.score(metrics.brier))
    names = (RELIABILITY, RESOLUTION, "Uncertainty term", "Brier score")
    return {name: round(value, 12) for name, value in zip(names, values, strict=True)}


def _term(name: str, groups: Groups, centers: Sequence[float], center_name: str) -> Number:
    """The weighted mean of the squared distance from each group's rate to its center."""
    squares = [(Constant(rate) - center) ** 2 for rate, center in zip(groups.rates, centers, strict=True)]
    unweighted = Slip(
        "groups-unweighted",
        mean_of(squares),
        f"You gave every group the same weight in the {name} term. Weight each group by its size.",
    )
    return Number(
        name,
        f"What is the {name} term?",
        define(name, mean_of(squares, groups.sizes)),
        [unweighted],
        hints=[
            f"Compare each group's observed rate with {center_name}.",
            "Square each difference, then average with the group sizes as weights.",
        ],
        working=[
            f"The {name} term is the mean squared difference between each group's observed rate and {center_name}, "
            "weighted by group size."
        ],
    )


def _moves_from(
    reliability: Expr, resolution: Expr, before: Mapping[str, float], after: Mapping[str, float]
) -> dict[str, tuple[Operand, Operand]]:
    """The changes that are judged against the two terms worked out earlier."""
    new_resolution = resolution if after[RESOLUTION] == before[RESOLUTION] else after[RESOLUTION]
    uncertainty = before["Uncertainty term"]
    return {
        RELIABILITY: (reliability, after[RELIABILITY]),
        "Brier score": (reliability - resolution + uncertainty, after[RELIABILITY] - new_resolution + uncertainty),
    }


@family(level=3, kinds="formula number order")
def brier_decomposition(draw: Draw) -> Problem:
    """Brier score: reliability, resolution and uncertainty"""
    story, change = forecaster(draw), draw.steady.pick("change", list(CHANGES))
    forecasts = [draw.pick("low", (0.1, 0.2, 0.3)), draw.pick("middle", (0.4, 0.5)), draw.pick("high", (0.7, 0.8))]
    gaps = draw.picks("gaps", (-0.2, -0.1, 0, 0.1, 0.2), 3)
    rates = [round(forecast + gap, 1) for forecast, gap in zip(forecasts, gaps, strict=True)]
    require(0 < rates[0] < rates[1] < rates[2] < 1 and gaps.count(0) < 2, "the rates are implausible")
    groups = Groups.at_rates(forecasts, draw.shuffled("sizes", (20, 30, 50)), rates)
    apply, why = CHANGES[change]
    terms, after, repaired = _terms(groups), _terms(apply(groups)), _terms(groups.recalibrated())
    constant = _terms(groups.flattened())
    reliability = _term("reliability", groups, forecasts, "its prediction")
    resolution = _term("resolution", groups, [groups.base_rate] * 3, "the overall positive rate")
    return Problem(
        {},
        statement=[
            f"{story.opening} It outputs only three values. The Brier score is the mean of (prediction − label)². "
            f"When the {story.items} are grouped by prediction, the Brier score splits into three terms: reliability "
            "− resolution + uncertainty. The reliability term is a penalty, so lower is better.",
            groups.table(story),
        ],
        parts=[
            Formula(
                "one-group",
                "What is the Brier score of one group, if its prediction is f and a share r of its examples are "
                "positive?",
                (F - RATE_SEEN) ** 2 + RATE_SEEN * (1 - RATE_SEEN),
                [F, RATE_SEEN],
                [
                    Slip(
                        "brier-is-gap",
                        (F - RATE_SEEN) ** 2,
                        "You compared the prediction with the group's rate. The Brier score compares it with each "
                        "example's label, 0 or 1.",
                    )
                ],
                hints=[
                    "Write the squared error for a positive and for a negative. Weight each by its share of the group."
                ],
                working=[
                    "The mean squared error is r·(1 − f)² + (1 − r)·f². Completing the square splits it into a "
                    "squared calibration error and the variance of the labels. The group's Brier score is:"
                ],
            ),
            reliability,
            resolution,
            Moves(
                "moves",
                f"{change}. Does each of these values go up, go down or stay the same?",
                {name: (terms[name], after[name]) for name in terms},
                builds_on=_moves_from(reliability.expression, resolution.expression, terms, after),
                hints=[
                    "Check what each term depends on: the predicted values, the observed rates of the groups, or "
                    "only the overall positive rate."
                ],
                working=[
                    why,
                    "The uncertainty term is b·(1 − b), where b is the overall positive rate, so it stays the same.",
                ],
            ),
        ],
        hides=Reveal(
            "The Brier score is not mainly a measure of calibration here. Perfect recalibration lowers the original "
            f"model's score only from {number(terms['Brier score'], 3)} to {number(repaired['Brier score'], 3)}. What "
            "remains is uncertainty minus resolution. Uncertainty depends only on the overall positive rate (the "
            "base rate), so only a model that separates the classes better can lower the score further.",
            [
                table(
                    ["", "Original", "Recalibrated", "Base rate"],
                    *([name, terms[name], repaired[name], constant[name]] for name in terms),
                )
            ],
            {
                "repair removes reliability alone": repaired[RELIABILITY] == 0
                and repaired[RESOLUTION] == terms[RESOLUTION],
                "most of the score remains": repaired["Brier score"] > 0.7 * terms["Brier score"],
            },
        ),
        data={"groups": groups.facts, "change": change},
    )
