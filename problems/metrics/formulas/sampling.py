"""How far a measured rate can be trusted."""

from problems.kit.expressions import UNIT, Slip, Symbol, define, inputs, sqrt
from problems.metrics.formulas.errors import ROWS

RATE = Symbol("p", domain=UNIT)
Z = Symbol("z")
ONLY_A, ONLY_B = inputs("b c")  # Examples that only model A, or only model B, gets right.

STANDARD_ERROR = define(
    "SE",
    sqrt(RATE * (1 - RATE) / ROWS),
    Slip("se-no-root", RATE * (1 - RATE) / ROWS, "You used the variance. The standard error is its square root."),
    Slip(
        "se-n-outside",
        sqrt(RATE * (1 - RATE)) / ROWS,
        "You divided the standard deviation by n. The standard error divides it by √n.",
    ),
)
WILSON_CENTRE = define("center", (RATE + Z**2 / (2 * ROWS)) / (1 + Z**2 / ROWS))
WILSON_MARGIN = define("margin", Z * sqrt(RATE * (1 - RATE) / ROWS + Z**2 / (4 * ROWS**2)) / (1 + Z**2 / ROWS))
MCNEMAR = define(
    "χ²",
    (ONLY_A - ONLY_B) ** 2 / (ONLY_A + ONLY_B),
    Slip(
        "mcnemar-corrected",
        (abs(ONLY_A - ONLY_B) - 1) ** 2 / (ONLY_A + ONLY_B),
        "You applied the continuity correction to McNemar's statistic. This question uses the uncorrected statistic.",
        convention=True,
    ),
    Slip(
        "mcnemar-not-squared",
        abs(ONLY_A - ONLY_B) / (ONLY_A + ONLY_B),
        "You did not square the numerator. McNemar's statistic squares the difference between the two disagreement "
        "counts.",
    ),
)
