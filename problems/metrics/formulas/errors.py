"""Regression metrics, from sums over the examples."""

from problems.kit.expressions import UNIT, Slip, Symbol, define, inputs, sqrt

ROWS, FEATURES = inputs("n k")
SSE, SST = inputs("SSE SST")
SAE, TOTAL_ACTUAL = Symbol("Σ|y − ŷ|"), Symbol("Σ|y|")
GIVEN_R2 = Symbol("R²", domain=UNIT, aliases=("R2",))

MSE = define(
    "MSE",
    SSE / ROWS,
    Slip("mse-is-sum", SSE, "You summed the squared errors. MSE divides that sum by the number of examples."),
)
RMSE = define(
    "RMSE",
    sqrt(MSE),
    Slip("rmse-no-root", SSE / ROWS, "You used MSE in place of RMSE. RMSE is the square root of MSE."),
    Slip(
        "rmse-root-first",
        sqrt(SSE) / ROWS,
        "You took the square root before dividing by n. RMSE averages the squared errors first, then takes the root.",
    ),
)
MAE = define(
    "MAE",
    SAE / ROWS,
    Slip("mae-is-sum", SAE, "You summed the absolute errors. MAE divides that sum by the number of examples."),
)
WAPE = define("WAPE", SAE / TOTAL_ACTUAL)
R2 = define(
    "R²",
    1 - SSE / SST,
    Slip(
        "r2-unexplained", SSE / SST, "You used SSE/SST, the fraction of variance left unexplained. R² is 1 − SSE/SST."
    ),
    Slip("r2-upside-down", 1 - SST / SSE, "You used SST/SSE. In R², the model's squared error, SSE, is the numerator."),
    aliases=("R2",),
)
ADJUSTED_R2 = define(
    "adjusted R²",
    1 - (1 - GIVEN_R2) * (ROWS - 1) / (ROWS - FEATURES - 1),
    Slip(
        "adjusted-r2-no-intercept",
        1 - (1 - GIVEN_R2) * (ROWS - 1) / (ROWS - FEATURES),
        "You divided by n − k. Adjusted R² divides by n − k − 1, because the intercept also uses a degree of freedom.",
    ),
    Slip(
        "adjusted-r2-upside-down",
        1 - (1 - GIVEN_R2) * (ROWS - FEATURES - 1) / (ROWS - 1),
        "You inverted the degrees of freedom, which rewards extra features. Adjusted R² multiplies 1 − R² by (n − "
        "1)/(n − k − 1).",
    ),
)
