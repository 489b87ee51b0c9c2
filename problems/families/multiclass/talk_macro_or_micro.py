from problems.follow_ups.margin_of_error import margin_of_error
from problems.follow_ups.micro_or_macro import class_table, matrix_with, micro_or_macro, sorter
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import capitalized, percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import F1
from problems.metrics.multiclass import Average, class_average, per_class

AVERAGES: tuple[Average, ...] = ("micro", "weighted", "macro")


@family(level=2, kinds="explain")
def talk_macro_or_micro(draw: Draw) -> Problem:
    """Macro, micro or weighted averaging?"""
    story = sorter(draw)
    audience = draw.pick("audience", ("a dashboard", "a launch review", "a model comparison"))
    matrix = matrix_with((0.95, draw.pick("second recall", (0.7, 0.8)), draw.pick("third recall", (0.05, 0.1))))
    micro, weighted, macro = (class_average(matrix, F1, average) for average in AVERAGES)
    weakest = min(per_class(matrix, F1))
    return Problem(
        {},
        statement=[
            f"{capitalized(story.task)}, and “{story.classes[0]}” is by far the most common class. You need one F1 "
            f"score for {audience}."
        ],
        parts=[
            Explain(
                "answer",
                "Would you use macro, micro or weighted averaging? Why do they differ?",
                "It depends on whether each example or each class should count equally. Micro F1 pools the counts, "
                "so large classes dominate, and with one label per example it equals accuracy. Macro F1 averages the "
                "per-class scores equally, so it exposes a weak rare class, though small classes make it noisy. "
                "Weighted F1 weights each class by its size, so it can hide that class too. If rare classes matter, "
                "I use macro F1 and show the per-class scores.",
                [
                    "Micro averaging weights examples equally and macro averaging weights classes equally.",
                    "With one label per example, micro F1 equals accuracy.",
                    "Weighting by class size can also hide a weak rare class.",
                    "A rare class's score rests on few examples, which makes the macro average noisy.",
                    "Choose by whether rare classes matter, and report the per-class scores too.",
                ],
                follow_ups(draw, {micro_or_macro: 0, margin_of_error: 3}),
                hints=["For each average, ask how much weight a rare class gets."],
            )
        ],
        hides=Reveal(
            "A weighted average sounds like a fix for class imbalance, but it gives a rare class little weight. In "
            f"this example, the “{story.classes[2]}” class has an F1 of {percent(weakest)}. Micro F1 is still "
            f"{percent(micro)} and weighted F1 is {percent(weighted)}. Macro F1 drops to {percent(macro)}, and only "
            "the per-class scores show which class is failing.",
            [class_table(story, matrix, F1)],
            {
                "the last class is the weakest": per_class(matrix, F1)[2] == weakest,
                "macro F1 is far below the others": macro + 0.15 < min(micro, weighted),
            },
        ),
    )
