from problems.common.stakes import DEAR_MISSES, stakes
from problems.kit.blocks import display, table
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, define, equation, expand, substitute
from problems.kit.family import family
from problems.kit.figures import exact, money, number
from problems.kit.parts import Choice, Formula, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import C_FN, C_FP, GIVEN_THRESHOLD, IMPLIED_COST_RATIO

BEST = Symbol("F", domain=UNIT)
F1_CUT = define(
    "t_F1",
    BEST / 2,
    Slip("f1-bar-not-halved", BEST, "That puts the cut at the best F1. It lies at half of it."),
    Slip("f1-means-equal-costs", 0.5, "That takes F1 to price both errors alike. Its best cut is not 0.5."),
)
F1_RATIO = define(
    "ratio",
    substitute(expand(IMPLIED_COST_RATIO), {GIVEN_THRESHOLD: F1_CUT}),
    Slip("cost-ratio-reciprocal", 1 / F1_CUT, "That uses 1/t, which is the cost ratio plus 1."),
)


@family(level=3, kinds="formula number choice")
def implied_cost_ratio(draw: Draw) -> Problem:
    """The cost ratio that a threshold declares"""
    story = stakes(draw, DEAR_MISSES)
    given = story.costs(draw) | draw(
        {GIVEN_THRESHOLD: (0.04, 0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4), BEST: steps(0.15, 0.8, 0.05)}
    )
    implied, real = evaluate(F1_RATIO, given), given[C_FN] / given[C_FP]
    too_few = draw.steady.flip("too few")
    require(real > 1.2 * implied if too_few else implied > 1.2 * real, "the cut errs the other way, or barely")
    ratios = {best: evaluate(F1_RATIO, {BEST: best}) for best in sorted({0.1, 0.4, 0.9, given[BEST]})}
    return Problem(
        given,
        statement=[
            f"{story.opening} The rule is to {story.act} it when p is above a threshold t. A false alarm costs C_fp, a "
            "miss costs C_fn, and right calls are free, but nobody has written the costs down."
        ],
        parts=[
            Formula(
                "formula",
                "For what ratio C_fn/C_fp is t the cheapest threshold?",
                expand(IMPLIED_COST_RATIO),
                [GIVEN_THRESHOLD],
                IMPLIED_COST_RATIO.slips,
                hints=["At p = t, the two actions have the same expected cost."],
                working=[
                    "At the threshold the two actions cost the same.",
                    display(equation((1 - GIVEN_THRESHOLD) * C_FP, GIVEN_THRESHOLD * C_FN)),
                ],
            ),
            Number(
                "ratio",
                f"The team has used t = {exact(given[GIVEN_THRESHOLD])} for years. What ratio C_fn/C_fp does that "
                "declare?",
                IMPLIED_COST_RATIO,
                hints=["Put t into your formula."],
            ),
            Number(
                "f1-ratio",
                f"They now tune t for the best F1 on a large sample, and the best is F = {exact(given[BEST])}. What "
                "ratio does the tuned threshold declare?",
                F1_RATIO,
                hints=[
                    "First find where the best F1 puts the cut.",
                    "With calibrated scores, one more flag raises F1 while p is above half of F1.",
                ],
            ),
            Choice(
                "verdict",
                f"Finance at last prices a false alarm at {money(given[C_FP])} and a miss at {money(given[C_FN])}. "
                "How does the F1-tuned threshold stand?",
                [
                    Option(
                        f"Too high: it flags too few {story.items}",
                        real > implied,
                        "That is so when misses are dearer than the threshold declares.",
                    ),
                    Option(
                        f"Too low: it flags too many {story.items}",
                        real < implied,
                        "That is so when misses are cheaper than the threshold declares.",
                    ),
                ],
                ordered=True,
                hints=["Compare the real ratio with the declared one."],
                working=[f"The real ratio is {number(real)}, and the tuned threshold declares {number(implied)}."],
            ),
        ],
        hides=Reveal(
            f"Tuning for F1 does not avoid choosing costs. It priced a miss at {number(implied, 3)} false alarms, "
            f"where the business says {number(real, 3)}. The price also depends on the model: the higher its best F1, "
            "the less a miss is taken to cost, though nothing in the business has changed.",
            [
                table(
                    ["Best F1", *ratios],
                    ["Its threshold", *(best / 2 for best in ratios)],
                    ["Implied C_fn/C_fp", *ratios.values()],
                )
            ],
            {"a better model implies a cheaper miss": list(ratios.values()) == sorted(ratios.values(), reverse=True)},
        ),
    )
