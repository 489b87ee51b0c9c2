import numpy as np

from problems.common.proper_scores import BEST_REPORT, EXPECTED_BRIER, REGRET, P, Q
from problems.kit.blocks import Plot, display, series
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Explain, Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

EVENTS = (
    ("A weather model", "it rains tomorrow"),
    ("A churn model", "a customer cancels this month"),
    ("A sales model", "a lead signs this quarter"),
    ("A logistics model", "a parcel arrives late"),
    ("A sports model", "the home side wins"),
)


@family(level=2, kinds="derivation formula number explain")
def derive_brier_proper(draw: Draw) -> Problem:
    """Derive the best report under the Brier score"""
    model, event = draw.steady.pick("event", EVENTS)
    given = draw({P: steps(0.1, 0.9, 0.05), Q: steps(0.05, 0.95, 0.05)})
    require(0.09 < abs(given[P] - given[Q]) < 0.31, "the report is too near the truth, or too far")
    floor, regret = evaluate(P * (1 - P), given), evaluate(REGRET, given)
    reports = np.linspace(0, 1, 41)
    curve = evaluate_each(EXPECTED_BRIER, {P: given[P], Q: reports})
    return Problem(
        given,
        statement=[
            f"{model} reports a probability q that {event}. The true probability is p. The report is charged the Brier "
            "score (y − q)², where y is 1 if the event happens and 0 if not."
        ],
        parts=[
            BEST_REPORT,
            Formula(
                "floor",
                "What is the lowest expected score that any report can reach?",
                P * (1 - P),
                symbols=[P],
                slips=[Slip("brier-floor-zero", 0, "Even the best report is charged, because y is always 0 or 1.")],
                hints=["Put the best report back into L(q)."],
            ),
            Number(
                "regret",
                f"Here p = {exact(given[P])} and the model reports q = {exact(given[Q])}. By how much does its "
                "expected score exceed the lowest possible?",
                REGRET,
                hints=["Work out L at this report and at the best one."],
                working=[display(EXPECTED_BRIER - P * (1 - P), (Q - P) ** 2)],
            ),
            Explain(
                "explain",
                "A colleague says that a model that knows p would score better by rounding it to 0 or 1. Answer them.",
                "It would score worse on average, unless p is 0 or 1 already. The expected Brier score is "
                "p·(1 − p) + (q − p)²: a floor that no report changes, plus the squared distance from the truth. "
                "Rounding wins on the rows where the likelier outcome happens, but loses more on the rest. The score "
                "is strictly proper: only q = p is best.",
                [
                    "The expected score is a floor plus (q − p)²",
                    "Rounding gains on some rows and loses more on the others",
                    "Strictly proper means that the truth is the only best report",
                ],
            ),
        ],
        hides=Reveal(
            f"Most of this Brier score is not the model's fault. Of the expected {number(floor + regret)}, "
            f"{number(floor)} is the chance in the outcome, which even a perfect report pays, and {number(regret)} is "
            "the misreport. So raw Brier scores cannot be compared across events that differ in predictability.",
            [
                Plot(
                    "report q",
                    "expected Brier score",
                    [
                        series("L(q)", reports, curve),
                        series("floor", [0, 1], [floor, floor], "guide"),
                        series("this report", [given[Q]], [floor + regret], "points"),
                    ],
                )
            ],
            {
                "the floor is the larger share": floor > 1.2 * regret,
                "the score is floor plus regret": abs(evaluate(EXPECTED_BRIER, given) - floor - regret) < 1e-12,
            },
        ),
    )
