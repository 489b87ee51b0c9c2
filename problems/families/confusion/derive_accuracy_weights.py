from problems.common.detectors import detector
from problems.families.confusion._counts import THOUSANDTH
from problems.kit.blocks import Plot, series, table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

N = Symbol("N")
P = Symbol("p", domain=UNIT, aliases=("prevalence",))
R = Symbol("R", domain=UNIT, aliases=("recall",))
S = Symbol("S", domain=UNIT, aliases=("specificity",))
ACCURACY = P * R + (1 - P) * S
BALANCED = define(
    "balanced accuracy",
    (R + S) / 2,
    Slip("balanced-is-plain", ACCURACY, "That is plain accuracy. Balanced accuracy ignores the sizes of the classes."),
)

WEIGHTS = Derivation(
    "weights",
    "Derive accuracy: write it as the right calls among N rows, over N; then simplify until N is gone.",
    [
        Step(
            (N * P * R + N * (1 - P) * S) / N,
            "Of the N·p positives a share R is called right, and of the N·(1 − p) negatives a share S.",
            "setup",
            milestone="right calls over N",
            label="accuracy",
            slips=[
                Slip(
                    "class-weights-swapped",
                    (N * (1 - P) * R + N * P * S) / N,
                    "The classes are swapped: recall is measured on the positives, and there are N·p of them.",
                ),
                Slip(
                    "false-alarms-counted-right",
                    (N * P * R + N * (1 - P) * (1 - S)) / N,
                    "1 − S is the share of the negatives that are flagged, and those are wrong calls.",
                ),
            ],
        ),
        Step(
            ACCURACY,
            "N cancels, and leaves a weighted mean.",
            milestone="without N",
            form="simplified",
            label="accuracy",
        ),
    ],
    symbols=[N, P, R, S],
    hints=["How many rows are positive, and how many of those are caught?", "Do the same for the negatives, and add."],
)


@family(level=2, kinds="derivation number choice")
def derive_accuracy_weights(draw: Draw) -> Problem:
    """Accuracy from recall and specificity"""
    story = detector(draw)
    old = draw({P: (0.02, 0.05, 0.1, 0.2), R: steps(0.4, 0.65, 0.05), S: steps(0.94, 0.99, 0.01)})
    gain, loss = (
        draw.pick("recall gained", steps(0.15, 0.3, 0.05)),
        draw.pick("specificity lost", steps(0.01, 0.05, 0.01)),
    )
    new = {**old, R: old[R] + gain, S: old[S] - loss}
    rises = draw.steady.flip("accuracy rises")
    gained, lost = old[P] * gain, (1 - old[P]) * loss
    require(gained > 1.2 * lost if rises else lost > 1.2 * gained, "accuracy moves the other way")
    balance = f"The gain in recall adds {number(gained)} to accuracy, and the loss of specificity takes {number(lost)}."
    models = {"Current": old, "Retrained": new}
    lines = [
        series(name, [0, 1], [evaluate(ACCURACY, {**rates, P: p}) for p in (0, 1)]) for name, rates in models.items()
    ]
    crossing = loss / (gain + loss)
    return Problem(
        old,
        statement=[
            f"{story.opening} It has recall R and specificity S, and a share p of all {story.items} are "
            f"{story.positive}.",
            table(["", "Recall R", "Specificity S"], *([name, rates[R], rates[S]] for name, rates in models.items())),
        ],
        parts=[
            WEIGHTS,
            Number(
                "balanced",
                "What is the balanced accuracy of the current model?",
                BALANCED,
                tolerance=THOUSANDTH,
                hints=["It is the accuracy that the model would have if the classes were the same size."],
            ),
            Choice(
                "winner",
                f"Here p = {exact(old[P])}. Which model has the higher plain accuracy?",
                [
                    Option(
                        "Retrained: its gain on the positives counts for more", rises, balance, "rates-weighted-alike"
                    ),
                    Option(
                        "Current: its lead on the negatives counts for more",
                        not rises,
                        balance,
                        "majority-always-decides",
                    ),
                ],
                hints=["Multiply each change by the share of rows that it applies to."],
            ),
        ],
        hides=Reveal(
            "Accuracy mostly measures the large class: here one point of specificity is worth "
            f"{number((1 - old[P]) / old[P])} points of recall. The retrained model is the more accurate only where "
            f"more than {percent(crossing)} of {story.items} are {story.positive}, so the test set's mix picks the "
            "winner.",
            [Plot("prevalence p", "accuracy", lines)],
            {
                "they tie at the crossing": abs(
                    evaluate(ACCURACY, {**old, P: crossing}) - evaluate(ACCURACY, {**new, P: crossing})
                )
                < 1e-12
            },
        ),
        data={"retrained": [new[R], new[S]]},
    )
