from problems.common.detectors import detector
from problems.follow_ups.precision_or_recall import precision_or_recall
from problems.follow_ups.threshold_trade_off import threshold_trade_off
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot, measured
from problems.metrics import Confusion
from problems.metrics.formulas import PRECISION, RECALL


@family(level=1, kinds="explain")
def talk_precision_and_recall(draw: Draw) -> Problem:
    """Explain precision and recall to a product manager"""
    story = detector(draw)
    occasion = draw.pick("occasion", ("on its dashboard", "in its launch review", "in a weekly report"))
    caught = draw.pick("caught", (60, 80, 90))
    common, rare = (
        measured([RECALL, PRECISION], Confusion(caught, negatives // 20, 100 - caught, negatives * 19 // 20).cells)
        for negatives in (400, 10000)
    )
    return Problem(
        {},
        statement=[f"{story.opening} A product manager with no ML background sees precision and recall {occasion}."],
        parts=[
            Explain(
                "answer",
                "How would you explain precision and recall to that product manager?",
                f"Precision tells you how far to trust a flag: of the {story.items} that we flag, what share are "
                f"really {story.positive}? Recall tells you how much we catch: of all the {story.positive} "
                f"{story.items}, what share do we flag? Low precision means that many flags are false positives: "
                f"{story.negative} {story.items}. Low recall means many false negatives: {story.positive} "
                f"{story.items} that we miss. Flagging more catches more but usually lowers precision, so we choose a "
                "balance from what each error costs.",
                [
                    "Precision is the share of flags that are correct, and recall is the share of actual positives "
                    "that are flagged.",
                    "Low precision means false positives and low recall means false negatives, described in the "
                    "product's terms.",
                    "Flagging more usually trades precision for recall, and the costs of the errors decide the "
                    "balance.",
                ],
                follow_ups(draw, {precision_or_recall: 0, threshold_trade_off: 2}),
                hints=["Phrase each metric as a question that the manager might ask, with no formulas."],
            )
        ],
        hides=blind_spot(
            f"Precision depends on the data as well as the model. Take a model that catches {caught}% of the "
            "positives and flags 5% of the negatives. With 4 negatives per positive, its precision is "
            f"{percent(common['precision'])}. With 100 negatives per positive, the same model's precision is "
            f"{percent(rare['precision'])}. Tell the manager which data a precision was measured on.",
            {"4 negatives per positive": common, "100 negatives per positive": rare},
            same="recall",
            moves="precision",
        ),
    )
