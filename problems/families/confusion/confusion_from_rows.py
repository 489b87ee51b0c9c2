from problems import metrics
from problems.common.detectors import detector
from problems.families.confusion._counts import CELLS, cases_table
from problems.kit.blocks import table
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, listed
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import FN, FP, TN, TP

ROWS, SCORES = 10, steps(0.05, 0.95, 0.05)
NAMES = {TP: "true positives", FP: "false positives", FN: "false negatives", TN: "true negatives"}


def _rows(draw: Draw) -> tuple[list[float], list[int], float]:
    """Scores, truths and a threshold, built from the four counts so that no count is usually the same."""
    fp, fn = draw.steady.sample("errors", (1, 2, 3), 2)
    tp = draw.steady.pick("true positives", range(2, ROWS - fp - fn - 1))
    flagged = draw.shuffled("flagged", [1] * tp + [0] * fp)
    passed = draw.shuffled("passed", [1] * fn + [0] * (ROWS - tp - fp - fn))
    scores = sorted(draw.sample("scores", SCORES, ROWS), reverse=True)
    rows = draw.shuffled("order", list(zip(scores, flagged + passed, strict=True)))
    return [score for score, _ in rows], [truth for _, truth in rows], scores[tp + fp - 1]


@family(level=1, kinds="number order")
def confusion_from_rows(draw: Draw) -> Problem:
    """From scores to the four cells"""
    story = detector(draw)
    scores, truths, threshold = _rows(draw)
    other = round(threshold + draw.steady.pick("shift", (-0.2, -0.1, 0.1, 0.2)), 2)
    counts, moved, strict = (
        metrics.confusion_at(truths, scores, cut).cells for cut in (threshold, other, threshold + 0.01)
    )
    require(0 < other < 1 and moved != counts, "the other threshold changes nothing")

    def count(key: str, prompt: str, cell: Symbol, hint: str, *slips: Slip) -> Number:
        tie = Slip("threshold-tie", strict[cell], f"The score of exactly {exact(threshold)} is flagged too.")
        members = [
            score
            for score, truth in zip(scores, truths, strict=True)
            if (bool(truth), score >= threshold) == (cell in (TP, FN), cell in (TP, FP))
        ]
        return Number(
            key,
            prompt,
            define(cell.name, counts[cell]),
            [*slips, tie] if strict[cell] != counts[cell] else slips,
            tolerance=EXACT,
            hints=[hint],
            working=[f"{capitalized(NAMES[cell])}, by score: {listed(members)}."],
        )

    swapped = "That is the other type. Type I is a false alarm, and Type II is a miss."
    cases: dict[str, Values] = {
        f"Threshold {exact(cut)}": metrics.confusion_at(truths, scores, cut).cells for cut in sorted((threshold, other))
    }
    return Problem(
        {},
        statement=[
            f"{capitalized(story.model)} scores ten {story.items}, and flags those that score {exact(threshold)} or "
            f"more. A positive is one that is truly {story.positive}.",
            table(["Score", *scores], ["Positive?", *("yes" if truth else "no" for truth in truths)]),
        ],
        parts=[
            count(
                "true-positives",
                "How many true positives are there?",
                TP,
                "Find the flagged rows, and keep those marked yes.",
                Slip("flags-for-tp", counts[TP] + counts[FP], "That counts every flag, the wrong ones included."),
            ),
            count(
                "type-one",
                "How many Type I errors?",
                FP,
                "A Type I error cries wolf.",
                Slip("error-types-swapped", counts[FN], swapped),
            ),
            count(
                "type-two",
                "How many Type II errors?",
                FN,
                "A Type II error lets the wolf in.",
                Slip("error-types-swapped", counts[FP], swapped),
            ),
            Moves(
                "moved",
                f"The threshold moves to {exact(other)}. Which way does each count go?",
                {NAMES[cell]: (counts[cell], moved[cell]) for cell in CELLS},
                hints=["Only the rows that the threshold passes over can change cell."],
            ),
        ],
        hides=Reveal(
            f"A confusion matrix describes a model at one threshold. Move it from {exact(threshold)} to {exact(other)} "
            "and the same scores give another matrix, with nothing retrained. Before you compare two "
            "matrices, ask how each threshold was chosen.",
            [cases_table(cases)],
            {"the matrix changes": moved != counts},
        ),
        data={"scores": scores, "truths": truths, "threshold": threshold, "other": other},
    )
