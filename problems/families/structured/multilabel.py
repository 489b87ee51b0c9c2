from collections.abc import Sequence

import numpy as np

from problems import metrics
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

TAGGERS = (
    ("photo", ("beach", "dog", "night", "food")),
    ("article", ("sports", "tech", "law", "health")),
    ("ticket", ("billing", "login", "bug", "refund")),
    ("song", ("jazz", "live", "piano", "vocal")),
)
ITEMS, LABELS, ALL_TAGS = 5, 4, 100
THRESHOLD = 0.5
HIGHS, LOWS = (0.6, 0.7, 0.8, 0.9), (0.1, 0.2, 0.3, 0.4)
# How many items get exactly their true tags, and how many have a true tag on top.
OUTCOMES = ((1, 2), (1, 2), (1, 3), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (3, 4))


def _scores(draw: Draw, row: int, own: list[int], *, is_exact: bool, top_is_true: bool) -> list[float]:
    """One item's scores, all different. Its true tags lead, unless one false tag is put above them."""
    first, *rest = draw.shuffled(f"false tags {row}", [label for label in range(LABELS) if label not in own])
    order = [*own, first, *rest] if top_is_true else [first, *own, *rest]
    applied = len(own) + (0 if is_exact else draw.pick(f"surplus {row}", (-1, 1)))
    values = draw.sample(f"highs {row}", HIGHS, applied) + draw.sample(f"lows {row}", LOWS, LABELS - applied)
    values.sort(reverse=True)
    return [values[order.index(label)] for label in range(LABELS)]


def _ranking_part(
    draw: Draw, item: str, tags: Sequence[str], truth: list[list[int]], scores: list[list[float]], column: int
) -> Number:
    """A question that needs no threshold: along each row, or down one column."""
    if draw.steady.flip("asks for AUC"):
        own, given = [row[column] for row in truth], [row[column] for row in scores]
        auc = metrics.roc_auc(own, given)
        require(0.5 < auc < 1, "the tag is ranked perfectly, or no better than by chance")
        pairs = sum(own) * (ITEMS - sum(own))
        return Number(
            "auc",
            f"What is the one-vs-rest ROC-AUC for the tag “{tags[column]}”? A tie counts as half.",
            define("AUC", Constant(round(auc * pairs, 1)) / pairs),
            [
                Slip(
                    "auc-wrong-class",
                    1 - auc,
                    "You counted the pairs in which the negative scores higher. ROC-AUC counts those in which the "
                    "positive does.",
                )
            ],
            hints=[f"Use only the “{tags[column]}” column. Pair each {item} that has the tag with each that does not."],
            working=[
                f"There are {pairs} pairs of one {item} with the tag and one without. Count the pairs in which the "
                f"{item} with the tag scores higher, and count each tie as half."
            ],
        )
    tops = [row.index(max(row)) for row in scores]
    hits = [row[top] for row, top in zip(truth, tops, strict=True)]
    return Number(
        "top-tag",
        f"Top-1 accuracy is the fraction of {item}s whose highest-scoring tag is a true tag. What is the top-1 "
        "accuracy?",
        define("top-1 accuracy", Constant(sum(hits)) / ITEMS),
        hints=["Ignore the threshold. Find the highest score in each row, and check it against the true tags."],
        working=[
            table(
                [capitalized(item), *range(1, ITEMS + 1)],
                ["Top tag", *(tags[top] for top in tops)],
                ["True tag?", *("yes" if hit else "no" for hit in hits)],
            )
        ],
    )


@family(level=2, kinds="number order")
def multilabel(draw: Draw) -> Problem:
    """Multilabel metrics: subset accuracy and Hamming loss"""
    item, tags = draw.steady.pick("tagger", TAGGERS)
    chosen = [
        draw.sample(f"tags {row}", range(LABELS), count)
        for row, count in enumerate(draw.picks("counts", (1, 1, 2), ITEMS))
    ]
    truth = [[int(label in own) for label in range(LABELS)] for own in chosen]
    exact_sets, right_tops = draw.steady.pick("outcome", OUTCOMES)
    scores = [
        _scores(draw, row, chosen[row], is_exact=place < exact_sets, top_is_true=place < right_tops)
        for row, place in enumerate(draw.shuffled("places", range(ITEMS)))
    ]
    column = draw.pick("column", range(LABELS))
    ranking_part = _ranking_part(draw, item, tags, truth, scores, column)

    def at(threshold: float) -> dict[str, float]:
        predicted = np.greater(scores, threshold)
        return {
            "subset accuracy": metrics.subset_accuracy(truth, predicted),
            "Hamming loss": metrics.hamming_loss(truth, predicted),
            "micro recall": metrics.recall(np.ravel(truth), predicted.ravel()),
        }

    wrong = (np.greater(scores, THRESHOLD) != np.array(truth)).sum(axis=1).tolist()
    moved = draw.pick("moved", (0.25, 0.35, 0.65, 0.75))
    before, after = at(THRESHOLD), at(moved)
    padded = np.pad(truth, [(0, 0), (0, ALL_TAGS - LABELS)])
    silent = metrics.hamming_loss(padded, np.zeros_like(padded))
    working = [table([capitalized(item), *range(1, ITEMS + 1)], ["Missing or extra tags", *wrong])]
    subset = define("subset accuracy", Constant(wrong.count(0)) / ITEMS)
    hamming = define("Hamming loss", Constant(sum(wrong)) / (ITEMS * LABELS))
    return Problem(
        {},
        statement=[
            f"A model scores four tags for each {item}, and applies every tag that scores above {THRESHOLD}.",
            table(
                [capitalized(item), *tags, "True tags"],
                *(
                    [row + 1, *scores[row], ", ".join(tags[label] for label in sorted(chosen[row]))]
                    for row in range(ITEMS)
                ),
            ),
        ],
        parts=[
            Number(
                "subset",
                "What is the subset (exact-match) accuracy?",
                subset,
                [
                    Slip(
                        "subset-per-tag",
                        1 - before["Hamming loss"],
                        "You gave credit for each tag separately. In subset accuracy, one wrong tag makes the whole "
                        "example wrong.",
                    )
                ],
                hints=[f"Each {item} counts as correct only if its predicted tags match its true tags exactly."],
                working=working,
            ),
            Number(
                "hamming",
                "What is the Hamming loss, as a fraction?",
                hamming,
                [
                    Slip(
                        "hamming-per-row",
                        sum(wrong) / ITEMS,
                        f"You computed the errors per {item}. Hamming loss also divides by the number of possible "
                        "tags.",
                    ),
                    Slip(
                        "hamming-is-accuracy",
                        1 - before["Hamming loss"],
                        "You computed the fraction of correct decisions. Hamming loss is the fraction of wrong "
                        "decisions.",
                    ),
                ],
                hints=["Each score in the table is one decision. Count both the missing tags and the extra tags."],
                working=[
                    f"The model makes {ITEMS} × {LABELS} decisions, and {sum(wrong)} of them give a missing or extra "
                    "tag."
                ],
            ),
            ranking_part,
            Moves(
                "threshold",
                f"The threshold changes from {THRESHOLD} to {moved}. How does each metric change? Micro recall is the "
                "fraction of all true tags that the model applies.",
                {name: (before[name], after[name]) for name in before},
                builds_on={score.name: (score, after[score.name]) for score in (subset, hamming)},
                hints=[
                    "A prediction changes only if its score is between the two thresholds. Check whether each of "
                    "those scores belongs to a true tag."
                ],
            ),
        ],
        hides=Reveal(
            "Hamming loss looks good when each example has only a few of the possible tags, because most decisions "
            f"are easy true negatives. With these same true tags and {ALL_TAGS} possible tags, a model that never "
            f"applies any tag has a Hamming loss of only {number(silent)}, although its recall is 0. In that case, "
            "report micro F1, macro F1 or precision@k.",
            [
                table(
                    ["Never applies a tag", "Hamming loss"],
                    [f"{LABELS} possible tags", metrics.hamming_loss(truth, np.zeros_like(truth))],
                    [f"{ALL_TAGS} possible tags", silent],
                )
            ],
            {"applying nothing has a tiny loss": silent < 0.025},
        ),
        data={"truth": truth, "scores": scores, "threshold": THRESHOLD, "moved": moved, "column": column},
    )
