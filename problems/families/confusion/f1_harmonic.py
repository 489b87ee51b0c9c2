from problems.common.detectors import detector
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.metrics.formulas import F1_FROM_RATES, GIVEN_PRECISION, GIVEN_RECALL

P, R = GIVEN_PRECISION, GIVEN_RECALL
TARGET = Symbol("F", domain=UNIT)
NAMES = {P: "precision", R: "recall"}


@family(level=1, kinds="number choice")
def f1_harmonic(draw: Draw) -> Problem:
    """F1 leans towards the weaker rate"""
    story = detector(draw)
    strong, weak = draw.steady.shuffled("strong and weak", (P, R))
    given = draw({strong: steps(0.7, 0.95, 0.05), weak: steps(0.1, 0.4, 0.05), TARGET: steps(0.5, 0.75, 0.05)})
    f1, mean = evaluate(F1_FROM_RATES, given), (given[P] + given[R]) / 2
    require(given[TARGET] > f1 + 0.05, "the target is already met")
    rival = draw.pick("rival", steps(0.2, 0.65, 0.05))
    rival_wins = draw.steady.flip("the rival wins")
    require(f1 + 0.03 < rival < mean if rival_wins else given[weak] < rival < f1 - 0.03, "the rival is out of place")
    verdict = f"The rival's rates are equal, so its F1 is {exact(rival)}, against {number(f1, 3)}."
    return Problem(
        given,
        statement=[f"{story.opening} Its precision is P = {exact(given[P])} and its recall is R = {exact(given[R])}."],
        parts=[
            Number(
                "f1",
                "What is its F1 score?",
                F1_FROM_RATES,
                hints=["F1 is the harmonic mean of the two.", "Take twice their product, over their sum."],
            ),
            Choice(
                "rival",
                f"A rival has precision and recall both equal to {exact(rival)}. Which has the higher F1?",
                [
                    Option(
                        "The rival: the first model's weak rate costs too much",
                        rival_wins,
                        verdict,
                        "balance-always-wins",
                    ),
                    Option(
                        "The first model: its strong rate makes up enough", not rival_wins, verdict, "f1-plain-mean"
                    ),
                ],
                hints=["Any kind of mean of two equal numbers is that number."],
            ),
            Number(
                "needed",
                f"If the first model's {NAMES[strong]} stays as it is, what {NAMES[weak]} does it need for an F1 of "
                f"{exact(given[TARGET])}?",
                TARGET * strong / (2 * strong - TARGET),
                [
                    Slip(
                        "f1-plain-mean",
                        2 * TARGET - strong,
                        "That brings the plain mean to the target; F1 is harmonic.",
                    )
                ],
                hints=["In reciprocals F1 is a plain mean: 2/F1 = 1/P + 1/R."],
                working=[f"Call the target F, and solve 2/F = 1/P + 1/R for {weak}."],
            ),
        ],
        hides=blind_spot(
            f"The weak rate drags F1 down to {number(f1, 3)}, under the plain mean of {number(mean, 3)}, but F1 cannot "
            "say which rate that is. A model that floods you with false alarms and one that misses most of the "
            f"{story.positive} {story.items} get the same score here, and they need opposite repairs.",
            {
                "This model": {"precision": given[P], "recall": given[R], "F1": f1},
                "Rates swapped": {
                    "precision": given[R],
                    "recall": given[P],
                    "F1": evaluate(F1_FROM_RATES, {P: given[R], R: given[P]}),
                },
            },
            same="F1",
            moves="recall",
        ),
        data={"rival": rival, "weak": weak.name},
    )
