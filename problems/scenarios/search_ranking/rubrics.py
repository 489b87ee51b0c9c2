"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Accepts the target without checking it, and talks about better models.",
        "Also proposes a metric that uses order and graded relevance, and says how to validate it.",
        "Which metric would you propose if shoppers are looking for one specific product?",
        "Use mean reciprocal rank, or hit rate at k: the share of searches with that product in the top k. Both can "
        "reach 1 when only one product is relevant.",
    ),
    "compute": Rubric(
        "Cannot say how DCG is normalized to get NDCG.",
        "Also names the conventions that differ between libraries: the gain function and the ideal ranking.",
        "What NDCG should a query with no relevant products get?",
        "Its NDCG is 0/0, so you need a convention. One option is to exclude such queries and report them separately "
        "as gaps in the catalog. Scoring them as 0, as scikit-learn does, lowers every ranker's mean by the same "
        "factor.",
    ),
    "derive": Rubric(
        "Recomputes DCG for the whole list, and does not find the general formula.",
        "Also connects the result to how a pairwise loss should weight each pair.",
        "NDCG has no useful gradient. How would you train a model to optimize it?",
        "Use a smooth pairwise loss, such as the logistic loss on the difference in scores. Weight each pair's "
        "gradient by how much NDCG would change if the pair were swapped. This is LambdaRank, and its version with "
        "boosted trees is LambdaMART.",
    ),
    "adapt": Rubric(
        "Expects an unchanged page to keep the same NDCG.",
        "Notes that ungraded products bias the evaluation against new rankers, and proposes pooling their results.",
        "How would you choose which products the raters should grade next?",
        "Pool the top results of all the rankers being compared, and grade the new products, starting with the highest "
        "ranks. Also report the share of each ranker's results that are still ungraded.",
    ),
    "explain": Rubric(
        "Treats raw click rates as relevance.",
        "Also describes the feedback loop, and a low-cost randomized experiment that breaks it.",
        "How would you measure the share of shoppers who see the last rank?",
        "On a small random share of pages, swap the first and last products, so that the same products appear at both "
        "ranks. A product's click rate at the last rank divided by its click rate at rank 1 estimates that share.",
    ),
}
