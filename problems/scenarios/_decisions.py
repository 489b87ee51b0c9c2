"""Parts that the scenarios about a classifier share."""

from collections.abc import Sequence

from problems import metrics
from problems.common.stakes import P
from problems.kit.blocks import Plot, series
from problems.kit.derivations import Derivation, Step
from problems.kit.evaluation import evaluate_each
from problems.kit.expressions import Expr, Relation, Slip, Symbol, Values, expand, substitute
from problems.kit.parts import Number
from problems.kit.tolerance import Tolerance
from problems.metrics import Confusion
from problems.metrics.formulas import F1, F1_FROM_RATES, GIVEN_PRECISION, GIVEN_PREVALENCE, GIVEN_RECALL, RECALL
from problems.scenarios._exercises import Exercise

# A candidate who swaps the rates has been told so at the rate itself.
SWAPPED_RATES = ("precision-is-recall", "recall-is-precision")
# The four cells of a confusion matrix as rows, to be weighted by their counts.
CELL_ROWS = ([1, 0, 1, 0], [1, 1, 0, 0])


def f1_at(precision: Expr) -> Expr:
    """F1 from the rates and not the counts, so that a wrong precision is charged once."""
    return substitute(expand(F1_FROM_RATES), {GIVEN_PRECISION: precision, GIVEN_RECALL: RECALL})


def do_nothing_accuracy(prompt: str) -> Number:
    return Number(
        "baseline",
        prompt,
        1 - GIVEN_PREVALENCE,
        [Slip("baseline-is-prevalence", GIVEN_PREVALENCE, "That is the share that it gets wrong.")],
        # One per cent of an accuracy is more than the whole of a rare class.
        tolerance=Tolerance(absolute=0.0005),
        hints=[
            "Which rows does it get right, and how common are they?",
            "It is right on every harmless row, and on no other.",
        ],
    )


def break_even(
    action: str, cheaper: Relation, why: str, solution: Expr, symbols: Sequence[Symbol], wrong_set_up: Slip
) -> Derivation:
    """`cheaper` says that acting costs less on average than not acting, and holds when p is above `solution`."""
    return Derivation(
        "break-even",
        f"Derive, line by line, when {action} pays: compare the two expected costs, then solve for p.",
        [
            Step(cheaper, why, "setup", milestone="set-up", slips=[wrong_set_up]),
            Step(
                Relation(P, ">", solution), "Collect the terms in p, and divide.", milestone="solution", form="solved"
            ),
        ],
        [P, *symbols],
        P,
        hints=[
            "Weight what each action costs by the chance that you pay it.",
            "Write an inequality between the two expected costs, and move every p to one side.",
        ],
    )


def crossing_costs(costs: dict[str, Expr], given: Values, threshold: float) -> Plot:
    span = [0, min(1, 3 * threshold)]
    lines = [series(name, span, evaluate_each(cost + 0 * P, {**given, P: span})) for name, cost in costs.items()]
    return Plot("p", "expected cost ($)", lines)


def f1_exercise(counts: Confusion, lead_in: str) -> Exercise:
    from_rows = metrics.f1(*CELL_ROWS, list(counts))
    return Exercise("precision-recall-f1", "confusion-from-rows", lead_in, "F1", from_rows, counts.evaluate(F1))
