"""Mistakes about MAPE, WAPE and SMAPE."""

from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "wape-is-mape": Mistake(
        "Computed MAPE instead of WAPE",
        "WAPE divides the total absolute error by the total of the actual values. MAPE divides each error by its own "
        "actual value, then averages.",
    ),
    "ape-is-ratio": Mistake(
        "Gave forecast/actual as the percentage error",
        "The absolute percentage error is |actual − forecast|/|actual|. A perfect forecast has a ratio of 1, but an "
        "error of 0.",
    ),
    "mape-by-forecast": Mistake(
        "Divided by the forecast instead of the actual value",
        "MAPE divides each absolute error by the actual value: it is the mean of |actual − forecast|/|actual|.",
    ),
    "zero-row-dropped": Mistake(
        "Dropped the example whose actual value is zero",
        "Dropping zeros hides real forecast errors. With an actual value of 0, MAPE is undefined, while WAPE counts "
        "that example's error as usual.",
    ),
    "zero-truth-infinite": Mistake(
        "Called MAPE infinite when an actual value is zero",
        "For a nonzero forecast, MAPE grows without limit as an actual value approaches 0. At exactly 0 it divides by "
        "zero, so it is undefined.",
    ),
    "smape-half-scale": Mistake(
        "Used the 0 to 1 version of SMAPE",
        "SMAPE has two common versions. Dividing by (|actual| + |forecast|)/2 gives a scale of 0 to 2, and dividing "
        "by the sum gives 0 to 1. Say which one you use.",
    ),
    "mape-is-sum": Mistake(
        "Summed the percentage errors instead of averaging them",
        "MAPE is the mean of the absolute percentage errors, so divide their sum by the number of examples.",
    ),
    "wape-errors-cancel": Mistake(
        "Let positive and negative errors cancel in WAPE",
        "WAPE adds up the absolute errors before dividing by the sum of the actual values. Comparing only the "
        "forecast total with the actual total measures bias.",
    ),
    "zero-truth-undefined": Mistake(
        "Assumed one zero makes WAPE or SMAPE undefined",
        "One actual value of 0 makes MAPE undefined. WAPE is undefined only if all the actual values are 0, and a "
        "SMAPE term only if the actual value and the forecast are both 0.",
    ),
    "unmet-is-days": Mistake(
        "Counted stockout days instead of unmet demand",
        "The fraction of demand unmet is the total units short divided by the total units demanded. The stockout rate "
        "counts days, however large each shortage is.",
    ),
    "unmet-is-met": Mistake(
        "Gave the demand met instead of the demand unmet",
        "The fraction of demand that is met is the fill rate. The fraction unmet is 1 minus the fill rate.",
    ),
    "smape-is-mape": Mistake(
        "Computed MAPE instead of SMAPE",
        "SMAPE divides each absolute error by the mean of |actual| and |forecast|. MAPE divides by |actual| alone.",
    ),
    "mape-assumed-unit-free": Mistake(
        "Assumed MAPE is unchanged when the zero point moves",
        "MAPE is unchanged if you multiply all values by a constant. Adding a constant, as in converting °C to °F, "
        "changes the denominators and so changes MAPE.",
    ),
    "mape-signed-divisor": Mistake(
        "Divided by a negative actual value in MAPE",
        "MAPE divides by the absolute value of each actual value. Otherwise, errors on negative values would cancel "
        "the other errors.",
    ),
    "mape-lower-always-wins": Mistake(
        "Assumed a lower forecast always has a better MAPE",
        "MAPE favors low forecasts only up to a point. It is minimized by the median weighted by 1/actual, and going "
        "below that makes it worse.",
    ),
    "mape-epsilon-misjudged": Mistake(
        "Misjudged how an ε in the denominator affects MAPE",
        "If an actual value is 0 and its forecast is not, that example contributes its error divided by ε. The "
        "arbitrary ε can then determine the whole score.",
    ),
}
