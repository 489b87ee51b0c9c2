from dataclasses import dataclass

from problems.common.stakes import CATCH, DELAY, FEE, LOSS, P, fee_on_alarms_only, queue
from problems.kit.blocks import Plot, series
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Expr, Relation, Symbol, define
from problems.kit.family import family
from problems.kit.figures import exact, money, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.worlds import decision


@dataclass(frozen=True)
class Review:
    """`paid` puts `cost` into words. `memorized` is C_fp/(C_fp + C_fn) with the costs in `error_costs`."""

    name: str
    paid: str
    cost: Expr
    break_even: Expr
    memorized: Expr
    error_costs: str
    symbols: tuple[Symbol, ...] = ()


REVIEWS = (
    Review("sure", "and there is no other cost", FEE, FEE / LOSS, FEE / (FEE + LOSS), "C_fp = R and C_fn = L"),
    Review(
        "fallible",
        "and L is still lost with probability p·(1 − k)",
        FEE + P * (1 - CATCH) * LOSS,
        FEE / (CATCH * LOSS),
        FEE / (FEE + CATCH * LOSS),
        "C_fp = R and C_fn = k·L (the preventable loss)",
        (CATCH,),
    ),
    Review(
        "slow",
        "plus D with probability 1 − p",
        FEE + (1 - P) * DELAY,
        (FEE + DELAY) / (LOSS + DELAY),
        (FEE + DELAY) / (FEE + DELAY + LOSS),
        "C_fp = R + D and C_fn = L",
        (DELAY,),
    ),
)


def _derivation(review: Review) -> Derivation:
    return Derivation(
        "derivation",
        "Derive when a review is worthwhile: write an inequality between the expected costs with and without a review, "
        "then solve it for p.",
        [
            Step(
                review.cost < P * LOSS,
                f"With a review, you always pay R, {review.paid}. Without a review, you lose L with probability p.",
                "setup",
                milestone="setup",
                slips=[fee_on_alarms_only(review.cost - P * FEE < P * LOSS)],
            ),
            Step(
                Relation(P, ">", review.break_even),
                "Collect the terms in p, then divide by their coefficient." if review.symbols else "Divide by L.",
                milestone="solution",
                form="solved",
            ),
        ],
        [P, FEE, LOSS, *review.symbols],
        P,
        world=decision("review", review.cost, "skip", P * LOSS),
        hints=[
            "List the cost in each of the four cases: reviewed or not, and positive or negative.",
            "Every review costs R, so R is not multiplied by a probability.",
        ],
    )


@family(level=2, kinds="derivation number choice")
def threshold_review_fee(draw: Draw) -> Problem:
    """Derive the threshold when every review has a cost"""
    story, review = queue(draw), draw.steady.pick("review", REVIEWS)
    extras = draw({CATCH: (0.5, 0.6, 0.75, 0.8), DELAY: story.fees[:3]})
    given = draw({FEE: story.fees, LOSS: story.losses}) | {symbol: extras[symbol] for symbol in review.symbols}
    threshold, memorized = evaluate(review.break_even, given), evaluate(review.memorized, given)
    require(threshold < 0.6, "hardly anything is worth a review")
    pays = draw.steady.flip("pays")
    low, high = (threshold, threshold + 0.08) if pays else (memorized, threshold)
    near = [p for p in steps(0.01, 0.7, 0.01) if low + 0.002 < p < high - 0.002]
    require(near, "no tidy score lies there")
    given[P] = draw.pick("score", near)
    with_review, without = evaluate(review.cost, given), evaluate(P * LOSS, given)
    gain, span = P * LOSS - review.cost, [0, min(1, 2 * threshold)]
    waste = -evaluate(gain, {**given, P: memorized})
    outcome = {
        "sure": "A review always prevents that loss.",
        "fallible": f"A review prevents that loss with probability k = {exact(extras[CATCH])}.",
        "slow": (
            f"A review always prevents that loss, but if the {story.item} is not {story.positive}, the review causes a "
            f"needless delay that costs an extra D = {money(extras[DELAY])}."
        ),
    }
    break_even = define("t", review.break_even, fee_on_alarms_only(review.memorized))
    why = (
        f"The review is {'worthwhile' if pays else 'not worthwhile'}. The expected cost is {money(with_review)} with a "
        f"review and {money(without)} without one."
    )
    if not pays:
        why += f" The fee is paid for every review, even when the {story.item} turns out to be {story.positive}."
    return Problem(
        given,
        statement=[
            f"{story.opening} Each flagged {story.item} is reviewed by {story.reviewer}, for a fee of R = "
            f"{money(given[FEE])}. A {story.positive} {story.item} that is not caught causes a loss of L = "
            f"{money(given[LOSS])}. {outcome[review.name]}"
        ],
        parts=[
            _derivation(review),
            Number(
                "threshold",
                "Above what probability p is a review worth its cost?",
                break_even,
                hints=["Substitute the numbers into the result of your derivation."],
                working=["The threshold t is the probability at which the two expected costs are equal."],
            ),
            Choice(
                "decision",
                f"One {story.item} has p = {exact(given[P])}. What should you do?",
                [
                    Option("Review it", with_review < without, why, "fee-on-alarms-only", right_if=[break_even < P]),
                    Option("Don't review it", with_review > without, why, right_if=[break_even > P]),
                ],
                ordered=True,
                hints=["Compute the expected cost with and without a review at this p."],
            ),
        ],
        hides=Reveal(
            "The usual formula, C_fp/(C_fp + C_fn), uses only the costs of a false positive and a false negative. But "
            "here true positives also cost the review fee. "
            f"With {review.error_costs}, that formula gives a threshold of {number(memorized, 3)} instead of "
            f"{number(threshold, 3)}. For p between these two values, a review costs up to {money(waste)} more than it "
            "saves on average. List the costs of all four outcomes before you use a formula.",
            [
                Plot(
                    "p",
                    "expected net gain from a review ($)",
                    [
                        series("net gain", span, evaluate_each(gain, {**given, P: span})),
                        series("break-even", span, [0, 0], "guide"),
                        series("usual formula", [memorized], [-waste], "points"),
                    ],
                    marks_answer="threshold",
                )
            ],
            {"the memorized cut is too low": memorized < threshold, "reviews there lose money": waste > 0.01},
        ),
    )
