"""Pairs of parts whose keys go together, though nobody would work the second out from the first."""

# A family or scenario, its earlier part and its later part, with the reason.
INDEPENDENT = {
    ("mape-asymmetry", "over", "under"): "Each error is worked out from its own forecast.",
}
