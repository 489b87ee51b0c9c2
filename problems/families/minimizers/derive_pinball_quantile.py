from problems.common.constants import ABSOLUTE, PINBALL_RULE, Loss, minimizer_slips
from problems.common.pinball import BEST_CONSTANT
from problems.families.minimizers._samples import skewed, target
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw
from problems.kit.expressions import Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import exact, listed, number
from problems.kit.parts import Explain, Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

MAE = Symbol("MAE")


@family(level=2, kinds="derivation formula number explain")
def derive_pinball_quantile(draw: Draw) -> Problem:
    """Derive what pinball loss aims at"""
    story, y = target(draw), skewed(draw, 7)
    loss = Loss("pinball", draw.steady.pick("tau", (0.2, 0.25, 0.3, 0.6, 0.75, 0.8, 0.9)))
    shown = draw.shuffled("order", y)
    best, median = loss.best(y), ABSOLUTE.best(y)
    return Problem(
        {},
        statement=[f"{story.setting} Treat Y as continuous, with a finite mean and F(c) = P(Y ≤ c).", PINBALL_RULE],
        parts=[
            BEST_CONSTANT,
            Formula(
                "half",
                "At τ = ½, what is the mean pinball loss in terms of MAE?",
                MAE / 2,
                symbols=[MAE],
                slips=[Slip("pinball-half-is-mae", MAE, "The two have the same minimizer, but not the same value.")],
                hints=["What does one unit of error cost on each side?"],
                working=["Each unit of error costs ½, whichever side it is on."],
            ),
            Number(
                "sample",
                f"In a sample, the values are {listed(shown)}. Which constant has the lowest {loss.name}?",
                define("c", best),
                minimizer_slips(loss, y),
                hints=["Sort the rows.", "On a sample F(c) jumps, so find the row at which the slope changes sign."],
                working=loss.working(y),
            ),
            Explain(
                "explain",
                "You have a boosted model trained on MSE. The product now needs a figure that the truth stays under "
                "nine times in ten. What do you change, and how do you check it?",
                "Keep the features and the model, and train on pinball loss at τ = 0.9. Falling short then costs nine "
                "times as much as overshooting, so the best prediction is the 90th percentile of the rows that look "
                "alike. One fixed margin on top of the mean would be wrong wherever the spread differs. On held-out "
                "rows, check that about 90% fall under the prediction, overall and by segment, and compare models on "
                "pinball loss.",
                [
                    "Change the loss to pinball at τ = 0.9; the model can stay",
                    "Its minimizer is the conditional 90th percentile",
                    "A fixed margin ignores that the spread varies between rows",
                    "Check coverage on held-out rows, by segment too",
                ],
            ),
        ],
        hides=Reveal(
            f"Quantile regression changes the loss, not the model. Tilting τ from 0.5 to {exact(loss.tau)} moves the "
            f"best constant from {number(median)} to {number(best)}. MAE gets worse, from "
            f"{number(ABSOLUTE.mean(y, median), 3)} to {number(ABSOLUTE.mean(y, best), 3)}, so judge a quantile model "
            "on the loss that it was asked to minimize.",
            [
                Plot(
                    "constant c",
                    "mean pinball loss",
                    [
                        loss.curve(y, f"τ = {exact(loss.tau)}"),
                        Loss("pinball").curve(y, "τ = 0.5"),
                        series("minima", [best, median], [loss.mean(y, best), ABSOLUTE.mean(y, median) / 2], "points"),
                    ],
                    marks_answer="sample",
                )
            ],
            {"MAE gets worse": ABSOLUTE.mean(y, best) > 1.02 * ABSOLUTE.mean(y, median)},
        ),
        data={"y": shown, "tau": loss.tau},
    )
