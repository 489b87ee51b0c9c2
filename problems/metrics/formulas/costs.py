"""Total costs, and the thresholds that minimize them when probabilities are calibrated."""

from problems.kit.expressions import REAL, UNIT, Slip, Symbol, define, inputs
from problems.metrics.formulas.labels import FN, FP

C_FP, C_FN = inputs("C_fp C_fn")
U_TP, U_FP, U_FN, U_TN = inputs("U_tp U_fp U_fn U_tn", REAL)
C_OVER, C_UNDER = inputs("C_over C_under")
GIVEN_THRESHOLD = Symbol("t", domain=UNIT)

_ODDS_NOT_PROBABILITY = "You used the break-even odds, p/(1 − p), as the threshold. Convert the odds to a probability."

COST = define(
    "cost",
    C_FP * FP + C_FN * FN,
    Slip(
        "cost-swapped",
        C_FN * FP + C_FP * FN,
        "You swapped the two costs. Multiply the false positives by C_fp and the false negatives by C_fn.",
    ),
)
THRESHOLD_FROM_COSTS = define(
    "t",
    C_FP / (C_FP + C_FN),
    Slip(
        "threshold-costs-swapped",
        C_FN / (C_FP + C_FN),
        "You swapped the two costs. The threshold should fall as false negatives become more expensive.",
    ),
    Slip("threshold-is-odds", C_FP / C_FN, _ODDS_NOT_PROBABILITY),
    aliases=("threshold",),
)
THRESHOLD_FROM_PAYOFFS = define(
    "t",
    (U_TN - U_FP) / ((U_TN - U_FP) + (U_TP - U_FN)),
    Slip(
        "threshold-costs-swapped",
        (U_TP - U_FN) / ((U_TN - U_FP) + (U_TP - U_FN)),
        "You swapped the two payoff differences. The threshold's numerator is what a false positive loses compared "
        "with a true negative.",
    ),
    Slip("threshold-is-odds", (U_TN - U_FP) / (U_TP - U_FN), _ODDS_NOT_PROBABILITY),
    Slip(
        "threshold-errors-only",
        U_FP / (U_FP + U_FN),
        "You used only the payoffs of the two errors. The threshold also depends on the payoffs of the correct "
        "decisions.",
    ),
    aliases=("threshold",),
)
IMPLIED_COST_RATIO = define(
    "ratio",
    (1 - GIVEN_THRESHOLD) / GIVEN_THRESHOLD,
    Slip(
        "cost-ratio-inverted",
        GIVEN_THRESHOLD / (1 - GIVEN_THRESHOLD),
        "You computed C_fp/C_fn. The question asks for the inverse ratio, C_fn/C_fp.",
    ),
    Slip(
        "cost-ratio-reciprocal",
        1 / GIVEN_THRESHOLD,
        "You used 1/t, which equals (C_fp + C_fn)/C_fp. The question asks for C_fn/C_fp.",
    ),
)
QUANTILE_FROM_COSTS = define(
    "τ",
    C_UNDER / (C_UNDER + C_OVER),
    Slip(
        "quantile-costs-swapped",
        C_OVER / (C_UNDER + C_OVER),
        "You swapped the two costs. The best quantile should rise as underpredicting becomes more expensive.",
    ),
)
