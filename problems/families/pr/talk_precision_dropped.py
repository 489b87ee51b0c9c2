from problems.common.detectors import detector
from problems.follow_ups.precision_follows_prevalence import (
    TESTED_SHARE,
    at_prevalence,
    live_share,
    precision_follows_prevalence,
)
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics.formulas import FPR, PRECISION, RECALL


@family(level=2, kinds="explain")
def talk_precision_dropped(draw: Draw) -> Problem:
    """Precision dropped after launch. Why?"""
    story, share = detector(draw), live_share(draw)
    scores = {
        f"{percent(each)} positive": measured([RECALL, FPR, PRECISION], at_prevalence(each).cells)
        for each in (TESTED_SHARE, share)
    }
    tested, live = (each["precision"] for each in scores.values())
    return Problem(
        {},
        statement=[
            f"{story.opening} Its precision was {percent(tested, 2)} on the test set, and is much lower in "
            "production. The model and its threshold have not changed."
        ],
        parts=[
            Explain(
                "answer",
                "Precision dropped after launch, with the same model. Why might that be?",
                "I would check the base rate first. If positives are rarer in production than in the test set, there "
                "are more false positives for each true positive, so precision falls even with the same recall and "
                "false positive rate (FPR). To confirm, I would label a random production sample and measure recall "
                "and FPR. If both are unchanged, the base rate explains the drop. If either got worse, I would look "
                "for data drift, a pipeline bug or leakage in the test set.",
                [
                    "Precision falls when positives become rarer, even at the same recall and false positive rate.",
                    "The inputs may also have changed, through data drift or a pipeline bug.",
                    "Compare recall and FPR on labeled production data, to tell a base rate change from other causes.",
                ],
                follow_ups(draw, {precision_follows_prevalence: 0}),
                hints=["Ask what could differ between the test set and production, other than the model."],
            )
        ],
        hides=blind_spot(
            f"Precision can fall while the model treats each class exactly as before. If the share of {story.positive} "
            f"{story.items} falls from {percent(TESTED_SHARE)} to {percent(share)}, precision falls from "
            f"{percent(tested, 2)} to {percent(live, 2)} at the same recall and FPR. Estimate precision at the "
            "production base rate before you launch.",
            scores,
            same="recall",
            moves="precision",
        ),
    )
