"""The stages that adapt and explain."""

import numpy as np

from problems.kit.blocks import Block, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, as_expression, define
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import F1, FN, PRECISION, RECALL, TP
from problems.scenarios._carried import decided_by
from problems.scenarios._decisions import SWAPPED_RATES, f1_at
from problems.scenarios._parts import asking, either
from problems.scenarios.content_moderation.facts import CLASSES, COMMENTS, Matrix, macro_average, matrix_table

SURGE, GOAL = Symbol("m"), Symbol("goal")


def surge_day(draw: Draw, matrix: Matrix, cells: Values) -> Problem:
    given = {**cells, **draw({SURGE: (3, 4, 5, 6), GOAL: (0.75, 0.8, 0.9)})}
    goal = as_expression(given[GOAL])
    during = {TP: SURGE * TP, FN: SURGE * FN}
    precision = define("precision_surge", SURGE * PRECISION / (SURGE * PRECISION + (1 - PRECISION)))
    ladder = [
        Number(
            "missed",
            "How many threats does the model fail to classify as threats on the day of the surge?",
            SURGE * FN,
            [
                Slip(
                    "misses-of-one-label",
                    SURGE * matrix[2][0],
                    "You counted only the threats that were predicted to be harmless. Threats that were predicted to "
                    "be spam are false negatives too.",
                )
            ],
            tolerance=EXACT,
            hints=[
                "Count the actual threats that are predicted to be any other class on an ordinary day.",
                "Multiply that number of false negatives by m.",
            ],
        ),
        Number(
            "raid-precision",
            "What is the model's precision on threats on the day of the surge?",
            precision,
            [
                Slip(
                    "precision-ignores-mix",
                    PRECISION,
                    "You gave the precision for an ordinary day. Precision changes with prevalence, even when the "
                    "model is the same.",
                )
            ],
            without=["precision-is-recall"],
            hints=[
                "True positives are multiplied by m. Work out what happens to false positives.",
                "False positives come from the other two classes, so their number does not change.",
            ],
            working=["The surge multiplies the true positives by m, and leaves the false positives unchanged."],
        ),
        Number(
            "raid-f1",
            "What is the model's F1 score on threats on the day of the surge?",
            f1_at(precision),
            [
                Slip(
                    "f1-ignores-mix",
                    F1,
                    "You gave the F1 for an ordinary day. F1 is built from precision, so it changes with prevalence.",
                )
            ],
            without=SWAPPED_RATES,
            hints=[
                "Work out how the surge affects precision and recall separately.",
                "True positives and false negatives are both multiplied by m, and false positives do not change.",
            ],
            working=["The surge changes precision but not recall. F1 is the harmonic mean of the two."],
        ),
        Number(
            "surge-needed",
            f"How large would m have to be for the precision on threats to reach {percent(given[GOAL])}?",
            goal * (1 - PRECISION) / ((1 - goal) * PRECISION),
            [
                Slip(
                    "prior-shift-rates",
                    GOAL / PRECISION,
                    "You assumed that precision is multiplied by m. The surge multiplies the odds TP/FP by m, not the "
                    "precision.",
                )
            ],
            without=["precision-is-recall"],
            hints=[
                "The surge multiplies TP/FP, the odds that a predicted threat is real, by m.",
                "Convert the target precision to odds, then divide by the odds on an ordinary day.",
            ],
            working=["Divide the odds of the required precision by the odds of the precision on an ordinary day."],
        ),
    ]
    surge = {**given, **{cell: evaluate(count, given) for cell, count in during.items()}}
    before, after = ({**measured([RECALL, PRECISION, F1], each), "FN": each[FN]} for each in (given, surge))
    hides = Reveal(
        "Precision and F1 rise during the surge, although the model is no better. This is label shift: threats are "
        "more common, so they make up more of the flagged comments. Recall stays the same, and users see "
        f"{exact(given[SURGE])} times as many missed threats (FN). Monitor that count as well as the rates.",
        [score_table({"Ordinary day": before, "Surge": after})],
        {"F1 rises": after["F1"] > before["F1"], "recall stays": np.isclose(after["recall"], before["recall"]).item()},
    )
    statement: list[Block] = [
        f"One day, a coordinated attack causes a surge: there are m = {exact(given[SURGE])} times as many threats as "
        "on the ordinary day below. The numbers of harmless and spam comments are unchanged, and so are the model's "
        "error rates within each class.",
        matrix_table(matrix),
    ]
    return asking("derive-precision-prevalence", given, statement, ladder, hides)


def replacement(draw: Draw, matrix: Matrix, cells: Values) -> Problem:
    sizes, old = [sum(row) for row in matrix], [row[index] for index, row in enumerate(matrix)]
    new_wins, step = draw.steady.flip("new model wins"), draw.pick("threat step", (4, 6, 8))
    spam_step = draw.pick("spam step", (20, 30, 40))
    changes = (-2 * spam_step, -spam_step, step) if new_wins else (2 * spam_step, spam_step, -step)
    new = [right + change for right, change in zip(old, changes, strict=True)]
    scores = {
        name: {"accuracy": sum(right) / COMMENTS, "macro recall": float(np.mean(np.divide(right, sizes)))}
        for name, right in (("Current", old), ("New", new))
    }
    gains = {metric: scores["New"][metric] - scores["Current"][metric] for metric in scores["New"]}
    require(abs(gains["macro recall"]) > 0.01, "the models are too close")
    current, rival = (number(row["macro recall"], 3) for row in scores.values())
    winner = "new" if new_wins else "current"
    call = either(
        "The team agreed in advance to use the model with the higher macro recall. Which model is that?",
        "The current one",
        "The new one",
        first_wins=gains["macro recall"] < 0,
        because=(
            f"The {winner} model has the higher macro recall. It is {current} for the current model and {rival} for "
            "the new one."
        ),
        hint=(
            "For each model, divide the correct predictions in each class by the size of that class, then average the "
            "three recalls."
        ),
    )
    pitch = Explain(
        "pitch",
        "Explain the trade-off to the head of safety in under a minute, and say how confident you are.",
        f"By the rule that we agreed on, the {winner} model wins. It catches {step} more of the day's {sizes[2]} "
        f"threats, but misclassifies {3 * spam_step} more of the other comments. That is about "
        f"{number(3 * spam_step / step, 2)} extra errors for each extra threat caught, and whether that is acceptable "
        f"is a policy decision. With only {sizes[2]} threats in the sample, the difference is uncertain, so I would "
        "label more data before we rely on it.",
        [
            "Describes the trade-off in numbers of comments instead of metrics",
            "Says that the cost of a missed threat is a policy decision",
            "Warns that the sample contains few threats",
        ],
    )
    hides = Reveal(
        "Accuracy and macro recall choose different models. Accuracy weights every comment equally. Macro recall "
        f"weights every class equally, so one threat counts as much as {number(sizes[0] / sizes[2], 3)} harmless "
        "comments here. Choosing an average sets the relative cost of errors, so check that it matches the real costs.",
        [score_table(scores)],
        {"they disagree": gains["accuracy"] * gains["macro recall"] < 0},
    )
    statement: list[Block] = [
        "A new model is tested on the ordinary day. The table shows how many comments of each actual class each model "
        "classifies correctly.",
        table(["", *CLASSES], ["All comments", *sizes], ["Current model", *old], ["New model", *new]),
    ]
    call = decided_by(call, macro_average(matrix, RECALL, RECALL) > scores["New"]["macro recall"], cells)
    return asking("rare-class-hidden", {}, statement, [call, pitch], hides, new_right=new)
