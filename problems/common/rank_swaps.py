"""The change in DCG when two items trade places, and its derivation."""

from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import UNIT, Slip, inputs

G_A, G_B = inputs("g_a g_b")
D_I, D_J = inputs("d_i d_j", UNIT)
LOSS = (G_A - G_B) * (D_I - D_J)
SWAP = Derivation(
    "swap",
    "An item with gain g_a, at a rank with discount d_i, changes places with one with gain g_b, at discount d_j. Write "
    "DCG before the swap minus DCG after it, then factorise that as a product of two differences.",
    [
        Step(
            G_A * D_I + G_B * D_J - (G_B * D_I + G_A * D_J),
            "Every other item keeps its term, so only these two are left.",
            "setup",
            milestone="difference",
            slips=[
                Slip(
                    "swap-one-item",
                    G_A * D_I - G_A * D_J,
                    "That counts the item that moves down. The other one moves up.",
                ),
                Slip("swap-sign", G_B * D_I + G_A * D_J - (G_A * D_I + G_B * D_J), "That is after minus before."),
            ],
        ),
        Step(G_A * (D_I - D_J) - G_B * (D_I - D_J), "Collect the terms of each gain."),
        Step(LOSS, "Take out the common factor.", milestone="product", form="simplified"),
    ],
    symbols=[G_A, G_B, D_I, D_J],
    hints=["Only two terms of the sum change.", "Each item keeps its gain and takes the other's discount."],
)
