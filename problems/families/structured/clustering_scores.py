from collections import Counter
from itertools import accumulate, pairwise
from statistics import fmean

from problems import metrics
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Operand, Slip, define, expand, maximum, total
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of, reversal, score_table
from problems.metrics.formulas import ACCURACY, PRECISION

SUBJECTS = (
    ("customers", "Orders per year", ("home", "office", "school")),
    ("songs", "Energy", ("folk", "pop", "rock")),
    ("birds", "Weight (g)", ("finch", "robin", "wren")),
    ("support calls", "Minutes", ("refund", "repair", "sales")),
)
POINTS = 7
SINGLETONS = [str(place) for place in range(POINTS)]
USUAL_CLASSES = ((0, 1, 2), (0, 1, 2), (0, 0, 1), (0, 1, 1))
RAND_INDEX = define("Rand index", expand(ACCURACY))


def _scores(classes: list[str], clusters: list[str]) -> dict[str, float]:
    return {"purity": metrics.purity(classes, clusters), "Rand index": metrics.rand_index(classes, clusters)}


def _with_adjusted(classes: list[str], clusters: list[str]) -> dict[str, float]:
    return {**_scores(classes, clusters), "adjusted Rand": metrics.adjusted_rand_index(classes, clusters)}


def _classes(draw: Draw, names: tuple[str, ...], clusters: list[str]) -> list[str]:
    """Each cluster has a usual class, which two may share, and one to three clusters hold a stray from another."""
    order = draw.shuffled("classes", names)
    usual = dict(zip("ABC", draw.pick("usual", USUAL_CLASSES), strict=True))
    classes = [order[usual[name]] for name in clusters]
    for name in draw.sample("mixed", "ABC", draw.steady.pick("strays", (1, 2, 3))):
        place = draw.pick(f"place in {name}", [at for at, own in enumerate(clusters) if own == name])
        classes[place] = draw.pick(f"stray in {name}", [other for other in order if other != classes[place]])
    require(max(Counter(classes).values()) < 5, "one class holds most pairs")
    return classes


def _silhouette(positions: list[int], clusters: list[str], point: int, feature: str) -> Number:
    distances = {
        name: [
            abs(position - positions[point])
            for other, position in enumerate(positions)
            if clusters[other] == name and other != point
        ]
        for name in sorted(set(clusters))
    }
    own = distances.pop(clusters[point])
    nearest = min(distances.values(), key=fmean)
    a, b = define("a", total(*own) / len(own)), define("b", total(*nearest) / len(nearest))

    def silhouette(inside: Operand, outside: Operand) -> Expr:
        return (total(outside) - inside) / maximum(inside, outside)

    require(abs(evaluate(silhouette(a, b))) > 0.1, "the silhouette is nearly 0")
    return Number(
        "silhouette",
        f"The distance between two points is the absolute difference of their values in the “{feature}” row. What is "
        f"the silhouette coefficient of the point at {positions[point]}?",
        define("silhouette", silhouette(a, b)),
        [
            Slip(
                "silhouette-sign",
                -silhouette(a, b),
                "You reversed the sign. The silhouette is positive when a point is closest to its own cluster.",
            ),
            Slip(
                "silhouette-counts-itself",
                silhouette(sum(own) / (len(own) + 1), b),
                "You included the point's distance to itself. The silhouette averages over the other points in its "
                "cluster.",
            ),
            Slip(
                "silhouette-all-others",
                silhouette(a, fmean(gap for gaps in distances.values() for gap in gaps)),
                "You averaged over both other clusters. The silhouette uses only the nearest other cluster.",
            ),
        ],
        hints=[
            "Find a, the point's mean distance to the rest of its cluster, and b, its mean distance to the points of "
            "the nearest other cluster.",
            "Divide b − a by the larger of a and b.",
        ],
        working=[
            "Let a be the mean distance to the rest of the point's own cluster, and b the mean distance to the nearest "
            "other cluster."
        ],
    )


def _singletons_are_pure(classes: list[str], clusters: list[str]) -> Reveal:
    alone = _with_adjusted(classes, SINGLETONS)
    return Reveal(
        "Purity rewards having many small clusters. A clustering that puts every point in its own cluster is "
        f"useless, yet it has a purity of 1. Its Rand index is still {number(alone['Rand index'], 2)}, because in "
        "most pairs the two points belong to different classes. Use the adjusted Rand index, which corrects for "
        "chance and gives that clustering a score of 0.",
        [score_table({"These clusters": _with_adjusted(classes, clusters), "One cluster per point": alone})],
        {
            "singletons are pure": alone["purity"] == 1,
            "most pairs belong apart": alone["Rand index"] > 0.5,
            "their adjusted index is 0": alone["adjusted Rand"] == 0,
        },
    )


def _chance_is_not_zero(classes: list[str], clusters: list[str]) -> Reveal:
    pairs, ours = metrics.pair_confusion(classes, clusters), _with_adjusted(classes, clusters)
    same_cluster, same_class = (pairs.tp + pairs.fp) / sum(pairs), (pairs.tp + pairs.fn) / sum(pairs)
    chance = same_cluster * same_class + (1 - same_cluster) * (1 - same_class)
    return Reveal(
        "Even random clusters can have a high Rand index. If these points are assigned at random to clusters of the "
        f"same sizes, the expected Rand index is {number(chance, 3)}, compared with {number(ours['Rand index'], 3)} "
        "for the actual clusters. Use the adjusted Rand index, which is 0 on average for random clusters and 1 for a "
        "perfect match.",
        [
            table(
                ["", "Rand index", "adjusted Rand"],
                ["These clusters", ours["Rand index"], round(ours["adjusted Rand"], 10)],
                ["Random clusters, on average", chance, 0],
            )
        ],
        {"chance scores over a half": chance > 0.5},
    )


def _silhouette_ignores_classes(positions: list[int], classes: list[str], clusters: list[str]) -> Reveal:
    ours, true = (
        {"mean silhouette": metrics.silhouette(positions, groups), **_scores(classes, groups)}
        for groups in (clusters, classes)
    )
    return reversal(
        "The silhouette measures how compact and separated the clusters are, not whether they are correct. These "
        f"clusters have a mean silhouette of {number(ours['mean silhouette'], 2)}, while grouping by the true classes "
        f"scores only {number(true['mean silhouette'], 2)}. When you have ground truth labels, also use a metric that "
        "compares against them, such as the adjusted Rand index.",
        {"These clusters": ours, "True classes": true},
        first={"mean silhouette": "higher", "Rand index": "lower"},
    )


@family(level=3, kinds="number order")
def clustering_scores(draw: Draw) -> Problem:
    """Clustering: purity, Rand index and silhouette"""
    items, feature, names = draw.steady.pick("subject", SUBJECTS)
    clusters = [name for name, size in zip("ABC", draw.shuffled("sizes", (2, 2, 3)), strict=True) for _ in range(size)]
    gaps = [
        draw.pick(f"gap {place}", (1, 2, 3) if left == right else (3, 4, 5))
        for place, (left, right) in enumerate(pairwise(clusters))
    ]
    positions = list(accumulate(gaps, initial=draw.pick("start", range(6, 12))))
    classes = _classes(draw, names, clusters)
    ours, pairs = _scores(classes, clusters), metrics.pair_confusion(classes, clusters)
    # Vetting would refuse these too, but only after the whole problem had been written.
    lookalikes = (ours["purity"], pairs.evaluate(PRECISION))
    require(all(abs(ours["Rand index"] - other) > 0.01 for other in lookalikes), "a slip gives the Rand index")
    # The middle one of all may be as far from one other cluster as from the other, which would hide a slip.
    point = draw.pick("point", [at for at, name in enumerate(clusters) if clusters.count(name) == 3 and at != 3])
    silhouette = _silhouette(positions, clusters, point, feature)
    change, changed = draw.steady.pick(
        "change",
        [
            ("Clusters A and B are merged.", ["A" if name == "B" else name for name in clusters]),
            ("Clusters B and C are merged.", ["B" if name == "C" else name for name in clusters]),
            (f"Each of the {items} is put in its own cluster.", SINGLETONS),
        ],
    )
    after = _scores(classes, changed)
    largest = [
        max(Counter(label for label, own in zip(classes, clusters, strict=True) if own == name).values())
        for name in "ABC"
    ]
    purity = define("purity", total(*largest) / POINTS)
    return Problem(
        pairs.cells,
        statement=[
            f"Seven {items} are grouped into three clusters using one feature. The clustering algorithm did not see "
            "their true classes. Each column of the table is one data point.",
            table(["Cluster", *clusters], [feature, *positions], ["True class", *classes]),
        ],
        parts=[
            Number(
                "purity",
                f"What is the purity, over all seven {items}?",
                purity,
                hints=[
                    "In each cluster, count the points in its most common class. Add those counts, and divide by the "
                    "total."
                ],
                working=[table(["Cluster", *"ABC"], ["Points in its most common class", *largest])],
            ),
            Number(
                "rand",
                "What is the (unadjusted) Rand index?",
                RAND_INDEX,
                [
                    Slip(
                        "rand-together-only",
                        pairs.tp / sum(pairs),
                        "You counted only the pairs that are correctly in the same cluster. The Rand index also "
                        "counts pairs that are correctly separated.",
                    ),
                    Slip(
                        "rand-is-pair-precision",
                        PRECISION,
                        "You used only the pairs that share a cluster, which gives pairwise precision. The Rand "
                        "index uses all pairs.",
                    ),
                    Slip(
                        "rand-is-purity",
                        ours["purity"],
                        "You computed purity. The Rand index is computed over pairs of points.",
                    ),
                ],
                hints=[
                    "For each of the 21 pairs of points, the clustering predicts whether the two share a class. "
                    "Compute the accuracy of those predictions.",
                    "Count the errors: pairs that share a cluster but not a class, and pairs that share a class but "
                    "not a cluster.",
                ],
                working=[
                    "The Rand index is accuracy over all 21 pairs of points. A pair is predicted positive if it "
                    "shares a cluster, and actually positive if it shares a class.",
                    table(
                        ["Pairs", "Same class", "Different classes"],
                        ["Same cluster", f"TP = {pairs.tp}", f"FP = {pairs.fp}"],
                        ["Different clusters", f"FN = {pairs.fn}", f"TN = {pairs.tn}"],
                    ),
                ],
            ),
            silhouette,
            Moves(
                "change",
                f"{change} How does each metric change?",
                {name: (ours[name], after[name]) for name in ours},
                builds_on={score.name: (score, after[score.name]) for score in (purity, RAND_INDEX)},
                hints=["For the Rand index, look only at the pairs that become joined or separated."],
                working=[
                    f"After the change, {round(after['purity'] * POINTS)} of the 7 points are in their cluster's most "
                    f"common class. The clusters agree with the classes on {round(after['Rand index'] * sum(pairs))} "
                    "of the 21 pairs."
                ],
            ),
        ],
        hides=one_of(
            draw,
            _singletons_are_pure(classes, clusters),
            _chance_is_not_zero(classes, clusters),
            _silhouette_ignores_classes(positions, classes, clusters),
        ),
        data={"positions": positions, "classes": classes, "clusters": clusters, "point": point, "changed": changed},
    )
