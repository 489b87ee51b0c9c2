from problems.common.detectors import detector
from problems.follow_ups.loss_against_metric import loss_against_metric
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import reversal
from problems.metrics import accuracy, log_loss


@family(level=1, kinds="explain")
def talk_loss_or_metric(draw: Draw) -> Problem:
    """How do a loss function and an evaluation metric differ?"""
    story, sure = detector(draw), draw.pick("confident probability", (0.9, 0.95, 0.99))
    metric = draw.pick("metric", ("accuracy", "F1", "precision and recall"))
    actual = [1, 1, 0, 0]
    predictions = {"Cautious model": [0.55, 0.55, 0.45, 0.45], "Confident model": [sure, 0.45, 1 - sure, 1 - sure]}
    scores = {
        name: {"Log loss": log_loss(actual, each), "Accuracy": accuracy(actual, [score > 0.5 for score in each])}
        for name, each in predictions.items()
    }
    return Problem(
        {},
        statement=[f"{story.opening} The team trains it on log loss, but reports {metric}."],
        parts=[
            Explain(
                "answer",
                "How do a loss function and an evaluation metric differ?",
                "The loss is what training minimizes, and the metric is how I judge whether the model is useful. For "
                "gradient descent, a loss needs useful gradients. A metric only needs to reflect the goal, so it can "
                "be a step function like accuracy, whose gradient is zero almost everywhere. The loss is then a "
                "proxy, and it can improve while the metric does not. So I train on the loss, and choose the model "
                "and threshold by the metric on validation data. Sometimes one function serves as both.",
                [
                    "Training minimizes the loss, while the metric measures what matters for the goal.",
                    "Gradient descent needs useful gradients, which metrics such as accuracy and F1 lack.",
                    "The loss is a proxy, so it can improve while the metric does not.",
                    "Select the model and the threshold by the metric, on validation data.",
                ],
                follow_ups(draw, {loss_against_metric: 2}),
                hints=["Why does nobody train a neural network directly on accuracy?"],
            )
        ],
        hides=reversal(
            "The loss and the metric can rank two models differently. On four examples, a cautious model gives the "
            f"true class a probability of 0.55 every time. A confident model gives it {sure} three times and 0.45 "
            "once. The confident model has the better log loss, but the worse accuracy at a threshold of 0.5.",
            scores,
            first={"Log loss": "higher", "Accuracy": "higher"},
        ),
    )
