"""Things that can be done to a case, and the metrics that each is sure to leave alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from problems import metrics
from problems.families.choosing._settings import Case


@dataclass(frozen=True)
class Change:
    """`keeps` gives the reason for each metric that it cannot move in any case where the metric is defined."""

    text: str
    apply: Callable[[Case], Case]
    why: str
    keeps: Mapping[str, str] = field(default_factory=dict)


def _with_rows(case: Case, rows: Sequence[tuple[float, float]]) -> Case:
    return Case([*case.truth, *(y for y, _ in rows)], [*case.output, *(output for _, output in rows)])


def _copied(case: Case, label: int) -> Case:
    return _with_rows(case, [row for row in zip(case.truth, case.output, strict=True) if row[0] == label])


def _mapped(case: Case, function: Callable[[float], float]) -> Case:
    return Case([*map(function, case.truth)], [*map(function, case.output)])


def _without_bias(case: Case) -> Case:
    bias = metrics.mean_residual(case.truth, case.output)
    return Case(case.truth, [forecast + bias for forecast in case.output])


def _because(reason: str, *names: str) -> dict[str, str]:
    return dict.fromkeys(names, reason)


_NO_THRESHOLD = _because(
    "It is computed from the scores, and uses no fixed threshold.", "ROC-AUC", "average precision", "the Brier score"
)
_WITHIN_A_CLASS = {
    **_because("It is a rate within one actual class, so it does not depend on the class sizes.", "recall", "FPR"),
    "ROC-AUC": "The number of correctly ordered positive-negative pairs and the total number of pairs both double.",
}
_TOP_THREE = _because("The top three still contain the same items.", "precision@3", "recall@3")
_UNGRADED = (*_TOP_THREE, "reciprocal rank", "average precision")
_SAME_SIZES = "Each error keeps its size, and this metric ignores the signs of the errors."

CHANGES = {
    "scores": {
        "raise threshold": Change(
            "raising the threshold to 0.7",
            lambda case: replace(case, threshold=0.7),
            "A higher threshold can only remove predicted positives, and no score changes.",
            _NO_THRESHOLD,
        ),
        "lower threshold": Change(
            "lowering the threshold to 0.3",
            lambda case: replace(case, threshold=0.3),
            "A lower threshold can only add predicted positives, and no score changes.",
            _NO_THRESHOLD,
        ),
        "square": Change(
            "squaring every score",
            lambda case: Case(case.truth, [score**2 for score in case.output]),
            "Squaring lowers every score but keeps their order. Only scores above √0.5 ≈ 0.707 stay flagged.",
            _because("It depends only on their order, which stays the same.", "ROC-AUC", "average precision"),
        ),
        "copy negatives": Change(
            "duplicating every negative example",
            lambda case: _copied(case, 0),
            "FP and TN both double. Each class keeps its score distribution, but the prevalence falls.",
            _WITHIN_A_CLASS,
        ),
        "copy positives": Change(
            "duplicating every positive example",
            lambda case: _copied(case, 1),
            "TP and FN both double. Each class keeps its score distribution, but the prevalence rises.",
            _WITHIN_A_CLASS,
        ),
        "easy negatives": Change(
            "adding four negatives with a score of 0",
            lambda case: _with_rows(case, [(0, 0)] * 4),
            "In the confusion matrix only TN grows, and the new negatives rank below every positive.",
            {
                **_because("Only TN grows, and this metric does not use TN.", "precision", "recall", "F1"),
                "average precision": "The new negatives rank below every positive.",
            },
        ),
        "swap classes": Change(
            "swapping the two classes (every label or score x becomes 1 − x, and no score is 0.5)",
            lambda case: _mapped(case, lambda x: 1 - x),
            "TP swaps with TN, and FP swaps with FN. Every score stays the same distance from its label.",
            {
                **_because("Its formula is the same when TP swaps with TN and FP swaps with FN.", "accuracy", "MCC"),
                "ROC-AUC": "The labels and the order both reverse, so the same pairs are ordered correctly.",
                "the Brier score": "Every score stays the same distance from its label.",
            },
        ),
    },
    "forecasts": {
        "double": Change(
            "doubling every actual value and every forecast",
            lambda case: _mapped(case, lambda x: 2 * x),
            "Every error doubles, and so do the actual values and their standard deviation.",
            _because("The errors and the actual values both double, and the factor cancels.", "MAPE", "WAPE", "R²"),
        ),
        "shift": Change(
            "adding 100 to every actual value and every forecast",
            lambda case: _mapped(case, lambda x: x + 100),
            "The errors and the variance of the actual values stay the same, but each actual value is larger.",
            {
                **_because("Every error stays the same.", "MAE", "RMSE"),
                "R²": "The errors and the variance of the actual values stay the same.",
                "the mean residual": "Every residual stays the same.",
            },
        ),
        "swap roles": Change(
            "swapping the actual values with the forecasts",
            lambda case: Case(case.output, case.truth),
            "Each error keeps its size and changes sign. Only a metric that uses the signs of the errors, or the "
            "actual values themselves, can change.",
            _because(_SAME_SIZES, "MAE", "RMSE"),
        ),
        "mirror": Change(
            "moving each forecast to the same distance on the other side of its actual value",
            lambda case: Case(case.truth, [2 * y - f for y, f in zip(case.truth, case.output, strict=True)]),
            "Each error keeps its size and changes sign, and the actual values stay the same.",
            _because(_SAME_SIZES, "MAE", "RMSE", "MAPE", "WAPE", "R²"),
        ),
        "exact row": Change(
            "adding an example whose actual value and forecast are both 200",
            lambda case: _with_rows(case, [(200, 200)]),
            "The total error stays the same. The number of examples and the sum of the actual values grow, and the "
            "denominator of R² cannot shrink.",
        ),
        "remove bias": Change(
            "adding the mean residual to every forecast",
            _without_bias,
            "The mean residual becomes 0. This shift minimizes squared error, but not always absolute error.",
        ),
    },
    "list": {
        "reverse top": Change(
            "reversing the order of the top three items",
            lambda case: Case([*case.truth[2::-1], *case.truth[3:]]),
            "Ranks 1 and 3 are swapped, so the top three still contain the same items.",
            _TOP_THREE,
        ),
        "reverse tail": Change(
            "reversing the order of the items below rank 3",
            lambda case: Case([*case.truth[:3], *case.truth[:2:-1]]),
            "The top three stay the same, so only a metric that uses lower ranks can change.",
            _TOP_THREE,
        ),
        "double": Change(
            "doubling every grade",
            lambda case: _mapped(case, lambda grade: 2 * grade),
            "The same items are relevant, and DCG and the ideal DCG both double.",
            {
                **_because("It depends only on which items are relevant, not on their grades.", *_UNGRADED),
                "NDCG": "DCG and the ideal DCG both double.",
            },
        ),
        "junk first": Change(
            "adding an item of grade 0 at the top",
            lambda case: Case([0, *case.truth]),
            "Every relevant item moves down one rank, and the ideal DCG stays the same.",
        ),
        "junk last": Change(
            "adding an item of grade 0 at the end",
            lambda case: Case([*case.truth, 0]),
            "No relevant item moves, and the ideal DCG stays the same.",
            _because("The new item is not relevant, and no relevant item moves.", *_UNGRADED, "NDCG", "DCG"),
        ),
        "hit last": Change(
            "adding an item of grade 1 at the end",
            lambda case: Case([*case.truth, 1]),
            "The top three stay the same. There is one more relevant item, at the last rank, so the number of relevant "
            "items and the ideal DCG both grow.",
            {"precision@3": "The top three stay the same."},
        ),
    },
}
