import math
from collections.abc import Callable
from functools import partial

from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import TIE_RULE, Scored, scored
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number
from problems.kit.parts import Explain, Moves, Number, direction
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.metrics.formulas import AUC

Transforms = dict[str, Callable[[float], float]]

# Each increasing map has a decreasing one that looks like it.
POWERS: Transforms = {
    "100·s − 50": lambda s: 100 * s - 50,
    "50 − 100·s": lambda s: 50 - 100 * s,
    "s²": lambda s: s**2,
    "(1 − s)²": lambda s: (1 - s) ** 2,
    "1/(1 − s)": lambda s: 1 / (1 - s),
    "1/s": lambda s: 1 / s,
}
LOGS: Transforms = {
    "ln(s)": math.log,
    "−ln(s)": lambda s: -math.log(s),
    "−ln(1 − s)": lambda s: -math.log(1 - s),
    "ln(1 − s)": lambda s: math.log(1 - s),
    "ln(s/(1 − s))": lambda s: math.log(s / (1 - s)),
    "ln((1 − s)/s)": lambda s: math.log((1 - s) / s),
}
CLIPS: Transforms = {
    f"{clip.__name__}(s, {bound})": partial(clip, bound) for clip in (min, max) for bound in (0.3, 0.4, 0.5, 0.6, 0.7)
}
TRANSFORMS = POWERS | LOGS | CLIPS


def _rows(draw: Draw) -> Scored:
    """Some models rank backwards, so that reversing the order can raise AUC as well as lower it."""
    rows = scored(draw, *draw.steady.pick("sizes", ((3, 3), (3, 4), (4, 3))))
    return Scored(rows.negatives, rows.positives) if draw.steady.pick("backwards", (False, False, True)) else rows


def _clip(draw: Draw, rows: Scored) -> str:
    way, auc = draw.steady.pick("way", ("up", "down", "same")), rows.auc
    names = draw.shuffled("clip", list(CLIPS))
    name = next((name for name in names if direction(auc, rows.mapped(CLIPS[name]).auc) == way), "")
    require(name, "no clip moves AUC that way")
    return name


@family(level=1, kinds="number order explain")
def auc_transforms(draw: Draw) -> Problem:
    """AUC after the scores are transformed"""
    story = detector(draw)
    rows = _rows(draw)
    names = [draw.steady.pick("power", list(POWERS)), draw.steady.pick("log", list(LOGS)), _clip(draw, rows)]
    cut = draw.pick("cut", (0.4, 0.5, 0.6))
    hard, cubed = rows.mapped(lambda score: float(score >= cut)), rows.mapped(lambda score: score**3)
    require(len(set(hard.rows[1])) == 2, "every row falls on one side of the cut")
    return Problem(
        {},
        statement=[
            f"{capitalized(story.model)} gives each {story.item} a score s; higher should mean more likely "
            f"{story.positive}. {rows.sentence(story)} {TIE_RULE}"
        ],
        parts=[
            Number(
                "auc",
                "What is the AUC?",
                AUC,
                given=rows.pairs,
                without=["auc-ties-win", "auc-ties-lose"],
                hints=["In what share of the pairs of a positive and a negative is the positive ahead?"],
                working=[rows.pair_table()],
            ),
            Moves(
                "moves",
                "Every score s is replaced as shown. Which way does AUC move in each case?",
                {name: (rows.auc, rows.mapped(TRANSFORMS[name]).auc) for name in names},
                hints=[
                    "Does the change keep the order, reverse it, or make ties?",
                    "A new tie turns a won pair, or a lost one, into a half.",
                ],
            ),
            Number(
                "rounded",
                f"Someone rounds the scores first: to 1 from {exact(cut)} up, and to 0 below. What AUC do they get?",
                AUC,
                [Slip("auc-survives-rounding", rows.auc, "That is the AUC before rounding. Rounding makes ties.")],
                given=hard.pairs,
                hints=["Count the pairs again; many of them now tie."],
                working=[hard.pair_table(), "The AUC of hard labels is their balanced accuracy."],
            ),
            Explain(
                "explain",
                "A colleague says that a high AUC shows that the scores can be trusted as probabilities. Answer them.",
                "AUC depends only on the order of the scores. Any strictly increasing change, applied to all rows, "
                "leaves it as it was, however wrong it makes the probabilities. To check those, plot outcomes "
                "against scores, and use a proper score such as log loss or Brier.",
                [
                    "AUC depends only on the order",
                    "A strictly increasing map changes the probabilities and keeps AUC",
                    "Check calibration with a reliability plot or a proper score",
                ],
            ),
        ],
        hides=blind_spot(
            f"AUC is blind to calibration. Read as probabilities, these scores add up to "
            f"{exact(sum(rows.rows[1]))} expected {story.positive} {story.items}, and there are {len(rows.positives)}. "
            f"Cube every score and the total falls to {number(sum(cubed.rows[1]), 2)}, yet AUC does not move.",
            {
                name: {
                    "AUC": case.auc,
                    "log loss": metrics.log_loss(*case.rows),
                    "expected positives": sum(case.rows[1]),
                }
                for name, case in {"As scored": rows, "Cubed": cubed}.items()
            },
            same="AUC",
            moves="expected positives",
        ),
        data={**rows.facts, "transforms": names, "cut": cut},
    )
