from problems.common.detectors import detector
from problems.kit.blocks import table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import F1, FN, FP, PRECISION, TP

Q, D = Symbol("q", domain=UNIT), Symbol("D")
BATCH = 100

ONE_MORE_ROW = Derivation(
    "derivation",
    "Flag one more row, which is positive with probability q. Using expected counts, write the inequality that says "
    "that F1 rises, then solve it for q.",
    [
        Step(
            2 * (TP + Q) / (D + 1) > 2 * TP / D,
            "TP gains q. The flags gain 1 and the positives do not change, so D gains exactly 1.",
            "setup",
            milestone="set-up",
            slips=[
                Slip(
                    "f1-misses-not-reduced",
                    2 * (TP + Q) / (D + 1 + Q) > 2 * TP / D,
                    "That forgets that a new catch is also one miss fewer.",
                )
            ],
        ),
        Step(D * (TP + Q) > TP * (D + 1), "Multiply by both denominators, which are positive."),
        Step(Q > TP / D, "Cancel TP·D. The right side is half of the present F1.", milestone="solution", form="solved"),
    ],
    [Q, TP, D, define("F1", 2 * TP / D)],
    Q,
    hints=["TP gains q, FP gains 1 − q and FN loses q. What does D gain?", "Cross-multiply, and cancel."],
)
BAR = define(
    "bar",
    TP / (2 * TP + FP + FN),
    Slip("f1-bar-not-halved", F1, "That is F1 itself. A row can help with a lower chance than that."),
    Slip("f1-bar-is-precision", PRECISION, "That is the bar for raising precision, not F1."),
    Slip("threshold-is-half", 0.5, "That is the bar for raising accuracy, not F1."),
)


def _after_batch(counts: Values, rate: float) -> dict[Symbol, float]:
    caught = round(BATCH * rate)
    return {TP: counts[TP] + caught, FP: counts[FP] + BATCH - caught, FN: counts[FN] - caught}


@family(level=3, kinds="derivation number choice explain")
def derive_f1_threshold(draw: Draw) -> Problem:
    """When one more flag raises F1"""
    story = detector(draw)
    given = draw({TP: range(200, 650, 50), FP: range(100, 450, 50), FN: range(150, 550, 50)})
    bar, helps = evaluate(BAR, given), draw.steady.flip("helps")
    rate = round(bar + draw.pick("margin", steps(0.04, 0.1, 0.01)) * (1 if helps else -1), 2)
    require(rate < evaluate(PRECISION, given), "the next rows are better than those already flagged")
    above, below = round(bar + 0.1, 2), round(bar - 0.1, 2)
    now, after = evaluate(F1, given), evaluate(F1, _after_batch(given, rate))
    honest, inflated = (evaluate(F1, _after_batch(given, share)) for share in (above, below))
    return Problem(
        given,
        statement=[
            f"{story.opening} At its present cut TP = {exact(given[TP])}, FP = {exact(given[FP])} and FN = "
            f"{exact(given[FN])}. Write F1 as 2·TP/D, where D = 2·TP + FP + FN. You are thinking of lowering the cut."
        ],
        parts=[
            ONE_MORE_ROW,
            Number(
                "bar",
                "At these counts, above what q does one more flag raise F1?",
                BAR,
                hints=["Work out D, and use your result."],
            ),
            Choice(
                "batch",
                f"The next {BATCH} {story.items} below the cut are {story.positive} at a rate of {percent(rate)}. "
                "What does flagging them do to F1?",
                [
                    Option("It rises", after > now, "That happens when their rate is above half of the present F1."),
                    Option(
                        "It falls",
                        after < now,
                        "That happens when their rate is below half of the present F1.",
                        "threshold-is-half",
                    ),
                ],
                ordered=True,
                hints=["The bar for one row holds for a batch too."],
                working=[f"F1 goes from {number(now)} to {number(after)}."],
            ),
            Explain(
                "explain",
                "A colleague wants to turn this into a recipe that gives any model's best threshold from its F1. "
                "What must be true for that to work?",
                "Rows help while q is above F1/2, so the best cut is half of the best attainable F1, not of the F1 at "
                "whichever cut you start from. The cut is on true probabilities, so the scores must be calibrated. And "
                "the argument uses expected counts, so it needs many rows.",
                [
                    "The F1 to halve is the best attainable one",
                    "The scores must be calibrated",
                    "Expected counts need a large population",
                ],
            ),
        ],
        hides=Reveal(
            f"The bar of {number(bar, 3)} applies to a true probability, not to a score. {BATCH} {story.items} that "
            f"score {exact(above)} raise F1 if the model is calibrated. If only {percent(below)} of them are "
            f"{story.positive}, the same scores clear the same bar and F1 falls.",
            [
                table(
                    ["", "F1"],
                    ["Now", now],
                    [f"Flag them, {percent(above)} real", honest],
                    [f"Flag them, {percent(below)} real", inflated],
                )
            ],
            {"calibrated rows help": honest > now, "inflated rows hurt": inflated < now},
        ),
        data={"batch": BATCH, "rate": rate},
    )
