from problems.follow_ups.fairness_metrics_conflict import fairness_metrics_conflict
from problems.follow_ups.margin_of_error import margin_of_error
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.metrics import precision_from_rates


@family(level=3, kinds="explain")
def talk_fairness_conflict(draw: Draw) -> Problem:
    """One fairness metric passes, another fails: what now?"""
    model = draw.pick(
        "model", ("a loan approval model", "a resume screening model", "a medical triage model", "a fraud model")
    )
    groups = draw.pick("groups", ("two age groups", "two regions", "two language groups"))
    recall, fpr = 0.8, 0.1
    scores = {
        name: {
            "prevalence": share,
            "recall": recall,
            "FPR": fpr,
            "precision": precision_from_rates(tpr=recall, fpr=fpr, prevalence=share),
        }
        for name, share in {"First group": 0.1, "Second group": 0.3}.items()
    }
    return Problem(
        {},
        statement=[
            f"An audit compares {model} across {groups}. Recall and the false positive rate match, but precision does "
            "not."
        ],
        parts=[
            Explain(
                "answer",
                "One fairness metric passes and another fails. What do you do now?",
                "I would choose between the metrics based on harm. This pattern means that prevalence differs "
                "between the groups. In that case, a model with both true and false positives cannot equalize "
                "recall, the false positive rate and precision at once. First I would check that the gap is larger "
                "than noise and that the labels are not biased. Then I would agree with the product and legal teams "
                "on which error hurts people most, equalize that rate, and report the remaining gap.",
                [
                    "With different prevalences, recall, the false positive rate and precision generally cannot all "
                    "match.",
                    "Choose the metric based on which error harms people most, and report the remaining gap.",
                    "Check that the gap is not sampling noise or a result of biased labels.",
                ],
                follow_ups(draw, {fairness_metrics_conflict: 0, margin_of_error: 2}),
                hints=["Ask what else precision depends on."],
            )
        ],
        hides=blind_spot(
            "Equal error rates do not give equal precision. This model has the same recall and false positive rate "
            "(FPR) in both groups. The group with the lower prevalence has more negatives for each positive, so a "
            "positive prediction is less likely to be correct there.",
            scores,
            same="recall",
            moves="precision",
        ),
    )
