from problems.common.detectors import detector
from problems.follow_ups.margin_of_error import margin_of_error
from problems.follow_ups.paired_disagreements import ALPHA, EXAMPLES, LEAD, paired_disagreements
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import exact
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics import mcnemar


@family(level=2, kinds="explain")
def talk_is_it_really_better(draw: Draw) -> Problem:
    """One model scores a point higher: is it really better?"""
    story = detector(draw)
    change = draw.pick("change", ("with new features", "with a larger architecture", "with tuned hyperparameters"))
    scores = {
        name: {
            "only new is right": old + LEAD,
            "only old is right": old,
            "p-value": round(mcnemar(old + LEAD, old).p_value, 3),
        }
        for name, old in {"Similar models": 10, "Different models": 190}.items()
    }
    similar, different = (case["p-value"] for case in scores.values())
    return Problem(
        {},
        statement=[
            f"You retrain {story.model} {change}. On the same test set of {exact(EXAMPLES)} {story.items}, its "
            "accuracy is one percentage point higher than the old model's."
        ],
        parts=[
            Explain(
                "answer",
                "The new model scores a point higher. Is it really better?",
                "I cannot tell yet, because a test score has sampling noise, especially on few examples. Both models "
                "were scored on the same examples, so I would use a paired comparison: McNemar's test on the "
                "examples where they disagree, or a paired bootstrap interval for the difference. I would also ask "
                "how many variants were tried on this test set, and whether the gain holds across training seeds. If "
                "the gain is real, I would ask whether one point is worth the cost.",
                [
                    "Use a paired comparison, which depends on the examples where the models disagree.",
                    "A test score has sampling noise, which depends on the number of examples.",
                    "Trying many variants or seeds can produce a lucky winner.",
                    "A statistically significant gain may still be too small to matter.",
                ],
                follow_ups(draw, {paired_disagreements: 0, margin_of_error: 1}),
                hints=["Use the fact that both models were scored on the same examples."],
            )
        ],
        hides=Reveal(
            f"The same gap can be strong or weak evidence. In both rows, the new model gets {LEAD} more of the "
            f"{exact(EXAMPLES)} examples right. McNemar's test finds that significant when the models rarely disagree, "
            "but not when they disagree often. The two accuracies alone do not show which case you are in.",
            [score_table(scores)],
            {"only the similar models differ significantly": similar < ALPHA < different},
        ),
    )
