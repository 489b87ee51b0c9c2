from collections.abc import Mapping, Sequence

from problems import metrics
from problems.families.multiclass._classes import Sorter, matrix_table, sorter
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, Symbol, define, equation, total
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Number, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of, score_table
from problems.kit.tolerance import Tolerance
from problems.metrics.formulas import F1, PRECISION, RECALL
from problems.metrics.multiclass import Average

AVERAGES: tuple[Average, ...] = ("micro", "macro", "weighted")
METRICS = (PRECISION, RECALL, F1)
# Micro and weighted F1 often lie within 1% of each other.
CLOSE = Tolerance(absolute=0.002)
CLASS_F1 = "A class's F1 is twice its diagonal count, divided by the sum of its row total and its column total."


def _matrix(draw: Draw) -> list[list[int]]:
    """Actual classes on rows. The errors flow mostly one way, which keeps precision and recall apart."""
    sizes = draw.pick("sizes", ((70, 20, 10), (60, 30, 10), (150, 40, 10), (140, 40, 20)))
    a_to_b, a_to_c = draw.picks("common errors", (0, 2, 4, 8, 10), 2)
    b_to_a, b_to_c, c_to_a, c_to_b = draw.picks("rarer errors", range(5), 4)
    return [
        [sizes[0] - a_to_b - a_to_c, a_to_b, a_to_c],
        [b_to_a, sizes[1] - b_to_a - b_to_c, b_to_c],
        [c_to_a, c_to_b, sizes[2] - c_to_a - c_to_b],
    ]


def _by_class(matrix: Sequence[Sequence[int]], metric: Symbol) -> list[float]:
    return [float(value) for value in metrics.per_class(matrix, metric)]


def _against_accuracy(average: Average, metric: Symbol) -> str:
    """Why a micro or weighted average does, or need not, equal accuracy."""
    if average == "micro":
        return "Each error is one FP and one FN, so a micro average equals accuracy."
    if metric == RECALL:
        return (
            "Each class's size is also the denominator of its recall and cancels, so weighted recall equals accuracy."
        )
    return (
        f"Weighted {metric.name} need not equal accuracy. Of the weighted averages, only recall always does, "
        "because only recall divides by the class size."
    )


def _averages(matrix: Sequence[Sequence[int]], metric: Symbol) -> dict[str, float]:
    return {f"{average} {metric.name}": metrics.class_average(matrix, metric, average) for average in AVERAGES}


def _with_errors(matrix: Sequence[Sequence[int]], actual: int, count: int) -> list[list[int]]:
    """The matrix after `count` correct predictions of one class go to the next class instead."""
    changed = [list(row) for row in matrix]
    changed[actual][actual] -= count
    changed[actual][(actual + 1) % 3] += count
    return changed


def _ambiguous(story: Sorter, score: Mapping[tuple[Average, Symbol], float], accuracy: float) -> Reveal:
    aliases = [score["weighted", RECALL], *(score["micro", metric] for metric in METRICS)]
    return Reveal(
        "“F1” alone is ambiguous: here it could mean "
        f"{listed((number(score[each, F1], 3) for each in AVERAGES), 'or')}. With one label per example, micro "
        "precision, micro recall, micro F1 and weighted recall all equal accuracy. Only the macro average gives the "
        f"small {story.classes[2]} class equal weight. Always say which average you report.",
        [score_table({each: {metric.name: score[each, metric] for metric in METRICS} for each in AVERAGES})],
        {
            "four scores are accuracy": all(direction(accuracy, value) == "same" for value in aliases),
            "the other two weighted scores are visibly not": all(
                abs(score["weighted", metric] - accuracy) > 0.003 for metric in (PRECISION, F1)
            ),
        },
    )


def _rare_class_fails(story: Sorter, matrix: Sequence[Sequence[int]]) -> Reveal:
    ours, failing = _averages(matrix, F1), _averages(_with_errors(matrix, 2, matrix[2][2]), F1)
    micro_drop, macro_drop = (ours[name] - failing[name] for name in ("micro F1", "macro F1"))
    return Reveal(
        f"A micro average can hide the failure of a rare class. If the model got every {story.classes[2]} example "
        f"wrong, micro F1 would fall by only {number(micro_drop, 2)}, while macro F1 would fall by "
        f"{number(macro_drop, 2)}. Under class imbalance, report the macro average and the per-class scores too.",
        [score_table({"This model": ours, f"All wrong on “{story.classes[2]}”": failing})],
        {"macro falls far more": macro_drop > 2.5 * micro_drop > 0},
    )


def _macro_is_noisy(story: Sorter, matrix: Sequence[Sequence[int]]) -> Reveal:
    common, _, rare = story.classes
    ours, on_common, on_rare = (
        _averages(each, RECALL) for each in (matrix, _with_errors(matrix, 0, 2), _with_errors(matrix, 2, 2))
    )
    small_drop, large_drop = (ours["macro recall"] - each["macro recall"] for each in (on_common, on_rare))
    return Reveal(
        f"A macro average is noisy when a class is small. Two more errors on the {sum(matrix[2])} {rare} examples "
        f"lower macro recall by {number(large_drop, 2)}, while two more on the {common} class lower it by only "
        f"{number(small_drop, 2)}. Report the class sizes, and use a confidence interval before you trust a small "
        "difference in a macro average.",
        [score_table({"This model": ours, f"+2 errors on {common}": on_common, f"+2 errors on {rare}": on_rare})],
        {"the rare class moves it far more": matrix[2][2] >= 2 and large_drop > 5 * small_drop},
    )


@family(level=2, kinds="number choice")
def micro_macro_weighted(draw: Draw) -> Problem:
    """Micro, macro and weighted averages"""
    story, matrix = sorter(draw), _matrix(draw)
    sizes, right = [sum(row) for row in matrix], sum(matrix[index][index] for index in range(3))
    accuracy = right / sum(sizes)
    gap = abs(metrics.class_average(matrix, F1, "weighted") - accuracy)
    require(not CLOSE.accepts(gap, 0, widths=3), "weighted F1 is too near accuracy")
    score = {
        (average, metric): metrics.class_average(matrix, metric, average) for average in AVERAGES for metric in METRICS
    }
    rate, other = draw.steady.shuffled("rate", (PRECISION, RECALL))
    f1s = _by_class(matrix, F1)
    terms = (size * define(f"F1_{name}", f1) for name, size, f1 in zip(story.classes, sizes, f1s, strict=True))
    micro_f1, weighted_f1 = define("micro F1", score["micro", F1]), define("weighted F1", total(*terms) / sum(sizes))

    asks_for_equal = draw.steady.flip("asks for equal")
    worked_out = {
        (average, F1): [equation(formula, accuracy) if asks_for_equal else abs(formula - accuracy) > 0]
        for average, formula in (("micro", micro_f1), ("weighted", weighted_f1))
    }
    options = [
        Option(
            f"{average} {metric.name}",
            (direction(accuracy, score[average, metric]) == "same") == asks_for_equal,
            f"{_against_accuracy(average, metric)} Here {average} {metric.name} is {number(score[average, metric])}, "
            f"and accuracy is {number(accuracy)}.",
            right_if=worked_out.get((average, metric), ()),
        )
        for average, metric in draw.sample("options", [pair for pair in score if pair[0] != "macro"], 4)
    ]
    return Problem(
        {},
        statement=[
            f"A model classifies {story.items} into three classes. In this confusion matrix, rows are actual classes "
            "and columns are predicted classes.",
            matrix_table(story, matrix),
        ],
        parts=[
            Number(
                "micro-f1",
                "What is the micro-averaged F1?",
                micro_f1,
                [
                    Slip(
                        "macro-for-micro",
                        score["macro", F1],
                        "You computed macro F1, the mean of the per-class scores. Micro F1 pools the counts first.",
                    ),
                    Slip(
                        "weighted-for-micro",
                        score["weighted", F1],
                        "You computed weighted F1, which weights the per-class scores by class size. Micro F1 pools "
                        "the counts first.",
                    ),
                ],
                tolerance=CLOSE,
                hints=[
                    "Add up TP, FP and FN over the classes. Each error is an FP for one class and an FN for another."
                ],
                working=[
                    f"Summed over the classes, TP is {right}, and FP and FN are both {sum(sizes) - right}. So micro "
                    f"F1 is 2·TP/(2·TP + FP + FN) = {2 * right}/{2 * sum(sizes)}."
                ],
            ),
            Number(
                "macro",
                f"What is the macro-averaged {rate.name}?",
                define(f"macro {rate.name}", score["macro", rate]),
                [
                    Slip(
                        "matrix-transposed",
                        score["macro", other],
                        f"You computed macro {other.name} instead of macro {rate.name}. Check which axis has the "
                        "actual classes.",
                    ),
                    Slip(
                        "micro-for-macro",
                        accuracy,
                        "You pooled the counts, which gives the micro average. A macro average weights all classes "
                        "equally.",
                    ),
                    Slip(
                        "weighted-for-macro",
                        score["weighted", rate],
                        "You weighted the classes by size. A macro average weights all classes equally.",
                    ),
                ],
                hints=[
                    f"Divide each diagonal count by its {'column' if rate == PRECISION else 'row'} total, and take "
                    "the unweighted mean."
                ],
                working=[
                    f"Compute the {rate.name} of each class, then take the unweighted mean of the three values.",
                    table(["", *story.classes], [rate.name, *_by_class(matrix, rate)]),
                ],
            ),
            Number(
                "weighted-f1",
                "What is the weighted F1: the mean of the per-class F1 scores, weighted by actual class size "
                "(support)?",
                weighted_f1,
                [
                    Slip(
                        "macro-for-weighted",
                        score["macro", F1],
                        "You computed macro F1, the unweighted mean. Weighted F1 weights each class by its size.",
                    ),
                    Slip(
                        "micro-for-weighted",
                        accuracy,
                        "You computed accuracy, which equals micro F1. Weighted F1 averages the per-class F1 scores.",
                    ),
                ],
                tolerance=CLOSE,
                hints=[CLASS_F1],
                working=[CLASS_F1, table(["", *story.classes], ["F1", *f1s], ["Support", *sizes])],
            ),
            Choice(
                "accuracy",
                f"Which of these {'exactly equal' if asks_for_equal else 'differ from'} the model's accuracy? "
                "The weighted averages use the actual class sizes as weights.",
                options,
                several=True,
                hints=[
                    "Write out each average. Check whether the class sizes cancel, and compare the total FP with the "
                    "total FN."
                ],
            ),
        ],
        hides=one_of(
            draw, _ambiguous(story, score, accuracy), _rare_class_fails(story, matrix), _macro_is_noisy(story, matrix)
        ),
        data={
            "matrix": matrix,
            "rate": rate.name,
            "options": [option.text for option in options],
            "asks_for_equal": asks_for_equal,
        },
    )
