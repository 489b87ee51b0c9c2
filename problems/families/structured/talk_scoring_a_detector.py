from problems import metrics
from problems.follow_ups.matching_boxes import LOOSE, OBJECTS, STRICT, detected_object, matching_boxes, uniform_ap
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot


@family(level=2, kinds="explain")
def talk_scoring_a_detector(draw: Draw) -> Problem:
    """How is an object detector scored?"""
    thing, shift = detected_object(draw), draw.pick("shift", (15, 20, 25, 30))
    ious = {
        f"Shifted by {each} pixels": metrics.box_iou((0, 0, 100, 100), (each, 0, 100 + each, 100))
        for each in (5, shift)
    }
    scores = {
        name: {"IoU": iou, **{f"AP at {each}": uniform_ap(iou, each) for each in (LOOSE, STRICT)}}
        for name, iou in ious.items()
    }
    return Problem(
        {},
        statement=[
            f"A detector finds {thing}s and {draw.pick('other classes', (4, 9, 19))} other kinds of object in "
            f"{OBJECTS[thing]}. It outputs boxes, each with a class and a confidence."
        ],
        parts=[
            Explain(
                "answer",
                "How is an object detector scored? Walk me through IoU and mAP.",
                "The usual score is mean average precision, or mAP. IoU is the area of two boxes' intersection "
                "divided by that of their union. For each class, I sort the boxes by confidence. A box is a true "
                "positive if its IoU with a still unmatched object reaches a threshold, such as 0.5. Other boxes, "
                "including duplicates, are false positives. That gives a precision-recall curve, whose area is the "
                "class's AP, and mAP averages over classes. The COCO benchmark also averages over stricter IoU "
                "thresholds, which rewards tighter boxes.",
                [
                    "IoU is the intersection of two boxes divided by their union.",
                    "A box must reach an IoU threshold, and a duplicate box is a false positive.",
                    "AP summarizes one class's precision-recall curve, and mAP averages it over classes.",
                    "The result depends on the IoU threshold, so state which thresholds you used.",
                ],
                follow_ups(draw, {matching_boxes: 1}),
                hints=["First decide when one box counts as correct. Then treat the boxes as a ranked list."],
            )
        ],
        hides=blind_spot(
            f"AP at an IoU threshold of {LOOSE} cannot tell tight boxes from loose ones. Say each {thing}'s true box "
            "is 100 by 100 pixels, and the detector outputs one box of that size, shifted sideways. Shifts of 5 and "
            f"{shift} pixels both give a perfect AP at {LOOSE}. The stricter threshold of {STRICT} separates them.",
            scores,
            same=f"AP at {LOOSE}",
            moves=f"AP at {STRICT}",
        ),
    )
