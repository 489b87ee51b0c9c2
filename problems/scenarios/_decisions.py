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
from problems.kit.worlds import decision
from problems.metrics import Confusion
from problems.metrics.formulas import F1, F1_FROM_RATES, GIVEN_PRECISION, GIVEN_PREVALENCE, GIVEN_RECALL, RECALL
from problems.scenarios._exercises import Exercise

# A candidate who swaps the rates has been told so at the rate itself.
SWAPPED_RATES = ("precision-is-recall", "recall-is-precision")
# The four cells of a confusion matrix as rows, to be weighted by their counts.
CELL_ROWS = ([1, 0, 1, 0], [1, 1, 0, 0])


def f1_at(precision: Expr) -> Expr:
    """F1 from the rates and not the counts, so that a wrong precision counts only once."""
    return substitute(expand(F1_FROM_RATES), {GIVEN_PRECISION: precision, GIVEN_RECALL: RECALL})


def do_nothing_accuracy(prompt: str) -> Number:
    return Number(
        "baseline",
        prompt,
        1 - GIVEN_PREVALENCE,
        [
            Slip(
                "baseline-is-prevalence",
                GIVEN_PREVALENCE,
                "You computed the rule's error rate, which is the share of examples outside the majority class. "
                "Accuracy is the share that the rule classifies correctly.",
            )
        ],
        # A tolerance of 1% of the accuracy would be larger than the whole rare class.
        tolerance=Tolerance(absolute=0.0005),
        hints=[
            "Find the class that this rule always classifies correctly.",
            "The rule's accuracy equals that class's share of all the examples.",
        ],
        working=["Let π be the share of examples outside the majority class. The rule is correct on all the others."],
    )


def break_even(
    action: str, cheaper: Relation, why: str, solution: Expr, symbols: Sequence[Symbol], wrong_set_up: Slip
) -> Derivation:
    """`cheaper` says that acting costs less on average than not acting, and holds when p is above `solution`."""
    return Derivation(
        "break-even",
        f"Derive the condition under which {action} has the lower expected cost. Write an inequality between the two "
        "expected costs, then solve it for p, one step per line.",
        [
            Step(cheaper, why, "setup", milestone="expected costs", slips=[wrong_set_up]),
            Step(
                Relation(P, ">", solution),
                "Collect the terms in p on one side, then divide by the coefficient of p.",
                milestone="solution",
                form="solved",
            ),
        ],
        [P, *symbols],
        P,
        world=decision(action.split()[0], cheaper.left, "approve", cheaper.right),
        hints=[
            "An action's expected cost is the sum of its possible costs, each multiplied by its probability.",
            "Write an inequality between the two expected costs, then move every term in p to one side.",
        ],
    )


def crossing_costs(costs: dict[str, Expr], given: Values, threshold: float) -> Plot:
    span = [0, min(1, 3 * threshold)]
    lines = [series(name, span, evaluate_each(cost + 0 * P, {**given, P: span})) for name, cost in costs.items()]
    return Plot("p", "expected cost ($)", lines)


def f1_exercise(counts: Confusion, lead_in: str) -> Exercise:
    from_rows = metrics.f1(*CELL_ROWS, list(counts))
    return Exercise("precision-recall-f1", "confusion-from-rows", lead_in, "F1", from_rows, counts.evaluate(F1))
