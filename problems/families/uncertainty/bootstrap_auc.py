import numpy as np

from problems import metrics
from problems.common.detectors import detector
from problems.families._verdicts import verdicts
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require, steps
from problems.kit.expressions import Slip, sqrt
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, listed, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

RESAMPLES, ROWS_SIMULATED = 9, 200
# For each verdict, the separations of the classes that A and B may have.
VERDICTS = {
    "A is better": ((1.4, 1.2), (1.2, 1.0)),
    "It does not settle which is better": ((1.25, 1.2), (1.2, 1.25)),
    "B is better": ((1.2, 1.4), (1.0, 1.2)),
}
# Rows, what they cluster in, and what those cluster in.
NESTINGS = (
    ("scans", "patients", "hospitals"),
    ("essays", "pupils", "schools"),
    ("sessions", "users", "companies"),
    ("photos", "plants", "farms"),
    ("calls", "agents", "call centres"),
)


def _resampled_aucs(draw: Draw, separations: tuple[float, float]) -> list[list[float]]:
    """Each model's AUC on the same resamples of simulated rows, which both find hard or easy alike."""
    labels, shared = np.arange(ROWS_SIMULATED) % 2, np.array(draw.normals("difficulty", ROWS_SIMULATED))
    picked = (np.array(draw.uniforms("resamples", RESAMPLES * ROWS_SIMULATED)) * ROWS_SIMULATED).astype(int)
    aucs = []
    for name, separation in zip("AB", separations, strict=True):
        scores = separation * labels + shared + 0.2 * np.array(draw.normals(f"noise of {name}", ROWS_SIMULATED))
        aucs.append([round(metrics.roc_auc(labels[rows], scores[rows]), 3) for rows in picked.reshape(RESAMPLES, -1)])
    return aucs


def _unit(draw: Draw) -> tuple[Choice, str]:
    rows, middles, tops = nesting = draw.steady.pick("nesting", NESTINGS)
    designs = {
        rows: f"took 300 {rows} at random from millions, and hardly any have {middles} or {tops} in common",
        middles: f"took 300 {middles} at random, hardly any from the same {tops}, and kept all of their {rows}",
        tops: f"took 40 {tops} at random, and kept all the {rows} of all their {middles}",
    }
    unit = draw.steady.pick("unit", nesting)
    rule = "A bootstrap should repeat the sampling that made the test set"
    options = [
        Option(
            capitalized(name),
            name == unit,
            f"{rule}, and this study {'drew' if name == unit else 'did not draw'} {name} at random.",
            "rows-taken-as-independent" if name == rows else None,
        )
        for name in nesting
    ]
    prompt = f"Another study scores {rows}. It {designs[unit]}. Which unit should its bootstrap resample?"
    hints = ["Ask what would be drawn afresh if the study were run again."]
    return Choice("unit", prompt, options, ordered=True, hints=hints), designs[unit]


@family(level=3, kinds="number choice")
def bootstrap_auc(draw: Draw) -> Problem:
    """Reading a paired bootstrap of AUC"""
    story, verdict = detector(draw), draw.steady.pick("verdict", list(VERDICTS))
    first, second = _resampled_aucs(draw, draw.pick("separations", VERDICTS[verdict]))
    gaps = np.subtract(first, second).round(3)
    low, high = float(gaps.min()), float(gaps.max())
    found = list(VERDICTS)[0 if low > 0 else 2 if high < 0 else 1]
    require(found == verdict and min(abs(low), abs(high)) > 0.002, "the resamples give another verdict")
    unit, design = _unit(draw)
    copies, reported = draw.pick("copies", (4, 5, 9, 10, 16)), draw.pick("reported", steps(0.004, 0.012, 0.002))
    why = f"The interval for A − B runs from {number(low)} to {number(high)}; what matters is whether it holds 0."
    resamples = range(1, RESAMPLES + 1)
    return Problem(
        {},
        statement=[
            f"Two models score the same {story.items}. The test set is resampled with replacement, and both AUCs are "
            "measured on each resample. A real run would take thousands; with nine, the lowest and highest values "
            "make a rough 80% interval.",
            table(
                ["Resample", *resamples],
                *([name, *(f"{auc:.3f}" for auc in aucs)] for name, aucs in (("A", first), ("B", second))),
            ),
        ],
        parts=[
            Number(
                "lower-end",
                "What is the lower end of that interval for the AUC of A minus the AUC of B?",
                low,
                [Slip("bootstrap-unpaired", min(first) - max(second), "That takes A and B from different resamples.")],
                hints=["Subtract within each resample first."],
                working=[f"The gaps are {listed(map(number, gaps))}."],
            ),
            Choice(
                "verdict",
                "Going by that interval, what does this run say?",
                verdicts(VERDICTS, verdict, why, "See whether the gap keeps its sign in every resample."),
                ordered=True,
                hints=["Look at the differences, not at whether the two rows overlap."],
            ),
            unit,
            Number(
                "copies",
                f"In a third study a logging fault wrote every row {copies} times, and a bootstrap of single rows gave "
                f"a standard error of {exact(reported)}. About what is the true standard error?",
                reported * sqrt(copies),
                [
                    Slip(
                        "rows-taken-as-independent",
                        reported,
                        "That trusts the bootstrap, which took each copy for a fresh row.",
                    ),
                    Slip(
                        "error-scales-with-n",
                        reported * copies,
                        "That scales with the rows. It scales with their root.",
                    ),
                ],
                hints=["A standard error shrinks with the root of the number of independent rows."],
                working=[f"The bootstrap saw {copies} times as many rows as were really drawn."],
            ),
        ],
        hides=Reveal(
            f"Each model's own interval is mostly the luck of the rows, which the two share. The AUC of A ranges over "
            f"{number(max(first) - min(first), 2)} and overlaps that of B, but they rise and fall together, so the gap "
            f"ranges over only {number(high - low, 2)}. Put the interval round the difference.",
            [Plot("resample", "AUC", [series("A", resamples, first), series("B", resamples, second)])],
            {
                "the two ranges overlap": min(first) < max(second) and min(second) < max(first),
                "the gap varies far less": 2 * (high - low) < max(first) - min(first),
            },
        ),
        data={"A": first, "B": second, "design": design, "copies": copies, "reported": reported},
    )
