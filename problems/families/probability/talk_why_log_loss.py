from problems import metrics
from problems.common.detectors import detector
from problems.follow_ups.losses_for_probabilities import losses_for_probabilities
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import listed
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

LABELS = (1, 1, 0, 0)
# The predictions for those four examples. Both get the last one wrong.
MODELS = {"Slightly wrong": (0.9, 0.9, 0.1, 0.6), "Confidently wrong": (0.9, 0.9, 0.1, 0.99)}


@family(level=2, kinds="explain")
def talk_why_log_loss(draw: Draw) -> Problem:
    """Why train on log loss, not accuracy or squared error?"""
    story = detector(draw)
    scores = {
        name: {
            "accuracy": sum((each > 0.5) == label for each, label in zip(predictions, LABELS, strict=True)) / 4,
            "Brier score": metrics.brier(LABELS, predictions),
            "log loss": metrics.log_loss(LABELS, predictions),
        }
        for name, predictions in MODELS.items()
    }
    return Problem(
        {},
        statement=[f"{story.opening} Its last layer is a sigmoid, and it is trained by gradient descent."],
        parts=[
            Explain(
                "answer",
                "Why train it on log loss, and not on accuracy or squared error?",
                "Log loss gives useful gradients, and it is minimized by the true probability. It is also the negative "
                "log-likelihood of the labels. Accuracy changes only when a prediction crosses the threshold, so its "
                "gradient is zero almost everywhere. Squared error is minimized by the true probability too, but "
                "through a sigmoid its gradient vanishes on confident wrong predictions. For logistic regression, log "
                "loss is convex in the weights, and squared error is not.",
                [
                    "Log loss and squared error reward the true probability, while accuracy ignores confidence.",
                    "Accuracy is flat almost everywhere, so it gives no gradient.",
                    "Through a sigmoid, the gradient of squared error vanishes on confident wrong predictions.",
                ],
                follow_ups(draw, {losses_for_probabilities: 0}),
                hints=["Ask what each loss does when a wrong prediction improves a little."],
            )
        ],
        hides=blind_spot(
            "Accuracy cannot tell a small error from a confident one. Two models give the same correct "
            f"predictions for three of four {story.items}. The fourth is {story.negative}, but they give it "
            f"probabilities of {listed(each[-1] for each in MODELS.values())} of being {story.positive}. Log loss "
            "penalizes the confident error heavily, which also makes it sensitive to wrong labels.",
            scores,
            same="accuracy",
            moves="log loss",
        ),
    )
