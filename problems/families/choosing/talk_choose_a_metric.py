from problems.common.detectors import detector
from problems.follow_ups.accuracy_against_baseline import accuracy_against_baseline
from problems.follow_ups.metric_from_use import disagreeing_models, metric_from_use
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import reversal


@family(level=3, kinds="explain")
def talk_choose_a_metric(draw: Draw) -> Problem:
    """How do you choose a metric for a new problem?"""
    story = detector(draw)
    asker = draw.pick("asker", ("The product manager", "Your team lead", "A new colleague"))
    return Problem(
        {},
        statement=[
            f"Your team is about to build {story.model} to find {story.positive} {story.items}. {asker} asks how you "
            "will know whether it is good."
        ],
        parts=[
            Explain(
                "answer",
                "How do you choose a metric for a new problem like this?",
                "I start from how the output will be used, and what each error costs. A review queue calls for "
                "precision at k. An automatic decision calls for the expected cost at its threshold. A score that is "
                "read as a probability calls for log loss or the Brier score. I pick one primary metric with a few "
                "guardrails, and compare the model with a trivial baseline and the current system on representative "
                "data. Later, I check that the metric tracks the business outcome.",
                [
                    "Start from how the output is used, and what each error costs.",
                    "Compare with a baseline, such as a trivial model or the current system.",
                    "Pick one primary metric with guardrails, and measure it on representative data.",
                    "Check that the offline metric tracks the business outcome.",
                ],
                follow_ups(draw, {metric_from_use: 0, accuracy_against_baseline: 1}),
                hints=["Begin with the decision that the model supports, before you name any metric."],
            )
        ],
        hides=reversal(
            "There is often no best model until you know the use. On the same five examples, the first model ranks "
            "better, so it suits a review queue. The second model has a lower Brier score and makes fewer errors at "
            "0.5, so it suits a use that needs probabilities. Choose the metric before you see the results, "
            "or you may pick the one that favors your model.",
            disagreeing_models(),
            first={"ROC-AUC": "higher", "Precision at 2": "higher", "Brier score": "higher", "Errors at 0.5": "higher"},
        ),
    )
