"""The stages that clarify, compute and derive."""

from problems import metrics
from problems.common.stakes import CATCH, FEE, LOSS, P, fee_on_alarms_only
from problems.kit.blocks import Block, table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, Symbol, Values, define, total
from problems.kit.figures import exact, money, number, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import F1, GIVEN_PREVALENCE, PRECISION, RECALL
from problems.scenarios._decisions import SWAPPED_RATES, break_even, crossing_costs, do_nothing_accuracy, f1_at
from problems.scenarios._parts import asking, by_level, figures, first_questions
from problems.scenarios.content_moderation.facts import CLASSES, COMMENTS, Matrix, accuracy_of, matrix_table


def complaints(matrix: Matrix) -> Problem:
    questions = first_questions(
        "What do you ask, to find out who is right?",
        {
            "Results for each class": "How does it do on threats alone?",
            "What happens after each label": "Is a flagged comment removed, or does a person look at it?",
            "How far the labels can be trusted": "How often do two moderators agree on what a threat is?",
            "What users see, not what is posted": "How many people read a threat before it comes down?",
        },
    )
    threats = sum(matrix[2]) / COMMENTS
    given = {GIVEN_PREVALENCE: 1 - sum(matrix[0]) / COMMENTS}
    hides = Reveal(
        f"Threats are {percent(threats)} of the comments, so accuracy could lose no more than that by missing every "
        "one of them. The headline is almost wholly about fine comments and spam.",
        [
            figures(
                {
                    "Accuracy": accuracy_of(matrix),
                    "With no threat caught": accuracy_of(matrix) - matrix[2][2] / COMMENTS,
                }
            )
        ],
        {"threats are under 1%": threats < 0.01},
    )
    parts: list[Part] = [questions, do_nothing_accuracy("How accurate is a rule that labels every comment fine?")]
    statement = ["The model's owner says that the complaints must be about something else."]
    return asking("rare-class-hidden", given, statement, parts, hides)


def class_by_class(level: int, matrix: Matrix, given: Values) -> Problem:
    recall = Number(
        "recall",
        "What is the recall on threats?",
        RECALL,
        hints=["Use the row of true threats.", "Divide those labelled threats by the row's total."],
    )
    precision = Number(
        "precision",
        "What is the precision on threats?",
        PRECISION,
        hints=[
            "Use the column of comments that were labelled threats.",
            "Divide the true threats by the column's total.",
        ],
        working=["Both fine comments and spam can be false alarms."],
    )
    per_class = {formula.name: metrics.per_class(matrix, formula).tolist() for formula in (RECALL, PRECISION, F1)}
    working = table(["", *CLASSES], *([name, *values] for name, values in per_class.items()))

    def macro(formula: Symbol, on_threats: Expr) -> Number:
        others = zip(CLASSES[:2], per_class[formula.name], strict=False)
        mean = total(*(define(name, score) for name, score in others), define("threat", on_threats)) / len(CLASSES)
        pooled = Slip("macro-is-micro", accuracy_of(matrix), "That pools or weights the classes. Each has one vote.")
        return Number(
            f"macro-{formula.name.lower()}",
            f"What is the macro {formula.name}: the plain mean of each class's {formula.name}?",
            define(f"macro {formula.name}", mean),
            [pooled],
            without=SWAPPED_RATES,
            hints=["Score each class against the other two together.", "Add the three scores, and divide by 3."],
            working=[working],
        )

    hides = Reveal(
        f"The model is right about {percent(per_class['recall'][0])} of fine comments, and catches "
        f"{percent(per_class['recall'][2])} of threats. A macro average shows that something is wrong, but only the "
        "table of classes shows what.",
        [working],
        {"threats are the weakest class": all(values[2] == min(values) for values in per_class.values())},
    )
    statement: list[Block] = ["Here is that day in full.", matrix_table(matrix)]
    macro_recall, macro_f1 = macro(RECALL, RECALL), macro(F1, f1_at(PRECISION))
    parts = by_level(level, [recall, precision], [precision, macro_recall], [precision, macro_f1])
    return asking("micro-macro-weighted", given, statement, parts, hides, matrix=matrix)


def review_queue(draw: Draw, level: int) -> Problem:
    given = draw({FEE: (2, 3, 4, 5), LOSS: (20, 25, 40, 50, 60)})
    statement = (
        "Moderators can now review comments. The model gives each a calibrated probability p of being a threat. Every "
        f"review costs R = {money(given[FEE])}, and the forum prices a threat left up at L = {money(given[LOSS])}."
    )
    if level == 3:
        given |= draw({CATCH: (0.6, 0.75, 0.8)})
        with_review, solution = FEE + P * (1 - CATCH) * LOSS, FEE / (CATCH * LOSS)
        statement += f" A moderator removes a share k = {exact(given[CATCH])} of the threats seen, and nothing else."
    else:
        with_review, solution = FEE, FEE / LOSS
        statement += " A moderator is always right."
    gain = Formula(
        "gain",
        "How much does reviewing one comment save on average, after its cost?",
        P * LOSS - FEE,
        [P, FEE, LOSS],
        [fee_on_alarms_only(P * LOSS - (1 - P) * FEE)],
        hints=[
            "What does it cost, on average, to leave the comment alone?",
            "Subtract the cost of the review from that.",
        ],
        working=["A review saves L with chance p, and costs R whatever it finds."],
    )
    why = "A review costs R whatever it finds, and each threat that stays up costs L."
    wrong = fee_on_alarms_only(with_review - P * FEE < P * LOSS)
    derivation = break_even("a review", with_review < P * LOSS, why, solution, list(given), wrong)
    recalled = solution / (1 + solution)
    threshold = Number(
        "threshold",
        "Above what p is a review worth its cost?",
        solution,
        [fee_on_alarms_only(recalled)],
        hints=[
            "Find the p at which a review saves just what it costs.",
            "The saving is L, times the chance that the review removes a threat.",
        ],
    )
    hides = Reveal(
        "The textbook threshold assumes that right calls are free, but a review is paid for even when it finds a "
        f"threat. Forgetting that gives {number(evaluate(recalled, given), 3)} in place of "
        f"{number(evaluate(solution, given), 3)}, and buys reviews that lose money.",
        [crossing_costs({"review": with_review, "leave": P * LOSS}, given, evaluate(solution, given))],
        {"the textbook cut is too low": evaluate(recalled - solution, given) < 0},
    )
    return asking("threshold-review-fee", given, [statement], [gain if level == 1 else derivation, threshold], hides)
