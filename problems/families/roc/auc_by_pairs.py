from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import TIE_RULE, Scored, roc_plot, roc_points, scored
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number
from problems.kit.parts import Choice, Number, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import AUC, NEGATIVES, POSITIVES

WAYS = {
    "up": ("It rises", "That happens when a lost pair is now won, or a tie is broken the right way."),
    "down": ("It falls", "That happens when a won pair is now lost, or a tie is broken the wrong way."),
    "same": ("It stays", "That happens when the score passes no row of the other class, and breaks no tie."),
}


def _moved(draw: Draw, rows: Scored) -> tuple[bool, float, float, Scored]:
    """One row gets a new score: whether it is a positive, its old and new scores, and the rows afterwards."""
    is_positive = draw.flip("moves a positive")
    own = rows.positives if is_positive else rows.negatives
    old = draw.pick("old score", own)
    new = draw.pick("new score", [score for score in steps(0.05, 0.95, 0.05) if score not in rows.rows[1]])
    changed = [new if score == old else score for score in own]
    return is_positive, old, new, Scored(changed, rows.negatives) if is_positive else Scored(rows.positives, changed)


@family(level=1, kinds="number choice")
def auc_by_pairs(draw: Draw) -> Problem:
    """AUC by counting pairs"""
    story = detector(draw)
    rows = scored(
        draw, *draw.steady.pick("sizes", ((3, 4), (3, 5), (4, 4), (4, 5))), ties=draw.steady.pick("ties", (1, 1, 2))
    )
    is_positive, old, new, after = _moved(draw, rows)
    way = draw.steady.pick("way", list(WAYS))
    require(direction(rows.auc, after.auc) == way, "AUC moves another way")
    shrunk = rows.mapped(lambda score: score / 10)
    return Problem(
        {},
        statement=[
            f"{capitalized(story.model)} scores {story.items}; higher means more likely {story.positive}. "
            f"{rows.sentence(story)}",
            roc_plot({"ROC curve": roc_points(*rows.rows)}),
        ],
        parts=[
            Number(
                "pairs",
                f"AUC compares each {story.positive} {story.item} with each {story.negative} one. How many pairs is "
                "that?",
                POSITIVES * NEGATIVES,
                [
                    Slip(
                        "auc-all-pairs",
                        (POSITIVES + NEGATIVES) * (POSITIVES + NEGATIVES - 1) / 2,
                        "That includes pairs from the same class, which have no right order.",
                    )
                ],
                given=rows.pairs,
                tolerance=EXACT,
                hints=["Each pair has one row from each class."],
            ),
            Number(
                "auc",
                f"What is the AUC? {TIE_RULE}",
                AUC,
                given=rows.pairs,
                hints=[
                    f"For each {story.positive} {story.item}, count the {story.negative} ones that score lower.",
                    "Add half for each tie, and divide by the number of pairs.",
                ],
                working=[rows.pair_table(), "This is also the area under the staircase, where a tie draws a diagonal."],
            ),
            Choice(
                "move",
                f"The {story.positive if is_positive else story.negative} {story.item} at {exact(old)} is rescored to "
                f"{exact(new)}. What happens to AUC?",
                [
                    Option(text, name == way, why, "auc-reads-distances" if way == "same" != name else None)
                    for name, (text, why) in WAYS.items()
                ],
                ordered=True,
                hints=["Does it pass any score of the other class, or break a tie with one?"],
                working=[f"AUC is {number(rows.auc)} before and {number(after.auc)} after."],
            ),
        ],
        hides=blind_spot(
            f"AUC reads only the order. Divide every score by 10 and it is still {number(rows.auc, 3)}, though the "
            f"model now gives no {story.item} even a 10% chance, and a cut at 0.5 catches nothing.",
            {
                name: {
                    "AUC": case.auc,
                    "log loss": metrics.log_loss(*case.rows),
                    "caught at 0.5": metrics.confusion_at(*case.rows, 0.5).tp,
                }
                for name, case in {"As scored": rows, "Divided by 10": shrunk}.items()
            },
            same="AUC",
            moves="caught at 0.5",
        ),
        data={**rows.facts, "moves_positive": is_positive, "old": old, "new": new},
    )
