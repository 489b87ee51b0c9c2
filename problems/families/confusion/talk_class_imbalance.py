from problems.common.detectors import detector
from problems.follow_ups.accuracy_against_baseline import accuracy_against_baseline
from problems.follow_ups.balanced_test_set import balanced_test_set
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics import Confusion
from problems.metrics.formulas import F1, PRECISION, RECALL


@family(level=2, kinds="explain")
def talk_class_imbalance(draw: Draw) -> Problem:
    """How do you handle class imbalance?"""
    story = detector(draw)
    proposal = draw.pick(
        "proposal", ("oversampling the positives", "downsampling the negatives", "adding class weights")
    )
    caught, ratio = draw.pick("caught", (70, 80, 90)), draw.pick("negatives per positive", (20, 50, 100))
    balanced, production = (
        measured([RECALL, PRECISION, F1], Confusion(caught, 10 * times, 100 - caught, 90 * times).cells)
        for times in (1, ratio)
    )
    return Problem(
        {},
        statement=[
            f"{story.opening} Only a small share of {story.items} are {story.positive}, and a colleague suggests "
            f"{proposal}."
        ],
        parts=[
            Explain(
                "answer",
                "How do you handle class imbalance?",
                "I fix the evaluation first. Accuracy is high even for a model that flags nothing, so I use "
                "precision and recall, or the expected cost, on a test set with the real class balance. Then I tune "
                "the threshold, which is often enough. If it is not, I try class weights or resampling, on the "
                "training data only. Both distort the predicted probabilities, so I recalibrate if we need those. "
                "More labeled positives help too.",
                [
                    "Accuracy is high for a trivial model, so use precision and recall, or the expected cost.",
                    "Resample only the training data, and evaluate at the real class balance.",
                    "Tune the threshold before changing the training data.",
                    "Class weights and resampling distort the predicted probabilities.",
                ],
                follow_ups(draw, {balanced_test_set: 1, accuracy_against_baseline: 0}),
                hints=["Cover three things: the metric, the threshold and the training data."],
            )
        ],
        hides=blind_spot(
            f"Balancing the test set inflates precision when positives are rare. Take a model with a recall of "
            f"{caught}% and a false positive rate of 10%. Its precision is {percent(balanced['precision'])} on a "
            f"balanced test set, but {percent(production['precision'])} with {ratio} negatives per positive. Split "
            "the data first, and resample only the training set.",
            {"Balanced test set": balanced, "Real class balance": production},
            same="recall",
            moves="precision",
        ),
    )
