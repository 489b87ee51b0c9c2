import math

from problems.common.detectors import detector
from problems.families.confusion._counts import CELLS, cases_table
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, Symbol, Values, define, total
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Choice, Moves, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import ACCURACY, FN, FP, PRECISION, RECALL, TN, TP

REGIONS = ("North", "South", "West")
# The weights that turn each regional rate back into the pooled one.
WEIGHTS = {PRECISION: ("flags", TP + FP), RECALL: ("actual positives", TP + FN), ACCURACY: ("rows", TP + FP + FN + TN)}


def _region(draw: Draw, name: str, scale: int) -> Values:
    caught = draw.pick(f"{name} caught", (6, 12))
    alarms, misses = (caught * ratio // 6 for ratio in draw.sample(f"{name} errors", (2, 4, 6, 9, 18), 2))
    counts = (caught, alarms, misses, 100 - caught - alarms - misses)
    return {cell: scale * count for cell, count in zip(CELLS, counts, strict=True)}


def _pooled(regions: dict[str, Values]) -> Values:
    return {cell: sum(counts[cell] for counts in regions.values()) for cell in CELLS}


def _change(regions: dict[str, Values], chosen: str, *, others_merge: bool) -> tuple[str, str, dict[str, Values]]:
    """A change in words, a hint, and the regions afterwards."""
    others = {name: counts for name, counts in regions.items() if name != chosen}
    if others_merge:
        return (
            f"The {' and the '.join(others)} merge into one region, so head office averages two rates.",
            "Do the totals change? What is the merged region's rate?",
            {chosen: regions[chosen], "Merged": _pooled(others)},
        )
    return (
        f"Every count in the {chosen} triples.",
        f"Does the {chosen}'s own rate change? Is it above the pooled value, or below?",
        {**others, chosen: {cell: 3 * count for cell, count in regions[chosen].items()}},
    )


def _mean(rate: Symbol, regions: dict[str, Values]) -> float:
    return sum(evaluate(rate, counts) for counts in regions.values()) / len(regions)


def _weighted(rate: Symbol, weight: Expr, regions: dict[str, Values]) -> float:
    weighted_sum = sum(evaluate(weight * rate, counts) for counts in regions.values())
    return weighted_sum / evaluate(weight, _pooled(regions))


def _weights_part(rate: Symbol, regions: dict[str, Values]) -> Choice:
    pooled, options = evaluate(rate, _pooled(regions)), []
    for metric, (name, weight) in WEIGHTS.items():
        value = _weighted(rate, weight, regions)
        require(metric == rate or abs(value - pooled) > 0.001, "wrong weights happen to work")
        why = f"That gives {number(value)}, and the pooled value is {number(pooled)}."
        options.append(Option(f"Its number of {name}", metric == rate, why, "weights-not-the-denominator"))
    return Choice(
        "weights",
        f"To get pooled {rate.name} as a weighted mean of the regions' {rate.name}, what should each region's "
        "weight be?",
        options,
        hints=["The right weight turns a region's rate back into a count."],
    )


@family(level=2, kinds="number order choice")
def average_of_averages(draw: Draw) -> Problem:
    """A mean of rates against pooled counts"""
    story = detector(draw)
    scales = draw.shuffled("scales", (1, 2, 10))
    regions = {name: _region(draw, name, scale) for name, scale in zip(REGIONS, scales, strict=True)}
    rate, rebuilt = draw.steady.pick("rate", (PRECISION, RECALL)), draw.steady.pick("rebuilt", list(WEIGHTS))
    rates = {name: evaluate(rate, counts) for name, counts in regions.items()}
    mean, pooled = _mean(rate, regions), evaluate(rate, _pooled(regions))
    require(len(set(rates.values())) == 3, "two regions have the same rate")

    chosen, others_merge = draw.pick("chosen", REGIONS), draw.steady.flip("others merge")
    change, hint, later = _change(regions, chosen, others_merge=others_merge)

    unit, size = WEIGHTS[rate]
    shares = {name: evaluate(size, counts) / evaluate(size, _pooled(regions)) for name, counts in regions.items()}
    smallest = min(shares, key=shares.__getitem__)
    return Problem(
        {},
        statement=[
            f"{story.opening} Three regions audit it.",
            cases_table(regions),
        ],
        parts=[
            Number(
                "mean",
                f"Head office reports the plain mean of the three regions' {rate.name}. What does it report?",
                total(*(define(name, value) for name, value in rates.items())) / 3,
                [Slip("micro-for-macro", pooled, "That pools the counts. Head office averages the three rates.")],
                hints=[f"Work out {rate.name} for each region first."],
                working=[f"In each region, {rate.name} is {rate.definition}."],
            ),
            Number(
                "pooled",
                f"What is {rate.name} over all the {story.items} together?",
                rate,
                [
                    Slip("macro-for-micro", mean, "That averages the three rates. Add up the counts instead."),
                    Slip(
                        "weights-not-the-denominator",
                        _weighted(rate, WEIGHTS[ACCURACY][1], regions),
                        "That weights the three rates by the regions' sizes. Add up the counts instead.",
                    ),
                ],
                given=_pooled(regions),
                hints=["Add up each column, and divide once."],
            ),
            Moves(
                "growth",
                f"{change} Which way does each figure move?",
                {
                    "Head office's mean": (mean, _mean(rate, later)),
                    "The pooled value": (pooled, evaluate(rate, _pooled(later))),
                },
                hints=[hint],
            ),
            _weights_part(rebuilt, regions),
        ],
        hides=Reveal(
            f"The {smallest} has {number(100 * shares[smallest], 2)}% of the {unit} and a third of the vote, so the "
            f"mean is {number(mean, 3)} where the pooled {rate.name} is {number(pooled, 3)}. This is macro against "
            "micro again, with regions for classes. To pool a rate, weight it by its own denominator.",
            [table(["", rate.name, f"Share of {unit}"], *([name, rates[name], shares[name]] for name in REGIONS))],
            {"weighting by the denominator pools it": math.isclose(_weighted(rate, size, regions), pooled)},
        ),
        data={
            "regions": {name: list(counts.values()) for name, counts in regions.items()},
            "rate": rate.name,
            "rebuilt": rebuilt.name,
            "chosen": chosen,
            "others_merge": others_merge,
        },
    )
