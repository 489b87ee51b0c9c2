from problems.common.detectors import detector
from problems.follow_ups.accuracy_against_baseline import EXAMPLES, accuracy_against_baseline, positives_in
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics import Confusion
from problems.metrics.formulas import ACCURACY, RECALL


@family(level=1, kinds="explain")
def talk_why_not_accuracy(draw: Draw) -> Problem:
    """Why not just use accuracy?"""
    story, positives = detector(draw), positives_in(draw)
    negatives, half = EXAMPLES - positives, positives // 2
    nothing = measured([ACCURACY, RECALL], Confusion(0, 0, positives, negatives).cells)
    useful = measured([ACCURACY, RECALL], Confusion(half, half, half, negatives - half).cells)
    return Problem(
        {},
        statement=[f"{story.opening} About {percent(positives / EXAMPLES)} of {story.items} are {story.positive}."],
        parts=[
            Explain(
                "answer",
                "Why not just use accuracy to evaluate this model?",
                "Because of class imbalance. A model that flags nothing already has an accuracy of "
                f"{percent(nothing['accuracy'])}, and it finds no positives, so accuracy has to be compared with that "
                "baseline. Accuracy also treats a false positive and a false negative as equally costly, which they "
                "rarely are. I would report precision and recall at the threshold that we plan to use, and the "
                "expected cost if we know what each error costs.",
                [
                    "With class imbalance, always predicting the majority class already gives a high accuracy.",
                    "Accuracy treats false positives and false negatives as equally costly.",
                    "Precision and recall, or the expected cost, show how well the rare class is handled.",
                ],
                follow_ups(draw, {accuracy_against_baseline: 0}),
                hints=["Think of the simplest model that would score well on these data."],
            )
        ],
        hides=blind_spot(
            "Accuracy can be the same for a useless model and a useful one. Flagging nothing gives an accuracy of "
            f"{percent(nothing['accuracy'])}. So does a model that finds half of the {story.positive} {story.items} "
            "with one false positive for each true positive. Recall tells the two apart.",
            {"Flag nothing": nothing, "Find half": useful},
            same="accuracy",
            moves="recall",
        ),
    )
