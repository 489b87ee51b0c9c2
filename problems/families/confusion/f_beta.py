import numpy as np

from problems.common.detectors import detector
from problems.families.confusion._counts import cases_table
from problems.kit.blocks import Plot, series
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, Symbol
from problems.kit.family import family
from problems.kit.figures import exact, listed, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import BETA, F_BETA, FN, FP, TP

MISSES = Symbol("misses")


@family(level=2, kinds="number choice")
def f_beta(draw: Draw) -> Problem:
    """F-beta, and what choosing β says"""
    story = detector(draw)
    beta, misses = draw.steady.pick("beta", (0.5, 2, 3)), draw.pick("extra misses", (4, 8, 12, 20))
    few, many = draw.pick("few caught", (40, 50, 60)), draw.pick("many caught", (80, 90))
    cautious = {TP: few, FP: draw.pick("few alarms", (5, 10, 15)), FN: 100 - few}
    eager = {TP: many, FP: draw.pick("many alarms", range(50, 130, 10)), FN: 100 - many}
    models = dict(zip(("Model A", "Model B"), draw.steady.shuffled("models", (cautious, eager)), strict=True))

    misses_matter, ratio = draw.steady.flip("misses matter"), draw.pick("cost ratio", (3, 4, 5, 10))
    miss_cost, alarm_cost = (ratio, 1) if misses_matter else (1, ratio)
    dear, cheap = ("miss", "false alarms") if misses_matter else ("false alarm", "misses")
    bills = {name: miss_cost * counts[FN] + alarm_cost * counts[FP] for name, counts in models.items()}
    require(abs(bills["Model A"] - bills["Model B"]) >= 10, "the bills are too close")
    cheaper = min(bills, key=bills.__getitem__)

    def favourite(beta: float) -> str:
        return max(models, key=lambda name: evaluate(F_BETA, {**models[name], BETA: beta}))

    def option(beta: float, leaning: str) -> Option:
        scores = [number(evaluate(F_BETA, {**counts, BETA: beta}), 3) for counts in models.values()]
        why = f"It leans towards {leaning}, gives A {scores[0]} and B {scores[1]}, and so picks {favourite(beta)}."
        return Option(f"β = {exact(beta)}", favourite(beta) == cheaper, why, "f-beta-wrong-side")

    betas = np.linspace(0.25, 3, 23)
    crossing = float(np.sqrt((few * eager[FP] - many * cautious[FP]) / (100 * (many - few))))
    return Problem(
        {**models["Model A"], BETA: beta, MISSES: misses},
        statement=[
            f"Two models flag {story.items} that they take to be {story.positive}. These are their counts on one test "
            "set.",
            cases_table(models, [TP, FP, FN]),
        ],
        parts=[
            Number(
                "f-beta",
                f"What is Model A's F_β score at β = {exact(beta)}?",
                F_BETA,
                hints=["It is a harmonic mean in which recall has weight β² and precision has weight 1."],
            ),
            Number(
                "exchange",
                f"At that β, with TP held fixed, how many extra false alarms lower F_β as much as {misses} extra "
                "misses?",
                BETA**2 * MISSES,
                [
                    Slip("f-beta-not-squared", BETA * MISSES, "That weights a miss by β. Look at its weight again."),
                    Slip(
                        "f-beta-wrong-side",
                        MISSES / BETA**2,
                        "That puts the weight on the false alarms, not the misses.",
                    ),
                ],
                hints=["Write F_β in counts, and compare the factors on FN and FP."],
                working=["The errors enter F_β only through β²·FN + FP."],
            ),
            Choice(
                "choose",
                f"Suppose that one {dear} costs as much as {ratio} {cheap}. Which β ranks the two models as their "
                "total cost does?",
                [option(0.5, "precision"), option(2, "recall")],
                hints=[
                    "Work out each model's bill, then ask whether the cheaper one is strong on precision or on recall."
                ],
                working=[f"Counted in {cheap}, the bills are {listed(bills.values())}, so {cheaper} is cheaper."],
            ),
        ],
        hides=Reveal(
            f"β picks the winner: {favourite(0.25)} leads up to β = {number(crossing, 3)}, and {favourite(3)} from "
            "there on. So choosing β, even the default of 1, is a statement about costs. It is a loose one: on a "
            "fixed test set each miss also takes away a TP, so its price depends on how good the model is.",
            [
                Plot(
                    "β",
                    "F_β",
                    [
                        series(name, betas, evaluate_each(F_BETA, {**counts, BETA: betas}))
                        for name, counts in models.items()
                    ],
                )
            ],
            {
                "the lead changes at the crossing": favourite(0.999 * crossing) != favourite(1.001 * crossing),
                "the crossing is well inside the options": 0.6 < crossing < 1.7,
            },
        ),
        data={
            "B": [models["Model B"][cell] for cell in (TP, FP, FN)],
            "miss_cost": miss_cost,
            "alarm_cost": alarm_cost,
        },
    )
