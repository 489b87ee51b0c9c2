from problems.common.detectors import detector
from problems.follow_ups.review_capacity import capacity_of, review_capacity
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import capitalized, number, percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import reversal
from problems.metrics import roc_auc


def _measured(blocks: list[tuple[int, int]], k: int) -> dict[str, float]:
    """`blocks` is a ranking from the top, as runs of one label: the label, and the length of the run."""
    labels = [label for label, size in blocks for _ in range(size)]
    return {"ROC-AUC": roc_auc(labels, range(len(labels), 0, -1)), f"precision at {k}": sum(labels[:k]) / k}


@family(level=2, kinds="explain")
def talk_limited_reviews(draw: Draw) -> Problem:
    """What do you measure when reviews are limited?"""
    story, k = detector(draw), capacity_of(draw)
    at_k = f"precision at {k}"
    sharp = _measured([(1, k * 4 // 5), (0, 10 * k), (1, k * 6 // 5), (0, 8 * k)], k)
    broad = _measured([(1, k // 5), (0, k), (1, k * 9 // 5), (0, 17 * k)], k)
    return Problem(
        {},
        statement=[
            f"{capitalized(story.model)} scores {story.items} by how likely they are to be {story.positive}. A team "
            f"reviews the highest-scoring ones by hand, and has time for {k} a day."
        ],
        parts=[
            Explain(
                "answer",
                "The team can review only so many cases a day. What do you measure?",
                f"I measure precision at {k}: the share of each day's top {k} that are really {story.positive}. The "
                "team sees only those cases, so ROC-AUC over the whole ranking can mislead. I also estimate recall "
                f"at {k}, using later labels or a random sample of the rest. Comparing it with the best recall that "
                "this capacity allows shows whether we need a better model or more reviewers. If some cases matter "
                "more, I rank by expected loss and measure the loss prevented.",
                [
                    "Measure precision at k, where k is the review capacity, rather than a metric of the whole "
                    "ranking.",
                    "Report recall at k too, and remember that capacity limits it.",
                    "If cases differ in value, rank by expected loss and measure the loss prevented.",
                ],
                follow_ups(draw, {review_capacity: 0}),
                hints=["Think about which part of the ranking the team ever sees."],
            )
        ],
        hides=reversal(
            f"The model with the higher ROC-AUC can have fewer positives in its top {k}. Here the new model raises "
            f"ROC-AUC from {number(sharp['ROC-AUC'], 2)} to {number(broad['ROC-AUC'], 2)}, because it moves up many "
            "positives from far down the ranking. But it also moves some negatives to the top, so precision at "
            f"{k} falls from {percent(sharp[at_k])} to {percent(broad[at_k])}.",
            {"Old model": sharp, "New model": broad},
            first={"ROC-AUC": "lower", at_k: "higher"},
        ),
    )
