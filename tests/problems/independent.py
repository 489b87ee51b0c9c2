"""Pairs of parts whose keys go together, though nobody would work the second out from the first."""

# A family or scenario, its earlier part and its later part, with the reason.
INDEPENDENT = {
    **{
        (f"ad-clicks:{level}", earlier, "explain.standard.call"): "The offer is valued from the clicks in its table."
        for level, earlier in [
            (2, "compute.standard.copc"),
            (2, "adapt.standard.hot-copc"),
            (2, "adapt.harder.hot-copc"),
            (3, "compute.standard.copc"),
            (3, "compute.standard.ne"),
            (3, "adapt.standard.hot-copc"),
            (3, "adapt.easier.hot-copc"),
        ]
    },
    ("mape-asymmetry", "over", "under"): "Each error is worked out from its own forecast.",
}
