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


@dataclass(frozen=True)
class Review:
    """`paid` puts `cost` into words. `memorised` is where C_fp/(C_fp + C_fn) lands, with the fee as part of C_fp."""

    name: str
    paid: str
    cost: Expr
    break_even: Expr
    memorised: Expr
    symbols: tuple[Symbol, ...] = ()


REVIEWS = (
    Review("sure", "and nothing else", FEE, FEE / LOSS, FEE / (FEE + LOSS)),
    Review(
        "fallible",
        "and L is still lost with chance p·(1 − k)",
        FEE + P * (1 - CATCH) * LOSS,
        FEE / (CATCH * LOSS),
        FEE / (FEE + CATCH * LOSS),
        (CATCH,),
    ),
    Review(
        "slow",
        "and D with chance 1 − p",
        FEE + (1 - P) * DELAY,
        (FEE + DELAY) / (LOSS + DELAY),
        (FEE + DELAY) / (FEE + DELAY + LOSS),
        (DELAY,),
    ),
)


def _derivation(review: Review) -> Derivation:
    return Derivation(
        "derivation",
        "Derive when a review is worth it: compare the expected cost with and without one, then solve for p.",
        [
            Step(
                review.cost < P * LOSS,
                f"A review costs the fee whatever it finds, {review.paid}. Without one, L is lost with chance p.",
                "setup",
                milestone="set-up",
                slips=[fee_on_alarms_only(review.cost - P * FEE < P * LOSS)],
            ),
            Step(
                Relation(P, ">", review.break_even),
                "Collect the terms in p, and divide.",
                milestone="solution",
                form="solved",
            ),
        ],
        [P, FEE, LOSS, *review.symbols],
        P,
        hints=[
            "List what is paid in each of the four cases: reviewed or not, and rightly or not.",
            "The fee is certain, so no probability multiplies it.",
        ],
    )


@family(level=2, kinds="derivation number choice")
def threshold_review_fee(draw: Draw) -> Problem:
    """A threshold when every flag pays a fee"""
    story, review = queue(draw), draw.steady.pick("review", REVIEWS)
    extras = draw({CATCH: (0.5, 0.6, 0.75, 0.8), DELAY: story.fees[:3]})
    given = draw({FEE: story.fees, LOSS: story.losses}) | {symbol: extras[symbol] for symbol in review.symbols}
    threshold, memorised = evaluate(review.break_even, given), evaluate(review.memorised, given)
    require(threshold < 0.6, "hardly anything is worth a review")
    pays = draw.steady.flip("pays")
    low, high = (threshold, threshold + 0.08) if pays else (memorised, threshold)
    near = [p for p in steps(0.01, 0.7, 0.01) if low + 0.002 < p < high - 0.002]
    require(near, "no tidy score lies there")
    given[P] = draw.pick("score", near)
    with_review, without = evaluate(review.cost, given), evaluate(P * LOSS, given)
    gain, span = P * LOSS - review.cost, [0, min(1, 2 * threshold)]
    waste = -evaluate(gain, {**given, P: memorised})
    outcome = {
        "sure": "A review always prevents that loss.",
        "fallible": f"A review prevents that loss with probability k = {exact(extras[CATCH])}.",
        "slow": f"A review always prevents that loss, but holding up a {story.item} that proves to be fine costs a "
        f"further D = {money(extras[DELAY])}.",
    }
    return Problem(
        given,
        statement=[
            f"{story.opening} Each one flagged is reviewed by {story.reviewer}, at a cost of R = {money(given[FEE])}. "
            f"A {story.positive} {story.item} that gets through costs L = {money(given[LOSS])}. {outcome[review.name]}"
        ],
        parts=[
            _derivation(review),
            Number(
                "threshold",
                "Above what p is a review worth its cost?",
                define("t", review.break_even, fee_on_alarms_only(review.memorised)),
                hints=["Put the numbers into the result of your derivation."],
            ),
            Choice(
                "decision",
                f"One {story.item} scores p = {exact(given[P])}. What do you do?",
                [
                    Option(
                        "Review it",
                        with_review < without,
                        "That pays when a review has the lower expected cost.",
                        "fee-on-alarms-only",
                    ),
                    Option(
                        "Let it through", with_review > without, "That pays when a review has the higher expected cost."
                    ),
                ],
                ordered=True,
                hints=["Work out the expected cost of each action at this p."],
                working=[f"The expected cost is {money(with_review)} with a review and {money(without)} without."],
            ),
        ],
        hides=Reveal(
            "C_fp/(C_fp + C_fn) assumes that right calls are free, but here a catch pays the fee too. Treating the fee "
            f"as a cost of false alarms alone gives {number(memorised, 3)} in place of {number(threshold, 3)}. Every "
            f"review between the two loses money on average, up to {money(waste)} each.",
            [
                Plot(
                    "p",
                    "expected gain from a review ($)",
                    [
                        series("gain", span, evaluate_each(gain, {**given, P: span})),
                        series("break-even", span, [0, 0], "guide"),
                        series("memorised cut", [memorised], [-waste], "points"),
                    ],
                    marks_answer="threshold",
                )
            ],
            {"the memorised cut is too low": memorised < threshold, "reviews there lose money": waste > 0.01},
        ),
    )
