from problems.follow_ups.scoring_clusters import CLASSES, POINTS, SINGLETONS, cluster_scores, scoring_clusters
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import listed
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

ITEMS = ("customers", "news articles", "support tickets", "product photos", "songs", "search queries")


@family(level=2, kinds="explain")
def talk_evaluating_clusters(draw: Draw) -> Problem:
    """How do you evaluate a clustering?"""
    items = draw.pick("items", ITEMS)
    scores = {"The true classes": cluster_scores(CLASSES), "One point each": cluster_scores(SINGLETONS)}
    return Problem(
        {},
        statement=[
            f"A team has grouped its {items} into {draw.pick('clusters', (8, 12, 20))} clusters with k-means. It could "
            "label a small sample if that would help."
        ],
        parts=[
            Explain(
                "answer",
                "How do you evaluate a clustering, with labels and without them?",
                "With labels, I would use the adjusted Rand index or adjusted mutual information, which ignore the "
                "clusters' names and correct for chance. Without labels, I would use the silhouette, which compares "
                "each point's own cluster with the nearest other one, though it favors compact, round clusters. I "
                "would not just optimize purity or inertia, because splitting clusters never makes them worse. "
                "Finally, I would check that the clusters are stable across samples and help the downstream task.",
                [
                    "With labels, use a score that corrects for chance, such as the adjusted Rand index.",
                    "Without labels, use a measure of cohesion and separation, such as the silhouette.",
                    "Purity and inertia favor more clusters, so they cannot choose the number alone.",
                    "Check that the clusters are stable and useful for their purpose.",
                ],
                follow_ups(draw, {scoring_clusters: 2}),
                hints=["Take the two cases in turn. For each score, ask whether a useless clustering could do well."],
            )
        ],
        hides=blind_spot(
            f"Purity and inertia can be perfect for a useless clustering. Take one class at {listed(POINTS[:3])} on a "
            f"line, and another at {listed(POINTS[3:])}. Giving each point its own cluster keeps purity at 1 and "
            "lowers inertia to 0. The adjusted Rand index (ARI) falls to 0, its chance level.",
            scores,
            same="purity",
            moves="ARI",
        ),
    )
