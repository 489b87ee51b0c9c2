from problems.common.stakes import P, Stakes, act_or_leave, stakes
from problems.kit.blocks import Plot, series
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, money, number
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import C_FN, C_FP, THRESHOLD_FROM_COSTS

ACTING, LEAVING = (1 - P) * C_FP, P * C_FN
SYMBOLS = (P, C_FP, C_FN)


def _expected_cost(story: Stakes) -> Formula:
    return Formula(
        "expected-cost",
        f"What is the expected cost of {story.acting} one {story.item}?",
        ACTING,
        SYMBOLS,
        [
            Slip(
                "cost-wrong-chance",
                P * C_FP,
                f"C_fp is paid if it is {story.negative}, but p is the chance that it is {story.positive}.",
            ),
            Slip("cost-of-other-action", LEAVING, f"That is the expected cost of {story.leaving} it."),
            Slip("cost-always-paid", C_FP, f"That is paid only if the {story.item} turns out to be {story.negative}."),
        ],
        hints=[f"When is {story.acting} it a mistake, and how likely is that?"],
        working=[f"It is {story.negative} with probability 1 − p, and only then does {story.acting} it cost anything."],
    )


def _break_even(story: Stakes) -> Derivation:
    swapped = Slip("threshold-costs-swapped", (1 - P) * C_FN < P * C_FP, "That gives each error the other's cost.")
    odds = Slip("threshold-is-odds", P > C_FP / C_FN, "That bounds the odds p/(1 − p), not p itself.")
    return Derivation(
        "derivation",
        f"Derive, line by line, when {story.acting} is cheaper: compare the two expected costs, then solve for p.",
        [
            Step(
                ACTING < LEAVING,
                f"{capitalized(story.acting)} must cost less on average than {story.leaving}.",
                "setup",
                milestone="set-up",
                slips=[swapped],
            ),
            Step(C_FP < P * (C_FP + C_FN), "Collect the terms in p."),
            Step(
                P > C_FP / (C_FP + C_FN),
                "Divide by the sum of the costs, which is positive.",
                milestone="solution",
                form="solved",
                slips=[odds],
            ),
        ],
        SYMBOLS,
        P,
        hints=[
            f"Write an inequality: the cost of {story.acting} on one side, of {story.leaving} on the other.",
            "Multiply out, and move every p to one side.",
        ],
    )


@family(level=2, kinds="formula derivation number choice")
def threshold_from_costs(draw: Draw) -> Problem:
    """The threshold that two costs imply"""
    story = stakes(draw)
    costs = story.costs(draw)
    threshold = evaluate(THRESHOLD_FROM_COSTS, costs)
    acts = draw.steady.flip("acts")
    near = [p for p in steps(0.01, 0.99, 0.01) if 0.008 < (p - threshold if acts else threshold - p) < 0.25]
    require(near, "no score lies on that side of the threshold")
    given = {**costs, P: draw.pick("score", near)}
    acting, leaving = evaluate(ACTING, given), evaluate(LEAVING, given)
    waste = abs(evaluate(ACTING - LEAVING, {**costs, P: 0.5}))
    span = [0, min(1, 3 * threshold)]
    return Problem(
        given,
        statement=[f"{story.opening} {story.prices(given)}"],
        parts=[
            _expected_cost(story),
            _break_even(story),
            Number(
                "threshold",
                f"Above what p should you {story.act} a {story.item}?",
                THRESHOLD_FROM_COSTS,
                [Slip("threshold-is-half", 0.5, "That is right only when the two errors cost the same.")],
                hints=["Put the two costs into the result of your derivation."],
            ),
            act_or_leave(
                story,
                f"One {story.item} scores p = {exact(given[P])}. What do you do?",
                acts=acting < leaving,
                hint="Compare its score with your threshold, not with 0.5.",
                working=[
                    f"On average {story.acting} it costs {money(acting)}, and {story.leaving} it {money(leaving)}."
                ],
            ),
        ],
        hides=Reveal(
            f"The default cut of 0.5 is a claim that both errors cost the same. Here the costs cross at "
            f"{number(threshold, 3)}, so the default makes the dearer call on every {story.item} between that and 0.5, "
            f"and wastes up to {money(waste)} on each. The formula has a claim of its own: that p is calibrated. On "
            "raw or rebalanced scores it can put the cut far from the best one.",
            [
                Plot(
                    "p",
                    "expected cost ($)",
                    [
                        series(story.act, span, evaluate_each(ACTING, {**costs, P: span})),
                        series(story.leave, span, evaluate_each(LEAVING, {**costs, P: span})),
                        series("break-even", [threshold], [threshold * costs[C_FN]], "points"),
                    ],
                    marks_answer="threshold",
                )
            ],
            {
                "the costs cross at the threshold": abs(evaluate(ACTING - LEAVING, {**costs, P: threshold})) < 1e-9,
                "the default wastes money": waste > 0,
            },
        ),
        data={"actions": [story.act, story.leave]},
    )
