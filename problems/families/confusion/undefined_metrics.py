import math

from problems.common.detectors import detector
from problems.families.confusion._counts import CELLS, cases_table, cells
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import F1, MCC, PRECISION, RECALL

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday")


def _on_an_odd_day(metric: Symbol, day: str, counts: Values) -> Number:
    """The key is either undefined or a true 0, and the slip is the other."""
    if math.isnan(evaluate(metric, counts)):
        slips = [
            Slip("undefined-as-zero", 0, "Libraries often print that, but it is a stand-in. Look at the denominator."),
            Slip("undefined-as-one", 1, "Having no chance to err is not a perfect score. Look at the denominator."),
        ]
    else:
        slips = [Slip("zero-as-undefined", math.nan, "The denominator is not zero here, so the ratio has a value.")]
    return Number(
        "one-day",
        f"What is {day}'s {metric.name}? Answer “undefined” if it is 0/0."
        + (" Use the form in counts, not in rates." if metric == F1 else ""),
        metric,
        slips,
        given=counts,
        without=[slip.key for slip in metric.slips] + ["mcc-sign"],
        hints=["Work out the denominator first. 0 over something is 0, but 0/0 has no value."],
    )


@family(level=2, kinds="number explain")
def undefined_metrics(draw: Draw) -> Problem:
    """When a metric is 0/0"""
    story = detector(draw)
    caught, errors = draw.picks("caught", range(6, 19, 3), 2), draw.picks("errors", range(1, 7), 6)
    ordinary = [
        cells(tp=tp, fp=fp, fn=fn, tn=200 - tp - fp - fn)
        for tp, fp, fn in zip(caught, errors[:2], errors[2:4], strict=True)
    ]
    silent = cells(tp=0, fp=0, fn=errors[4], tn=200 - errors[4])
    clean = cells(tp=0, fp=errors[5], fn=0, tn=200 - errors[5])
    days = dict(zip(DAYS, draw.shuffled("days", [*ordinary, silent, clean]), strict=True))
    odd = draw.steady.pick("odd day", (silent, clean))
    odd_day = next(day for day, counts in days.items() if counts is odd)
    asked = draw.steady.pick("asked", (PRECISION, RECALL, F1, MCC))

    rate = draw.steady.pick("rate", (PRECISION, RECALL))
    daily = [evaluate(rate, counts) for counts in days.values()]
    defined = [value for value in daily if not math.isnan(value)]
    pooled = {cell: sum(counts[cell] for counts in days.values()) for cell in CELLS}
    as_zero, skipped, as_one = sum(defined) / 4, sum(defined) / 3, (sum(defined) + 1) / 4
    by_day = table(["", *DAYS], [rate.name, *daily])
    return Problem(
        {},
        statement=[f"{story.opening} Each day, a sample of 200 is checked by hand.", cases_table(days)],
        parts=[
            _on_an_odd_day(asked, odd_day, odd),
            Number(
                "dashboard",
                f"A dashboard shows the plain mean of the four daily values of {rate.name}, and writes 0 for any 0/0. "
                "What does it show?",
                define("mean", as_zero),
                [
                    Slip(
                        "undefined-skipped", skipped, "That leaves out the undefined day. The dashboard counts it as 0."
                    )
                ],
                hints=["Work out each day's value, and divide their sum by four."],
                working=[by_day, f"The defined values add up to {number(sum(defined))}, which is divided by 4."],
            ),
            Number(
                "pooled",
                f"What is {rate.name} over the four days taken as one set?",
                rate,
                [
                    Slip(
                        "mean-of-rates", skipped, "That averages the days that have a value. Add up the counts instead."
                    )
                ],
                given=pooled,
                hints=["Add up each column first, and divide once."],
                working=[cases_table({"All four days": pooled})],
            ),
            Explain(
                "explain",
                "How should the dashboard treat a 0/0, and why?",
                "It should show the day as undefined, with its counts. A 0/0 means that there was nothing to measure, "
                "which is neither failure nor success, so writing 0 drags the mean down and writing 1 lifts it. For a "
                "summary, add up the counts and divide once. A day with no flags still deserves an alert of its own.",
                [
                    "0/0 means that there was nothing to measure",
                    "Any stand-in, 0 or 1, shifts the mean",
                    "Pool the counts, and show them beside the rate",
                ],
            ),
        ],
        hides=Reveal(
            f"One 0/0 lets the mean daily {rate.name} be anything from {number(as_zero, 3)} to {number(as_one, 3)}, by "
            "a choice that nobody sees. By default scikit-learn writes 0, with a warning that is easily lost. Pooled "
            "counts need no such choice here.",
            [
                table(
                    ["Treatment of 0/0", rate.name],
                    ["Written as 0", as_zero],
                    ["Left out", skipped],
                    ["Written as 1", as_one],
                    ["Counts pooled", evaluate(rate, pooled)],
                )
            ],
            {"exactly one day is undefined": len(defined) == 3},
        ),
        data={
            "days": {day: list(counts.values()) for day, counts in days.items()},
            "day": odd_day,
            "asked": asked.name,
            "rate": rate.name,
        },
    )
