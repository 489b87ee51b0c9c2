from problems.common.detectors import detector
from problems.follow_ups.margin_of_error import margin, margin_of_error
from problems.follow_ups.paired_disagreements import paired_disagreements
from problems.kit.blocks import table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal


@family(level=2, kinds="explain")
def talk_how_large_a_test_set(draw: Draw) -> Problem:
    """How large a test set do you need?"""
    story, prevalence = detector(draw), draw.pick("prevalence", (0.01, 0.02, 0.05))
    size = 10_000
    positives = size * prevalence
    rows = (
        [name, count, f"±{number(margin(count), 2)}"] for name, count in (("Accuracy", size), ("Recall", positives))
    )
    return Problem(
        {},
        statement=[f"{story.opening} Few {story.items} are {story.positive}, and each label costs money."],
        parts=[
            Explain(
                "answer",
                "How large a test set do you need?",
                "It depends on the margin of error that I can accept. For a rate, the 95% margin is at most about one "
                "over the square root of n, so 100 examples give 10 percentage points and 10,000 give one. "
                "Halving the margin takes four times the data. Here n is the metric's denominator, so for recall I "
                "need enough positives, and the same goes for each important slice. This assumes independent "
                "examples. To compare two models, I would size a paired test for the smallest gain that matters.",
                [
                    "The margin of error shrinks with the square root of the metric's denominator, such as the "
                    "positives for recall.",
                    "Start from the margin of error, or the smallest difference, that matters for the decision.",
                    "Duplicated or correlated examples count for less than independent ones.",
                    "Comparing two models calls for a paired test, whose noise depends on how often they disagree.",
                ],
                follow_ups(draw, {margin_of_error: 0, paired_disagreements: 3}),
                hints=["Work backward from how precise the estimate has to be."],
            )
        ],
        hides=Reveal(
            f"A large test set can be small for the metric that matters. With {exact(size)} {story.items} and a "
            f"prevalence of {percent(prevalence)}, recall rests on only {exact(positives)} positives. If both metrics "
            f"are 80%, the margin of error for recall is {number(margin(positives) / margin(size), 2)} times the "
            "margin for accuracy.",
            [table(["", "Denominator", "95% margin, in points"], *rows)],
            {"recall is much less certain": margin(positives) > 4 * margin(size)},
        ),
    )
