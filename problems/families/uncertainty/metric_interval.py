from problems import metrics
from problems.common.detectors import confusion_table, detector
from problems.families._verdicts import verdicts
from problems.families.uncertainty._sampling import Z_95
from problems.kit.blocks import display, table
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip, define, sqrt
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, exact, number
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import FN, FP, RATE, ROWS, STANDARD_ERROR, TN, TP, WILSON_CENTRE, WILSON_MARGIN, Z

VERDICTS = ("It is above the target", "This test set cannot say", "It is below the target")
LOWER = define("lower end", WILSON_CENTRE - WILSON_MARGIN)


@family(level=1, kinds="number choice")
def metric_interval(draw: Draw) -> Problem:
    """How sure is that recall or precision?"""
    story, verdict = detector(draw), draw.steady.pick("verdict", VERDICTS)
    metric, error, other = draw.steady.pick("metric", (("recall", FN, FP), ("precision", FP, FN)))
    size, rate = draw.pick("size", (20, 30, 40, 50)), draw.pick("rate", (0.6, 0.7, 0.8, 0.9))
    hits = round(size * rate)
    counts = {TP: hits, error: size - hits, other: draw.pick("other errors", range(7, 40, 2))}
    counts[TN] = draw.pick("rows", (1000, 2000, 5000)) - sum(counts.values())
    rows, (low, high) = sum(counts.values()), metrics.wilson_interval(hits, size)

    targets = steps(0.3, 0.95, 0.05)
    fitting = {
        VERDICTS[0]: [target for target in targets if low - 0.15 < target < low - 0.03],
        VERDICTS[1]: [target for target in targets if low + 0.03 < target < high - 0.03 and target != rate],
        VERDICTS[2]: [target for target in targets if high + 0.04 < target],
    }[verdict]
    require(fitting, "no target gives this verdict")
    target = draw.pick("target", fitting)
    why = f"The interval runs from {number(low, 3)} to {number(high, 3)}, and the target is {exact(target)}."
    accuracy = metrics.wilson_interval(counts[TP] + counts[TN], rows)
    return Problem(
        {RATE: rate, ROWS: size, Z: Z_95},
        statement=[
            f"{story.opening} It is tested on a random sample of {counted(rows, story.item)}.",
            confusion_table(draw, story, counts),
        ],
        parts=[
            Number(
                "trials",
                f"{capitalized(metric)} is a share p of some number n of rows. What is n?",
                ROWS,
                [Slip("n-is-all-rows", rows, f"That is the whole test set, but most of it never enters {metric}.")],
                tolerance=EXACT,
                hints=[f"It is the denominator of {metric}."],
                working=[f"The denominator of {metric} is {TP + error}, which is {hits} + {size - hits}."],
            ),
            Number(
                "standard-error",
                f"What is the standard error of {metric}, as a binomial share?",
                STANDARD_ERROR,
                [Slip("n-is-all-rows", sqrt(RATE * (1 - RATE) / rows), "That takes n to be the whole test set.")],
                hints=["The variance of a share of n independent rows is p·(1 − p)/n."],
            ),
            Number(
                "wilson",
                f"Wilson's 95% interval is centre ± margin, with z = {Z_95}. What is its lower end?",
                LOWER,
                [
                    Slip(
                        "wald-interval",
                        RATE - Z * STANDARD_ERROR,
                        "That is p − z·SE, the Wald interval.",
                        convention=True,
                    )
                ],
                context=[display(term, term.definition or term) for term in (WILSON_CENTRE, WILSON_MARGIN)],
                hints=["Work out z²/n once, and use it three times."],
            ),
            Choice(
                "target",
                f"The target for {metric} is {exact(target)}. By that interval, where does the true {metric} stand?",
                verdicts(VERDICTS, verdict, why, "See where the target lies against both ends of the interval."),
                ordered=True,
                hints=["You need both ends of the interval."],
            ),
        ],
        hides=Reveal(
            f"A large test set can be a small one. Accuracy rests on all {exact(rows)} rows and is pinned down "
            f"tightly, but {metric} rests on {size}, and more true negatives would not narrow its interval at all.",
            [
                table(
                    ["95% Wilson interval", "Rows", "From", "To"],
                    ["Accuracy", rows, *(number(end, 3) for end in accuracy)],
                    [capitalized(metric), size, number(low, 3), number(high, 3)],
                )
            ],
            {"accuracy has the far narrower interval": 5 * (accuracy.high - accuracy.low) < high - low},
        ),
        data={"counts": {cell.name: count for cell, count in counts.items()}, "metric": metric, "target": target},
    )
