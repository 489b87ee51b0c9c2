from collections.abc import Sequence
from itertools import pairwise

from problems.common.detectors import detector
from problems.families._rankings import roc_plot
from problems.kit.blocks import table
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Expr, Slip, total
from problems.kit.family import family
from problems.kit.figures import exact, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import reversal, score_table


def _area(fpr: Sequence[float], tpr: Sequence[float], limit: float = 1) -> Expr:
    """The trapezoids up to `limit`, which is one of the points, written out for the worked solution."""
    pieces = pairwise(zip(fpr, tpr, strict=True))
    return total(
        *(
            round(right - left, 9) * (Constant(low) + high) / 2
            for (left, low), (right, high) in pieces
            if right <= limit
        )
    )


def _is_concave(fpr: Sequence[float], tpr: Sequence[float]) -> bool:
    slopes = [(high - low) / (right - left) for (left, low), (right, high) in pairwise(zip(fpr, tpr, strict=True))]
    return slopes == sorted(slopes, reverse=True)


@family(level=3, kinds="number choice explain")
def crossing_curves(draw: Draw) -> Problem:
    """Two ROC curves that cross"""
    story = detector(draw)
    early, late = draw.steady.shuffled("names", ("A", "B"))
    fpr = [0, draw.pick("first FPR", (0.05, 0.1)), draw.pick("second FPR", (0.3, 0.4, 0.5)), 1]
    curves = {
        early: [0, draw.pick("early start", steps(0.45, 0.6, 0.05)), draw.pick("early end", steps(0.65, 0.8, 0.05)), 1],
        late: [0, draw.pick("late start", steps(0.25, 0.4, 0.05)), draw.pick("late end", steps(0.85, 1, 0.05)), 1],
    }
    curves = dict(sorted(curves.items()))
    require(all(_is_concave(fpr, tpr) for tpr in curves.values()), "a curve sags")
    areas = {name: evaluate(_area(fpr, tpr)) for name, tpr in curves.items()}
    require(areas[late] > areas[early] + 0.02, "the late curve does not win on area")
    point = draw.steady.pick("budget", (1, 1, 2))
    budget, winner = fpr[point], max(curves, key=lambda name: curves[name][point])
    whole, partial = draw.shuffled("asked", list(curves))
    cut_area = _area(fpr, curves[partial], budget)
    chance = budget**2 / 2
    early_areas = {name: evaluate(_area(fpr, tpr, fpr[1])) for name, tpr in curves.items()}
    beyond = 1 - early_areas[late] / areas[late]
    points = table(["FPR", *fpr], *([f"TPR of {name}", *tpr] for name, tpr in curves.items()))
    return Problem(
        {},
        statement=[
            f"Two models flag {story.positive} {story.items}. Their ROC curves run straight between these points. The "
            f"business can bear an FPR of at most {exact(budget)}.",
            points,
        ],
        parts=[
            Number(
                "auc",
                f"What is the AUC of model {whole}?",
                _area(fpr, curves[whole]),
                context=[roc_plot({name: (fpr, tpr) for name, tpr in curves.items()})],
                hints=["Add up three trapezoids: width times mean height."],
            ),
            Number(
                "partial",
                f"What is the partial AUC of model {partial}: the plain area under its curve up to that FPR, not "
                "rescaled?",
                cut_area,
                [
                    Slip(
                        "partial-auc-rectangle",
                        budget * curves[partial][point],
                        "That is a full rectangle. The curve starts from the origin.",
                    ),
                    Slip(
                        "partial-auc-mean-tpr",
                        cut_area / budget,
                        "That divides by the width, which gives the mean TPR.",
                        convention=True,
                    ),
                    Slip(
                        "partial-auc-standardized",
                        (1 + (cut_area - chance) / (budget - chance)) / 2,
                        "That is McClish's rescaling, which scikit-learn's max_fpr gives.",
                        convention=True,
                    ),
                ],
                hints=["Stop adding trapezoids at the budget."],
            ),
            Choice(
                "choice",
                f"You want the most {story.positive} {story.items} caught within the budget. Which model?",
                [
                    Option(
                        f"{name}, {'which also has the higher' if agrees else 'although it has the lower'} AUC",
                        name == winner and agrees == (winner == late),
                        f"That needs {name} to have the higher TPR at the budget, and the "
                        f"{'higher' if agrees else 'lower'} AUC.",
                        "chosen-by-auc" if agrees and name == late else None,
                    )
                    for name in curves
                    for agrees in (True, False)
                ],
                ordered=True,
                hints=["A deployed model runs at one point of its curve."],
                working=[
                    score_table(
                        {name: {"TPR at the budget": tpr[point], "AUC": areas[name]} for name, tpr in curves.items()}
                    )
                ],
            ),
            Explain(
                "explain",
                "When is it safe to choose between two models by AUC alone?",
                "When, on the same rows and by more than noise, one curve lies above the other and never dips below "
                "it: that model is then at least as good at every FPR, and AUC agrees. "
                "If the curves cross, AUC averages over operating points that you may never use, so "
                "compare TPR at your FPR budget, or the partial area over the range that you might run in.",
                [
                    "It is safe when one curve dominates",
                    "AUC averages TPR over every FPR, used or not",
                    "When curves cross, compare at the operating point or over its range",
                ],
            ),
        ],
        hides=reversal(
            f"AUC gives credit where nobody may operate. Model {late} has the larger area, but earns "
            f"{percent(beyond)} of it beyond an FPR of {exact(fpr[1])}. Anyone held to that FPR catches more with "
            f"model {early}.",
            {
                name: {
                    "AUC": areas[name],
                    f"TPR at {exact(fpr[1])}": curves[name][1],
                    "area up to there": early_areas[name],
                }
                for name in (late, early)
            },
            first={"AUC": "higher", f"TPR at {exact(fpr[1])}": "lower"},
        ),
        data={"fpr": fpr, "tpr": curves, "budget": budget, "whole": whole, "partial": partial},
    )
