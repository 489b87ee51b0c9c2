"""Metrics of a confusion matrix, from its cells and from its rates."""

from problems.kit.expressions import UNIT, Slip, Symbol, define, expand, inputs, sqrt

TP, FP, FN, TN = inputs("TP FP FN TN")
BETA = Symbol("β")

# Mistakes that can be made from counts and from rates alike.
_ARITHMETIC_MEAN = "You took the arithmetic mean of precision and recall. F1 is their harmonic mean."
_WITHOUT_2 = "You left out the factor of 2 in the numerator of F1."
_WITHOUT_BETA = "You computed F1, which weights precision and recall equally. F_β gives recall a weight of β²."

ACCURACY = define("accuracy", (TP + TN) / (TP + FP + FN + TN))
PREVALENCE = define("prevalence", (TP + FN) / (TP + FP + FN + TN))
PRECISION = define(
    "precision",
    TP / (TP + FP),
    Slip(
        "precision-is-recall",
        TP / (TP + FN),
        "You computed recall, TP/(TP + FN). Precision divides by all predicted positives.",
    ),
    aliases=("PPV",),
)
RECALL = define(
    "recall",
    TP / (TP + FN),
    Slip(
        "recall-is-precision",
        TP / (TP + FP),
        "You computed precision, TP/(TP + FP). Recall divides by all actual positives.",
    ),
    aliases=("TPR", "sensitivity"),
)
SPECIFICITY = define(
    "specificity",
    TN / (TN + FP),
    Slip(
        "specificity-is-recall",
        TP / (TP + FN),
        "You computed recall, TP/(TP + FN). Specificity is measured on the actual negatives.",
    ),
    aliases=("TNR",),
)
FPR = define(
    "FPR",
    FP / (FP + TN),
    Slip(
        "fpr-is-fdr",
        FP / (TP + FP),
        "You computed the false discovery rate, FP/(TP + FP). The false positive rate divides by all actual negatives.",
    ),
)
FNR = define("FNR", FN / (TP + FN))
NPV = define(
    "NPV",
    TN / (TN + FN),
    Slip(
        "npv-is-specificity",
        TN / (TN + FP),
        "You computed specificity, TN/(TN + FP). The negative predictive value divides by all predicted negatives.",
    ),
)
FDR = define("FDR", FP / (TP + FP))
BALANCED_ACCURACY = define("balanced accuracy", (RECALL + SPECIFICITY) / 2)

# In counts, so that F1 is a true 0, not 0/0, when nothing is flagged.
F1 = define(
    "F1",
    2 * TP / (2 * TP + FP + FN),
    Slip("f1-plain-mean", (PRECISION + RECALL) / 2, _ARITHMETIC_MEAN),
    Slip("f1-without-2", TP / (2 * TP + FP + FN), _WITHOUT_2),
)
F_BETA = define(
    "F_β",
    (1 + BETA**2) * TP / ((1 + BETA**2) * TP + BETA**2 * FN + FP),
    Slip(
        "f-beta-wrong-side",
        (1 + BETA**2) * TP / ((1 + BETA**2) * TP + FN + BETA**2 * FP),
        "You multiplied FP by β². In F_β, β² multiplies FN, so a larger β favors recall.",
    ),
    Slip(
        "f-beta-not-squared",
        (1 + BETA) * TP / ((1 + BETA) * TP + BETA * FN + FP),
        "You weighted false negatives by β. In F_β, their weight is β².",
    ),
    Slip("f-beta-is-f1", F1, _WITHOUT_BETA),
)

_ADDED_ERRORS = "You added FP·FN in the numerator of MCC. Errors lower MCC, so subtract it."
AGREEMENT = define(
    "numerator",
    TP * TN - FP * FN,
    Slip("mcc-sign", TP * TN + FP * FN, _ADDED_ERRORS),
)
MARGINS = define("product of the totals", (TP + FP) * (TP + FN) * (TN + FP) * (TN + FN))
MCC = define(
    "MCC",
    AGREEMENT / sqrt(expand(MARGINS)),
    Slip("mcc-is-f1", F1, "You computed F1, which ignores true negatives. MCC uses all four counts."),
    Slip(
        "mcc-no-root",
        AGREEMENT / MARGINS,
        "You left out the square root. MCC divides by the square root of the product of the row and column totals.",
    ),
    Slip("mcc-sign", (TP * TN + FP * FN) / sqrt(MARGINS), _ADDED_ERRORS),
)

IOU = define(
    "IoU",
    TP / (TP + FP + FN),
    Slip(
        "iou-is-dice",
        2 * TP / (2 * TP + FP + FN),
        "You computed the Dice coefficient. IoU is the overlap divided by the union.",
    ),
    Slip(
        "iou-union-double",
        TP / (2 * TP + FP + FN),
        "You divided by the sum of the two areas. IoU divides by the union, which counts the overlap only once.",
    ),
    aliases=("Jaccard",),
)
DICE = define(
    "Dice",
    2 * TP / (2 * TP + FP + FN),
    Slip(
        "dice-is-iou",
        TP / (TP + FP + FN),
        "You computed IoU. The Dice coefficient is twice the overlap divided by the sum of the two areas.",
    ),
)

# Rates that a problem states outright, with no cells behind them.
GIVEN_PRECISION = Symbol("P", domain=UNIT, aliases=("precision",))
GIVEN_RECALL = Symbol("R", domain=UNIT, aliases=("recall",))
GIVEN_TPR, GIVEN_FPR = inputs("TPR FPR", UNIT)
GIVEN_PREVALENCE = Symbol("π", domain=UNIT, aliases=("prevalence",))
GIVEN_IOU = Symbol("IoU", domain=UNIT)
_P, _R, _TPR, _FPR, _PI = GIVEN_PRECISION, GIVEN_RECALL, GIVEN_TPR, GIVEN_FPR, GIVEN_PREVALENCE

F1_FROM_RATES = define(
    "F1",
    2 * _P * _R / (_P + _R),
    Slip("f1-plain-mean", (_P + _R) / 2, _ARITHMETIC_MEAN),
    Slip("f1-without-2", _P * _R / (_P + _R), _WITHOUT_2),
)
F_BETA_FROM_RATES = define(
    "F_β",
    (1 + BETA**2) * _P * _R / (BETA**2 * _P + _R),
    Slip(
        "f-beta-wrong-side",
        (1 + BETA**2) * _P * _R / (_P + BETA**2 * _R),
        "You multiplied recall by β² in the denominator of F_β. There β² multiplies precision, so that a larger β "
        "favors recall.",
    ),
    Slip(
        "f-beta-factor",
        (1 + BETA) * _P * _R / (BETA**2 * _P + _R),
        "You used 1 + β in the numerator of F_β. The factor is 1 + β².",
    ),
    Slip(
        "f-beta-bracket-squared",
        (1 + BETA) ** 2 * _P * _R / (BETA**2 * _P + _R),
        "You used (1 + β)² in the numerator of F_β. The factor is 1 + β².",
    ),
    Slip("f-beta-is-f1", 2 * _P * _R / (_P + _R), _WITHOUT_BETA),
)
PRECISION_FROM_RATES = define(
    "precision",
    _TPR * _PI / (_TPR * _PI + _FPR * (1 - _PI)),
    Slip(
        "precision-is-recall",
        _TPR,
        "You gave recall, the fraction of actual positives that are flagged. Precision divides by all predicted "
        "positives.",
    ),
    Slip(
        "precision-no-prior",
        _TPR / (_TPR + _FPR),
        "You left out the prevalence, as if the two classes were the same size. Precision depends on the prevalence.",
    ),
    aliases=("PPV",),
)
ACCURACY_FROM_RATES = define(
    "accuracy",
    _PI * _TPR + (1 - _PI) * (1 - _FPR),
    Slip(
        "accuracy-is-balanced",
        (_TPR + 1 - _FPR) / 2,
        "You computed balanced accuracy, which weights the classes equally. Accuracy weights each class by its size.",
    ),
)
DICE_FROM_IOU = define("Dice", 2 * GIVEN_IOU / (1 + GIVEN_IOU))

OBSERVED_AGREEMENT, CHANCE_AGREEMENT = inputs("p_o p_e", UNIT)
KAPPA = define(
    "κ",
    (OBSERVED_AGREEMENT - CHANCE_AGREEMENT) / (1 - CHANCE_AGREEMENT),
    Slip(
        "kappa-is-agreement",
        OBSERVED_AGREEMENT,
        "You gave the observed agreement. Cohen's kappa corrects it for the agreement expected by chance.",
    ),
    Slip(
        "kappa-not-scaled",
        OBSERVED_AGREEMENT - CHANCE_AGREEMENT,
        "You subtracted chance agreement but did not rescale. Cohen's kappa also divides by 1 minus chance agreement.",
    ),
    aliases=("kappa",),
)
KAPPA_FROM_COUNTS = define(
    "κ", 2 * (TP * TN - FP * FN) / ((TP + FP) * (FP + TN) + (TP + FN) * (FN + TN)), aliases=("kappa",)
)
