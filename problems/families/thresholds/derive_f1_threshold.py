from dataclasses import replace

from problems.common.detectors import detector
from problems.follow_ups.threshold_needs_calibration import threshold_needs_calibration
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.worlds import World, custom, quantity
from problems.metrics.formulas import F1, FN, FP, PRECISION, TP

Q, D = Symbol("q", domain=UNIT), Symbol("D")
BATCH = 100

_NEW, _OLD = "new|after|next|′", "old|before|current|now"
WORLD = World(
    quantities=[
        quantity(f"{_NEW} f1|f flagging?", 2 * (TP + Q) / (D + 1)),
        quantity(f"{_OLD} f1|f flagging?", 2 * TP / D),
        quantity(f"{_NEW} tp flagging?", TP + Q),
        quantity(f"{_NEW} fp", FP + 1 - Q),
        quantity(f"{_NEW} fn", D - 2 * TP - FP - Q),
        quantity(f"{_NEW} d|denominator|denom flagging?", D + 1),
        quantity(f"{_NEW} numerator", 2 * (TP + Q)),
        quantity("change|delta d", 1),
        custom("denominator|denom", D),
        custom("F", 2 * TP / D),
    ],
    symbols=[FP, define("FN", D - 2 * TP - FP)],
)

ONE_MORE_FLAG = Derivation(
    "derivation",
    "Suppose you flag one more example, which is positive with probability q. Using expected counts, write the "
    "inequality that says F1 increases, then solve it for q.",
    [
        Step(
            2 * (TP + Q) / (D + 1) > 2 * TP / D,
            "In expectation, TP increases by q, FP increases by 1 − q, and FN decreases by q. So D increases by "
            "exactly 1.",
            "setup",
            milestone="setup",
            slips=[
                Slip(
                    "f1-misses-not-reduced",
                    2 * (TP + Q) / (D + 1 + Q) > 2 * TP / D,
                    "You left FN unchanged in F1's denominator. A new true positive also removes a false negative.",
                )
            ],
        ),
        Step(D * (TP + Q) > TP * (D + 1), "Multiply by both denominators, which are positive."),
        Step(
            Q > TP / D,
            "Subtract TP·D from both sides and divide by D. The right side is half of the current F1.",
            milestone="solution",
            form="solved",
        ),
    ],
    [Q, TP, D, define("F1", 2 * TP / D)],
    Q,
    world=WORLD,
    hints=[
        "TP increases by q, FP increases by 1 − q, and FN decreases by q. Find the change in D.",
        "Cross-multiply, then cancel the term that appears on both sides.",
    ],
)
BREAK_EVEN = define(
    "q_min",
    TP / (2 * TP + FP + FN),
    Slip(
        "f1-bar-not-halved",
        F1,
        "You gave F1 itself. Flagging an example can raise F1 even when its probability is below F1.",
    ),
    Slip(
        "f1-bar-is-precision",
        PRECISION,
        "You gave the current precision, which is the probability needed to raise precision. F1 also benefits from the "
        "extra recall.",
    ),
    Slip(
        "threshold-is-half",
        0.5,
        "You used 0.5, which is the probability needed to raise expected accuracy. The probability needed to raise F1 "
        "depends on the counts.",
    ),
)


def _after_batch(counts: Values, rate: float) -> dict[Symbol, float]:
    caught = round(BATCH * rate)
    return {TP: counts[TP] + caught, FP: counts[FP] + BATCH - caught, FN: counts[FN] - caught}


@family(level=3, kinds="derivation number choice explain")
def derive_f1_threshold(draw: Draw) -> Problem:
    """Derive the threshold that maximizes F1"""
    story = detector(draw)
    given = draw({TP: range(200, 650, 50), FP: range(100, 450, 50), FN: range(150, 550, 50)})
    bar, helps = evaluate(BREAK_EVEN, given), draw.steady.flip("helps")
    rate = round(bar + draw.pick("margin", steps(0.04, 0.1, 0.01)) * (1 if helps else -1), 2)
    require(rate < evaluate(PRECISION, given), "the next examples are better than those already flagged")
    above, below = round(bar + 0.1, 2), round(bar - 0.1, 2)
    now, after = evaluate(F1, given), evaluate(F1, _after_batch(given, rate))
    calibrated, inflated = (evaluate(F1, _after_batch(given, share)) for share in (above, below))
    change, side = ("rises", "above") if after > now else ("falls", "below")
    why = f"F1 {change}, because the group's share of positives, {percent(rate)}, is {side} F1/2 = {percent(bar)}."
    if after > now:
        why += " The break-even share is half of F1, not 50%."
    return Problem(
        given,
        statement=[
            f"{story.opening} At the current threshold, TP = {exact(given[TP])}, FP = {exact(given[FP])} and FN = "
            f"{exact(given[FN])}. You are considering a lower threshold. F1 equals 2·TP/D, where D = 2·TP + FP + FN."
        ],
        parts=[
            replace(ONE_MORE_FLAG, given={D: 2 * given[TP] + given[FP] + given[FN]}),
            Number(
                "bar",
                f"At these counts, above what probability q does flagging one more {story.item} raise F1?",
                BREAK_EVEN,
                hints=["Compute D, then substitute it into the result of your derivation."],
                working=["The break-even probability, q_min, is TP/D, which is half of the current F1."],
                given={D: evaluate(2 * TP + FP + FN, given)},
                builds_on=TP / D,
            ),
            Choice(
                "batch",
                f"Of the next {BATCH} {story.items} below the threshold, {percent(rate)} are {story.positive}. What "
                f"happens to F1 if you flag all {BATCH}?",
                [
                    Option("It rises", after > now, why, right_if=[rate > BREAK_EVEN]),
                    Option("It falls", after < now, why, "threshold-is-half", right_if=[rate < BREAK_EVEN]),
                ],
                ordered=True,
                hints=[
                    "The condition for one example also holds for a group, with q as the group's share of positives."
                ],
                working=[f"F1 goes from {number(now)} to {number(after)}."],
            ),
            Explain(
                "explain",
                "A colleague wants to use this result to compute any model's best threshold from its F1. What must be "
                "true for that to work?",
                "Flagging an example helps as long as q is above F1/2, so the best threshold is half of the best "
                "achievable F1, not half of the F1 at the current threshold. The result is about true probabilities, "
                "so the scores must be calibrated. It also uses expected counts, so it needs a large sample.",
                [
                    "The threshold is half of the best achievable F1, not of the current F1",
                    "The scores must be calibrated",
                    "The argument uses expected counts, so it needs a large sample",
                ],
                follow_ups(draw.for_wording, {threshold_needs_calibration: 1}),
            ),
        ],
        hides=Reveal(
            f"Using F1/2 as a threshold needs calibrated scores, because the break-even value of {number(bar, 3)} "
            f"refers to the true probability. Flagging {BATCH} more {story.items} that score {exact(above)} should "
            f"raise F1 if the model is calibrated. If only {percent(below)} of them are actually {story.positive}, "
            "flagging them lowers F1. Calibrate the model first, or sweep the threshold on validation data.",
            [
                table(
                    ["", "F1"],
                    ["Current threshold", now],
                    [f"Flag {BATCH} more, {percent(above)} positive", calibrated],
                    [f"Flag {BATCH} more, {percent(below)} positive", inflated],
                )
            ],
            {"calibrated rows help": calibrated > now, "inflated rows hurt": inflated < now},
        ),
        data={"batch": BATCH, "rate": rate},
    )
