from problems.common.stakes import CORRECTED, K, P, S, Stakes, act_or_leave, stakes
from problems.kit.blocks import Plot, series, table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, Values
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, listed, money, number
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of
from problems.kit.worlds import decision
from problems.metrics.formulas import C_FN, C_FP, THRESHOLD_FROM_COSTS

ACTING, LEAVING = (1 - P) * C_FP, P * C_FN
SYMBOLS = (P, C_FP, C_FN)
OVERSAMPLING, BATCH = 4, 100


def _expected_cost(story: Stakes) -> Formula:
    return Formula(
        "expected-cost",
        f"What is the expected cost of {story.acting} one {story.item}, in terms of p and the costs?",
        ACTING,
        SYMBOLS,
        [
            Slip(
                "cost-wrong-chance",
                P * C_FP,
                f"You weighted C_fp by p, the probability that the {story.item} is {story.positive}. A false positive "
                f"happens only if it is {story.negative}.",
            ),
            Slip(
                "cost-of-other-action",
                LEAVING,
                f"You gave the expected cost of {story.leaving} the {story.item}, which risks a false negative. "
                f"{capitalized(story.acting)} it risks a false positive.",
            ),
            Slip(
                "cost-always-paid",
                C_FP,
                f"You assumed that C_fp is always paid. It is paid only if the {story.item} turns out to be "
                f"{story.negative}.",
            ),
        ],
        hints=[f"Multiply the cost of the error that {story.acting} can cause by the probability of that error."],
        working=[
            f"The {story.item} is {story.negative} with probability 1 − p. In that case, {story.acting} it is a false "
            "positive and costs C_fp. Otherwise it costs nothing. So the expected cost is:"
        ],
    )


def _break_even(story: Stakes) -> Derivation:
    swapped = Slip(
        "threshold-costs-swapped",
        (1 - P) * C_FN < P * C_FP,
        f"You swapped the two costs. C_fp applies when the {story.item} is {story.negative}, and C_fn when it is "
        f"{story.positive}.",
    )
    odds = Slip(
        "threshold-is-odds",
        P > C_FP / C_FN,
        "You used the break-even odds as the threshold. C_fp/C_fn is the threshold for p/(1 − p), not for p.",
    )
    return Derivation(
        "derivation",
        f"Derive when {story.acting} is cheaper than {story.leaving}: write an inequality between the two expected "
        "costs, then solve it for p.",
        [
            Step(
                ACTING < LEAVING,
                f"{capitalized(story.acting)} must have a lower expected cost than {story.leaving}.",
                "setup",
                milestone="setup",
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
        world=decision(story.act, ACTING, story.leave, LEAVING),
        hints=[
            f"Put the expected cost of {story.acting} on one side, and the expected cost of {story.leaving} on the "
            "other.",
            "Expand, then move every term in p to one side.",
        ],
    )


def _default_wastes_money(story: Stakes, costs: Values, threshold: float) -> Reveal:
    waste = abs(evaluate(ACTING - LEAVING, {**costs, P: 0.5}))
    span, ends = [0, min(1, 3 * threshold)], [number(end, 3) for end in sorted([threshold, 0.5])]
    return Reveal(
        "The default threshold of 0.5 assumes that both errors cost the same. Here the two expected costs are equal "
        f"at p = {number(threshold, 3)}. For every {story.item} with p between {listed(ends)}, the default makes the "
        f"more expensive decision, which raises the expected cost by as much as {money(waste)} per {story.item}. Set "
        "the threshold from the costs, after checking that the model is calibrated.",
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
    )


def _needs_calibration(story: Stakes, costs: Values, threshold: float) -> Reveal:
    actual = evaluate(CORRECTED, {S: threshold, K: OVERSAMPLING})
    cases = {"Calibrated": {**costs, P: threshold}, "Oversampled": {**costs, P: actual}}
    waste = evaluate(ACTING - LEAVING, cases["Oversampled"])
    return Reveal(
        f"The threshold formula assumes calibrated probabilities. Suppose instead that {story.positive} {story.items} "
        f"were oversampled in training, so the model's odds are {OVERSAMPLING} times too high. A score of "
        f"{number(threshold, 3)} then means a true probability of only {number(actual, 3)}, and {story.acting} such a "
        f"{story.item} costs {money(waste)} more on average than {story.leaving} it. Recalibrate the model before you "
        "apply the formula.",
        [
            table(
                [f"Score {number(threshold, 3)}", "True p", f"Cost to {story.act}", f"Cost to {story.leave}"],
                *(
                    [name, number(case[P], 3), money(evaluate(ACTING, case)), money(evaluate(LEAVING, case))]
                    for name, case in cases.items()
                ),
            )
        ],
        {"acting on the inflated score loses money": waste > 0.01},
    )


def _accuracy_falls(story: Stakes, costs: Values, threshold: float) -> Reveal:
    """Examples halfway between the threshold and 0.5, where the two rules disagree."""
    p = round((threshold + 0.5) / 2, 2)

    def errors_and_cost(rule: float) -> tuple[int, float]:
        wrong, cost = (1 - p, ACTING) if p > rule else (p, LEAVING)
        return round(BATCH * wrong), BATCH * evaluate(cost, {**costs, P: p})

    (errors, cost), (default_errors, default_cost) = errors_and_cost(threshold), errors_and_cost(0.5)
    return Reveal(
        f"The threshold with the lowest cost is not the one with the highest accuracy. Take {BATCH} {story.items} that "
        f"each have p = {exact(p)}. On average, a threshold of {number(threshold, 3)} makes {errors} errors on them, "
        f"and a threshold of 0.5 makes only {default_errors}. But the threshold of {number(threshold, 3)} costs "
        f"{money(default_cost - cost)} less, because it makes the cheaper kind of error. When the costs differ, "
        "compare decisions by expected cost.",
        [
            table(
                ["Threshold", "Expected errors", "Expected cost"],
                [number(threshold, 3), errors, money(cost)],
                [0.5, default_errors, money(default_cost)],
            )
        ],
        {"the threshold makes more errors": errors > default_errors, "it costs less": cost < default_cost},
    )


@family(level=2, kinds="formula derivation number choice")
def threshold_from_costs(draw: Draw) -> Problem:
    """Derive the optimal threshold from error costs"""
    story = stakes(draw)
    costs = story.costs(draw)
    threshold = evaluate(THRESHOLD_FROM_COSTS, costs)
    acts = draw.steady.flip("acts")
    near = [p for p in steps(0.01, 0.99, 0.01) if 0.008 < (p - threshold if acts else threshold - p) < 0.25]
    require(near, "no score lies on that side of the threshold")
    given = {**costs, P: draw.pick("score", near)}
    acting, leaving = evaluate(ACTING, given), evaluate(LEAVING, given)
    return Problem(
        given,
        statement=[f"{story.opening} {story.prices(given)}"],
        parts=[
            _expected_cost(story),
            _break_even(story),
            Number(
                "threshold",
                f"Above what probability p should you {story.act} a {story.item}?",
                THRESHOLD_FROM_COSTS,
                [
                    Slip(
                        "threshold-is-half",
                        0.5,
                        "You used the default threshold of 0.5, which minimizes cost only when both errors cost the "
                        "same.",
                    )
                ],
                hints=["Substitute the two costs into the result of your derivation."],
                working=["The threshold t is the probability at which the two expected costs are equal."],
            ),
            act_or_leave(
                story,
                f"One {story.item} has p = {exact(given[P])}. What should you do?",
                acts=acting < leaving,
                compared=(P, THRESHOLD_FROM_COSTS),
                hint="Compare p with the threshold that you computed, not with 0.5.",
                working=[
                    f"The expected cost is {money(acting)} for {story.acting} it and {money(leaving)} for "
                    f"{story.leaving} it."
                ],
            ),
        ],
        hides=one_of(
            draw,
            _default_wastes_money(story, costs, threshold),
            _needs_calibration(story, costs, threshold),
            _accuracy_falls(story, costs, threshold),
        ),
        data={"actions": [story.act, story.leave]},
    )
