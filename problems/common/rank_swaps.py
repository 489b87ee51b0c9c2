"""The change in DCG when two items trade places, and its derivation."""

from problems.kit.derivations import Derivation, Step
from problems.kit.expressions import UNIT, Slip, inputs
from problems.kit.worlds import World, quantity

G_A, G_B = inputs("g_a g_b")
D_I, D_J = inputs("d_i d_j", UNIT)
LOSS = (G_A - G_B) * (D_I - D_J)
WORLD = World(
    "diff|difference|delta|δ|drop|loss dcg?",
    [
        quantity("before, before|old|original dcg? swap?", G_A * D_I + G_B * D_J),
        quantity("after, after|new|swapped dcg? swap?", G_B * D_I + G_A * D_J),
        quantity("change dcg?", G_A * (D_I - D_J) - G_B * (D_I - D_J), G_B * (D_I - D_J) - G_A * (D_I - D_J)),
    ],
)

SWAP = Derivation(
    "swap",
    "An item with gain g_a is at a rank with discount d_i. It is swapped with an item with gain g_b, at discount d_j. "
    "Write DCG before the swap minus DCG after it, then factor the result into a product of two differences.",
    [
        Step(
            G_A * D_I + G_B * D_J - (G_B * D_I + G_A * D_J),
            "The terms of all the other items do not change, so they cancel.",
            "setup",
            milestone="difference",
            slips=[
                Slip(
                    "swap-one-item",
                    G_A * D_I - G_A * D_J,
                    "You counted the change in DCG for only one of the two swapped items. The other one moves too.",
                ),
                Slip(
                    "swap-sign",
                    G_B * D_I + G_A * D_J - (G_A * D_I + G_B * D_J),
                    "You wrote DCG after the swap minus DCG before it. Subtract in the other order.",
                ),
            ],
        ),
        Step(G_A * (D_I - D_J) - G_B * (D_I - D_J), "Group the terms by gain."),
        Step(LOSS, "Factor out d_i − d_j.", milestone="product", form="simplified"),
    ],
    symbols=[G_A, G_B, D_I, D_J],
    world=WORLD,
    hints=[
        "DCG is a sum of gain × discount, and a swap changes only two of its terms.",
        "Each item keeps its gain and gets the other item's discount.",
    ],
)
