from problems import metrics
from problems.common.detectors import detector
from problems.families.uncertainty._sampling import Z_95
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number, percent, rounded
from problems.kit.parts import Number, Order
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import RATE, Z

MARGIN, SHARE = Symbol("m", domain=UNIT), Symbol("share", domain=UNIT)
NEEDED = define(
    "needed",
    Z**2 * RATE * (1 - RATE) / MARGIN**2,
    Slip("size-without-z", RATE * (1 - RATE) / MARGIN**2, "That makes the margin one standard error, not z of them."),
    Slip("size-z-not-squared", Z * RATE * (1 - RATE) / MARGIN**2, "That leaves z unsquared."),
    Slip("size-full-width", Z**2 * RATE * (1 - RATE) / (2 * MARGIN) ** 2, "That uses the full width for the margin."),
)


def _margin(rate: float, size: float) -> float:
    return Z_95 * metrics.standard_error(rate * size, size)


@family(level=2, kinds="number order")
def test_set_size(draw: Draw) -> Problem:
    """How many rows a test set needs"""
    story = detector(draw)
    metric, kind = draw.steady.pick("metric", (("recall", story.positive), ("precision", "flagged")))
    given = {
        Z: Z_95,
        **draw({RATE: (0.6, 0.7, 0.75, 0.8), MARGIN: (0.02, 0.03, 0.04, 0.05), SHARE: (0.005, 0.01, 0.02, 0.05)}),
    }
    rate, share, rows = given[RATE], given[SHARE], evaluate(NEEDED / SHARE, given)
    sample, chosen = draw.pick("sample", (10_000, 20_000, 40_000)), draw.pick("chosen", (80, 150, 250, 600))
    enriched, enriched_share = draw.pick("enriched", (1000, 2000, 3000)), draw.pick("enriched share", (0.1, 0.2))
    plans = {
        f"{exact(sample)} drawn from all {story.items}": (sample, share),
        f"{exact(chosen)} drawn from the {kind} ones": (chosen, 1),
        f"{exact(enriched)} drawn so that {percent(enriched_share)} are {kind}": (enriched, enriched_share),
    }
    shares = [0.5, 0.1, share, share / 10]
    sizes = [evaluate(NEEDED / SHARE, {**given, SHARE: each}) for each in shares]
    return Problem(
        given,
        statement=[
            f"{story.opening} About {percent(share)} of {story.items} are {kind}, and its {metric} is about "
            f"{exact(rate)}. You want to measure {metric} to within ±{exact(given[MARGIN])} at 95% confidence. Use "
            f"the normal approximation, with z = {Z_95}."
        ],
        parts=[
            Number(
                "needed",
                f"How many {kind} {story.items} must the test set hold?",
                NEEDED,
                hints=[
                    "The margin is z standard errors.",
                    "Set z·√(p·(1 − p)/n) equal to the margin, and solve for n.",
                ],
            ),
            Number(
                "rows",
                f"How many {story.items} must you draw at random to expect that many?",
                NEEDED / SHARE,
                [Slip("n-is-all-rows", NEEDED, f"That counts every row, but only the {kind} ones enter {metric}.")],
                hints=[f"Only a small share of a random draw is {kind}."],
            ),
            Order(
                "plans",
                f"Order these test sets by their margin on {metric}. In each, the {kind} {story.items} are a fair "
                "sample.",
                {name: _margin(rate, size * part) for name, (size, part) in plans.items()},
                hints=[f"Count the {kind} {story.items} in each. More of them make a smaller margin."],
                working=[
                    table(
                        ["Test set", capitalized(kind)], *([name, size * part] for name, (size, part) in plans.items())
                    )
                ],
            ),
        ],
        hides=Reveal(
            f"The size of a test set says little until you know how much of it counts. The same margin on {metric} "
            f"takes about {number(rounded(sizes[0], 2))} random rows if half are {kind}, and about "
            f"{number(rounded(rows, 2))} here. When they are rare, sample the {kind} ones on purpose if you can, and "
            "reweight any metric that uses the other rows.",
            [table([f"Share {kind}", *map(percent, shares)], ["Rows needed", *(rounded(size, 3) for size in sizes)])],
            {
                "those rows give the margin": abs(_margin(rate, rows * share) - given[MARGIN]) < 1e-9,
                "rarer needs more": sizes == sorted(sizes),
            },
        ),
        data={"plans": plans},
    )
