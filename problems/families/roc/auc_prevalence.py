from collections.abc import Sequence
from dataclasses import asdict, dataclass
from operator import gt, lt

from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import Scored, scored
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number
from problems.kit.parts import Moves, Number, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.kit.tolerance import Tolerance
from problems.metrics.formulas import NEGATIVES, POSITIVES, WINS

EASY = Symbol("added")
KINDS = ("positive", "negative")


@dataclass(frozen=True)
class Change:
    """Each row of one class that is among `scores` comes to appear this many `times`."""

    kind: str
    scores: list[float]
    times: int

    def applied(self, rows: Scored) -> Scored:
        own = _class(rows, self.kind)
        changed = [score for score in own for _ in range(self.times if score in self.scores else 1)]
        return Scored(changed, rows.negatives) if self.kind == "positive" else Scored(rows.positives, changed)


def _class(rows: Scored, kind: str) -> Sequence[float]:
    return rows.positives if kind == "positive" else rows.negatives


def _copies(rows: Scored, kind: str) -> dict[str, Change]:
    """A bound may take in the whole class, so the wording alone does not say whether its mix changes."""
    own = _class(rows, kind)
    return {
        f"Every {kind} {side} {exact(bound)} is counted 10 times": Change(kind, chosen, 10)
        for side, is_beyond in (("above", gt), ("below", lt))
        for bound in steps(0.1, 0.9, 0.1)
        if bound not in own and (chosen := [score for score in own if is_beyond(score, bound)])
    }


def _changes(draw: Draw, rows: Scored) -> dict[str, Change]:
    changes, auc = {}, rows.auc
    for kind in KINDS:
        way = draw.steady.pick(f"way of the {kind}s", ("up", "down", "same"))
        copies = _copies(rows, kind)
        names = draw.shuffled(f"{kind} copies", list(copies))
        name = next((name for name in names if direction(auc, copies[name].applied(rows).auc) == way), "")
        require(name, "no copying moves AUC that way")
        changes[name] = copies[name]
    kind = draw.pick("dropped class", KINDS)
    score = draw.pick("dropped", _class(rows, kind))
    return {**changes, f"The {kind} at {exact(score)} is dropped": Change(kind, [score], 0)}


@family(level=2, kinds="number order")
def auc_prevalence(draw: Draw) -> Problem:
    """When AUC ignores the class mix, and when not"""
    story = detector(draw)
    rows = scored(draw, *draw.steady.pick("sizes", ((3, 4), (3, 5), (4, 4))))
    require(rows.auc < 0.85, "the AUC has no room to rise")
    added = draw.pick("negatives after", (10, 20, 25, 40, 50)) - len(rows.negatives)
    given = {POSITIVES: len(rows.positives), NEGATIVES: len(rows.negatives), EASY: added}
    auc = define(
        "AUC", rows.auc, Slip("auc-wrong-class", 1 - rows.auc, "That counts the pairs in which the negative is ahead.")
    )
    changes = _changes(draw, rows)
    padded = Scored(rows.positives, [*rows.negatives, *[0] * added])
    copied = Scored(rows.positives, [*rows.negatives] * 10)
    cases = {"As given": rows, "10 × each negative": copied, "Easy negatives added": padded}
    scores = {
        name: {"AUC": case.auc, "average precision": metrics.average_precision(*case.rows)}
        for name, case in cases.items()
    }
    return Problem(
        given,
        statement=[
            f"{capitalized(story.model)} scores {story.items}; the {story.positive} ones are the positives. "
            f"{rows.sentence(story)}"
        ],
        parts=[
            Number(
                "auc",
                "What is the AUC?",
                auc,
                hints=["Count the pairs in which the positive scores higher."],
                working=[
                    rows.pair_table(),
                    f"The positive wins {exact(rows.pairs[WINS])} of the {len(rows.positives) * len(rows.negatives)} "
                    "pairs.",
                ],
            ),
            Moves(
                "moves",
                "Which way does AUC move after each change, taken alone?",
                {name: (rows.auc, change.applied(rows).auc) for name, change in changes.items()},
                hints=[
                    "Give each row the share of its pairs that are in the right order. AUC is the mean over either "
                    "class.",
                    "Do the rows that change do better than that mean, or worse, or just as well?",
                ],
            ),
            Number(
                "easy",
                f"Instead, {added} obviously {story.negative} {story.items} join the original set, all scoring 0. "
                "What is the AUC now?",
                (auc * NEGATIVES + EASY) / (NEGATIVES + EASY),
                [
                    Slip(
                        "auc-ignores-negatives",
                        auc,
                        "That is the old AUC. It survives only if the new negatives score like the old.",
                    )
                ],
                tolerance=Tolerance(absolute=0.001),
                hints=["Every positive beats every new negative."],
            ),
            Number(
                "pooled",
                "A second site has the same labels and scores as the original set, except that a bug adds 1 to every "
                "score. What is the AUC of the two sites pooled?",
                (auc + 0.5) / 2,
                [
                    Slip(
                        "auc-pools-as-mean",
                        auc,
                        "That is the AUC within each site. Pooling adds pairs across the sites.",
                    )
                ],
                hints=[
                    "Half of the pairs are within a site, and half are across.",
                    "Across sites, the second site's row always wins, whichever class it is.",
                ],
                working=[
                    "Half of the pairs lie within a site and keep the AUC. Of those across sites, exactly half are won."
                ],
            ),
        ],
        hides=Reveal(
            "AUC ignores how many negatives there are, but not which. Ten copies of each leave it alone, while "
            f"average precision falls. Adding {added} that nobody would get wrong lifts AUC from {number(rows.auc, 3)} "
            f"to {number(padded.auc, 3)} with the model unchanged, so ask what is in the test set.",
            [score_table(scores)],
            {
                "copies keep AUC": direction(rows.auc, copied.auc) == "same",
                "copies lower AP": scores["10 × each negative"]["average precision"]
                < scores["As given"]["average precision"],
                "easy negatives lift AUC": padded.auc > rows.auc,
            },
        ),
        data={**rows.facts, "changes": {name: asdict(change) for name, change in changes.items()}},
    )
