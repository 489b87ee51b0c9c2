"""Metrics of scores, probabilities and ranked lists, from their sums and counts."""

from problems.kit.expressions import UNIT, Slip, Symbol, define, inputs, ln

POSITIVES, NEGATIVES = inputs("n_pos n_neg")
WINS, TIES, RANK_SUM = inputs("wins ties R_pos")
GIVEN_AUC = Symbol("AUC", domain=UNIT)
_PAIRS = POSITIVES * NEGATIVES

AUC = define(
    "AUC",
    (WINS + TIES / 2) / _PAIRS,
    Slip(
        "auc-ties-win",
        (WINS + TIES) / _PAIRS,
        "You counted each tied pair as correctly ordered. In AUC, a tie counts as half.",
    ),
    Slip("auc-ties-lose", WINS / _PAIRS, "You counted each tied pair as misordered. In AUC, a tie counts as half."),
    Slip(
        "auc-wrong-class",
        1 - (WINS + TIES / 2) / _PAIRS,
        "You counted the pairs in which the negative scores higher. AUC counts those in which the positive does.",
    ),
)
AUC_FROM_RANKS = define(
    "AUC",
    (RANK_SUM - POSITIVES * (POSITIVES + 1) / 2) / _PAIRS,
    Slip(
        "auc-raw-rank-sum",
        RANK_SUM / _PAIRS,
        "You used the whole rank sum. For AUC, first subtract the part that comes from ranking positives among "
        "themselves.",
    ),
)
GINI = define(
    "Gini",
    2 * GIVEN_AUC - 1,
    Slip(
        "gini-not-doubled",
        GIVEN_AUC - 0.5,
        "You used the area between the ROC curve and the diagonal. The Gini coefficient is twice that area.",
    ),
)

LOG_LOSS = Symbol("LL", aliases=("logloss",))
BASE_RATE = Symbol("b", domain=UNIT)
BASE_ENTROPY = define(
    "H",
    -(BASE_RATE * ln(BASE_RATE) + (1 - BASE_RATE) * ln(1 - BASE_RATE)),
    Slip(
        "entropy-skips-negatives",
        -BASE_RATE * ln(BASE_RATE),
        "You left the negatives out of the baseline log loss. Each negative adds −ln(1 − base rate).",
    ),
)
NE = define(
    "NE",
    LOG_LOSS / BASE_ENTROPY,
    Slip(
        "ne-upside-down",
        BASE_ENTROPY / LOG_LOSS,
        "You inverted normalized entropy (NE). The model's log loss goes in the numerator.",
    ),
    Slip(
        "ne-is-gain",
        1 - LOG_LOSS / BASE_ENTROPY,
        "You computed the relative improvement over the baseline, which is 1 − NE, not normalized entropy (NE) itself.",
    ),
)
ACTUAL, PREDICTED = inputs("actual predicted")
COPC = define(
    "COPC",
    ACTUAL / PREDICTED,
    Slip(
        "copc-inverted",
        PREDICTED / ACTUAL,
        "You divided predicted clicks by actual clicks, which is the calibration ratio. COPC is actual divided by "
        "predicted.",
        convention=True,
    ),
)
RELIABILITY, RESOLUTION = inputs("reliability resolution", UNIT)
UNCERTAINTY = define("uncertainty", BASE_RATE * (1 - BASE_RATE))
BRIER_FROM_TERMS = define(
    "Brier",
    RELIABILITY - RESOLUTION + UNCERTAINTY,
    Slip(
        "brier-adds-resolution",
        RELIABILITY + RESOLUTION + UNCERTAINTY,
        "You added the resolution term. Resolution lowers the Brier score, so subtract it.",
    ),
)

PROBABILITY, OLD_PRIOR, NEW_PRIOR = inputs("p π_old π_new", UNIT)
ODDS_FACTOR = define(
    "factor",
    NEW_PRIOR * (1 - OLD_PRIOR) / (OLD_PRIOR * (1 - NEW_PRIOR)),
    Slip(
        "prior-shift-backwards",
        OLD_PRIOR * (1 - NEW_PRIOR) / (NEW_PRIOR * (1 - OLD_PRIOR)),
        "You corrected for the prior in the wrong direction. Divide the new prior odds by the old prior odds.",
    ),
    Slip(
        "prior-shift-rates",
        NEW_PRIOR / OLD_PRIOR,
        "You used the ratio of the two priors. The correction uses the ratio of their odds.",
    ),
)
PRIOR_SHIFT = define(
    "p_new",
    ODDS_FACTOR * PROBABILITY / (ODDS_FACTOR * PROBABILITY + (1 - PROBABILITY)),
    Slip(
        "prior-shift-scales-p",
        ODDS_FACTOR * PROBABILITY,
        "You multiplied the probability by the correction factor. Multiply the odds, then convert back to a "
        "probability.",
    ),
)

HITS, CUTOFF, RELEVANT = inputs("hits k relevant")
PRECISION_AT_K = define(
    "precision@k",
    HITS / CUTOFF,
    Slip(
        "precision-at-k-is-recall",
        HITS / RELEVANT,
        "You divided by the number of relevant items, which gives recall@k. Precision@k divides by k.",
    ),
)
RECALL_AT_K = define(
    "recall@k",
    HITS / RELEVANT,
    Slip(
        "recall-at-k-is-precision",
        HITS / CUTOFF,
        "You divided by k, which gives precision@k. Recall@k divides by the total number of relevant items.",
    ),
)
DCG, IDCG = inputs("DCG IDCG")
NDCG = define(
    "NDCG",
    DCG / IDCG,
    Slip("ndcg-upside-down", IDCG / DCG, "You inverted NDCG. Divide the ranking's DCG by the ideal DCG."),
)
