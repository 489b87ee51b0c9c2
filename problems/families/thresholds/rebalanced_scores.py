from problems.common.stakes import CORRECTED, DEAR_MISSES, REBALANCED, K, P, S, act_or_leave, stakes
from problems.kit.blocks import Plot, display, series
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, equation, ln, substitute
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import GIVEN_THRESHOLD

METHODS = (
    "keeping every {positive} {item} and a random 1 in k = {k} of the {negative} ones",
    "giving every {positive} {item} a weight of k = {k} in the log loss",
    "repeating every {positive} {item} so that it appears k = {k} times",
)

UNDO = Derivation(
    "derivation",
    "Write s in terms of p and k, then solve for p.",
    [
        Step(
            equation(S, REBALANCED),
            "Among rows that look alike, positives and negatives stood as p to 1 − p. Training saw k·p to 1 − p.",
            "setup",
            milestone="set-up",
            slips=[
                Slip(
                    "prior-shift-scales-p",
                    equation(S, K * P),
                    "That multiplies the probability by k. It is the odds that grow k times.",
                )
            ],
        ),
        Step(equation(P * (S + K * (1 - S)), S), "Multiply out, and collect the terms in p."),
        Step(equation(P, CORRECTED), "Divide.", milestone="solution", form="solved"),
    ],
    [P, S, K],
    P,
    hints=[
        "Take many rows with the same p. How many of each class does training see?",
        "Rebalancing multiplies the odds by k.",
    ],
)
SHIFT = Formula(
    "shift",
    "By how much do the log-odds of s exceed those of p? Use natural logs.",
    ln(K),
    [P, K],
    [
        Slip("prior-shift-backwards", -ln(K), "Training saw more positives than there are, so the log-odds go up."),
        Slip("shift-not-logged", K, "That is the factor on the odds. The shift is in their log."),
    ],
    hints=["Write s/(1 − s) in terms of p/(1 − p)."],
    working=["The odds are multiplied by k, whatever p is.", display(equation(S / (1 - S), K * P / (1 - P)))],
)


@family(level=3, kinds="derivation formula number choice")
def rebalanced_scores(draw: Draw) -> Problem:
    """Scores and thresholds after rebalancing"""
    story = stakes(draw, DEAR_MISSES)
    given = draw(
        {K: (4, 5, 9, 10, 20, 25, 50), GIVEN_THRESHOLD: (0.05, 0.1, 0.15, 0.2, 0.25), S: steps(0.3, 0.95, 0.05)}
    )
    threshold, real = given[GIVEN_THRESHOLD], evaluate(CORRECTED, given)
    acts = draw.steady.flip("acts")
    require(real > 1.15 * threshold if acts else real < 0.85 * threshold, "the score falls on the other side")
    moved = substitute(REBALANCED, {P: GIVEN_THRESHOLD})
    cut, naive = evaluate(moved, given), evaluate(CORRECTED, {**given, S: threshold})
    method = draw.steady.pick("method", METHODS).format(
        positive=story.positive, negative=story.negative, item=story.item, k=exact(given[K])
    )
    backwards = "That shifts the wrong way. Rebalanced scores run higher than real probabilities."
    correct_score = Number(
        "corrected",
        f"What real probability does a score of s = {exact(given[S])} stand for?",
        CORRECTED,
        [
            Slip("prior-shift-scales-p", S / K, "That divides the probability by k. Divide its odds."),
            Slip("prior-shift-backwards", substitute(REBALANCED, {P: S}), backwards),
        ],
        hints=["Turn s into odds, divide by k, and turn back."],
    )
    move_cut = Number(
        "cut",
        "You would rather leave the scores alone. What cut on s makes the same decisions as t does on p?",
        moved,
        [
            Slip(
                "prior-shift-scales-p", K * GIVEN_THRESHOLD, "That multiplies the probability by k. Multiply its odds."
            ),
            Slip("prior-shift-backwards", substitute(CORRECTED, {S: GIVEN_THRESHOLD}), backwards),
        ],
        hints=["What would the model score a row whose real probability is t?"],
    )
    grid = steps(0, 1, 0.025)
    return Problem(
        given,
        statement=[
            f"A model that spots {story.positive} {story.items} was trained after {method}. Its score s is calibrated "
            f"on that training mix. Costs say to {story.act} a {story.item} when its real probability p is above t = "
            f"{exact(threshold)}."
        ],
        parts=[
            UNDO,
            SHIFT,
            draw.steady.pick("repair", (correct_score, move_cut)),
            act_or_leave(
                story,
                f"One {story.item} scores s = {exact(given[S])}. What do you do?",
                acts=real > threshold,
                hint="Put the score and the threshold on the same scale first.",
                working=[
                    f"Its real probability is {number(real)}, against t = {exact(threshold)}. Equally, the cut on s "
                    f"is {number(cut)}."
                ],
            ),
        ],
        hides=Reveal(
            f"The shift keeps the order of the scores, so AUC gives no warning. But t = {exact(threshold)} used on s "
            f"acts from a real probability of {number(naive, 2)}; the cut belongs at {number(cut, 3)}. The correction "
            "is exact only for a model calibrated on its training mix, so check it on untouched rows.",
            [
                Plot(
                    "real probability p",
                    "score s",
                    [
                        series("rebalanced", grid, evaluate_each(REBALANCED, {K: given[K], P: grid})),
                        series("s = p", [0, 1], [0, 1], "guide"),
                        series("the cut", [threshold], [cut], "points"),
                    ],
                )
            ],
            {"the uncorrected cut acts too soon": naive < threshold < cut},
        ),
        data={"actions": [story.act, story.leave]},
    )
