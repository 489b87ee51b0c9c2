"""Three likelihoods, and the loss that each implies."""

from dataclasses import dataclass

from problems.kit.expressions import UNIT, Expr, Symbol, exp, inputs, ln

Y, M, Z, B = inputs("y m Z b")
SIGMA = Symbol("σ", aliases=("sigma",))
LABEL, CHANCE = inputs("y m", UNIT)


@dataclass(frozen=True)
class Noise:
    """One example's `likelihood`, its negative log as `loss`, that `slope` in m, and the equivalent `metric`."""

    likelihood: Expr
    where: str
    loss: Expr
    slope: Expr
    metric: str
    symbols: tuple[Symbol, ...]


GAUSSIAN = Noise(
    exp(-((Y - M) ** 2) / (2 * SIGMA**2)) / Z,
    "σ and Z are positive constants",
    (Y - M) ** 2 / (2 * SIGMA**2) + ln(Z),
    (M - Y) / SIGMA**2,
    "MSE",
    (M, Y, SIGMA, Z),
)
LAPLACE = Noise(
    exp(-abs(Y - M) / B) / Z, "b and Z are positive constants", abs(Y - M) / B + ln(Z), -1 / B, "MAE", (M, Y, B, Z)
)
BERNOULLI = Noise(
    CHANCE**LABEL * (1 - CHANCE) ** (1 - LABEL),
    "m is between 0 and 1",
    -LABEL * ln(CHANCE) - (1 - LABEL) * ln(1 - CHANCE),
    (1 - LABEL) / (1 - CHANCE) - LABEL / CHANCE,
    "Binary cross-entropy",
    (CHANCE, LABEL),
)
NOISES = {"Gaussian": GAUSSIAN, "Laplace": LAPLACE, "Bernoulli": BERNOULLI}
