from problems import metrics
from problems.common.stakes import DEAR_MISSES, stakes
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import capitalized, money
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_FN, C_FP, FP, THRESHOLD_FROM_COSTS, TP

SIZES = (4000, 2000, 1000, 500)
# Each band's score, as a share of the top band's.
SCORE_SHARES = (0.4, 0.6, 0.8, 1)
# Each band's real rate, as a share of the top score. All three hold about as many positives as the scores promise.
RATE_SHARES = {"timid": (0.1, 0.4, 1.2, 3.4), "honest": SCORE_SHARES, "blind": (0.55, 0.55, 0.55, 0.55)}
DIAGNOSES = {
    "timid": (
        "The scores are too timid: recalibrate them, and some will cross the cut",
        "That fits a top band whose real rate is above the threshold, though its score is not.",
    ),
    "honest": (
        "The scores are about right: at these costs no band is worth acting on",
        "That fits real rates that match the scores, all below the threshold.",
    ),
    "blind": (
        "The scores do not rank the rows: no recalibration or cut will help",
        "That fits a real rate that is about the same in every band.",
    ),
}


def _positives(case: str, top_score: float, noise: list[int]) -> list[int]:
    return [
        round(size * share * top_score) + extra
        for size, share, extra in zip(SIZES, RATE_SHARES[case], noise, strict=True)
    ]


@family(level=2, kinds="number choice")
def threshold_out_of_reach(draw: Draw) -> Problem:
    """A model that never crosses the threshold"""
    story, case = stakes(draw, DEAR_MISSES), draw.steady.pick("case", list(DIAGNOSES))
    costs = story.costs(draw)
    threshold = metrics.threshold_from_costs(costs[C_FP], costs[C_FN])
    top_score = draw.pick("top score", (0.05, 0.075, 0.1, 0.125, 0.15))
    require(0.4 * threshold < top_score < 0.8 * threshold, "the top score is too near the cut, or too far")
    scores = [round(top_score * share, 3) for share in SCORE_SHARES]
    noise = draw.picks("noise", range(-2, 3), len(SIZES))
    positives = {name: _positives(name, top_score, noise) for name in RATE_SHARES}
    rates = {
        name: [count / size for count, size in zip(counts, SIZES, strict=True)] for name, counts in positives.items()
    }
    top_band = {TP: positives[case][-1], FP: SIZES[-1] - positives[case][-1]}
    best_saving = evaluate(
        TP * C_FN - FP * C_FP, {**costs, TP: positives["timid"][-1], FP: SIZES[-1] - positives["timid"][-1]}
    )
    return Problem(
        costs,
        statement=[
            f"A model scores the chance that each {story.item} is {story.positive}. {story.prices(costs)} With the "
            "cut set from these costs, it has flagged nothing. These are all its scores, with the outcomes.",
            table(
                ["Score", *scores], [capitalized(story.items), *SIZES], [capitalized(story.positive), *positives[case]]
            ),
        ],
        parts=[
            Number(
                "threshold",
                "Where do these costs put the cut, for a calibrated score?",
                THRESHOLD_FROM_COSTS,
                hints=["Find the p at which both actions have the same expected cost."],
            ),
            Number(
                "saving",
                f"How much would {story.acting} the whole top band have saved, net? Give a loss as a negative number.",
                define("saving", TP * C_FN - FP * C_FP),
                [
                    Slip("saving-ignores-alarms", TP * C_FN, "That leaves out the cost of the false alarms."),
                    Slip(
                        "alarm-cost-on-every-flag",
                        TP * C_FN - (TP + FP) * C_FP,
                        "That charges C_fp for the right calls too.",
                    ),
                ],
                given=top_band,
                unit="dollars",
                tolerance=EXACT,
                hints=["Use the outcomes, not the score: each catch avoids C_fn, and each false alarm costs C_fp."],
            ),
            Choice(
                "diagnosis",
                "What is going on?",
                [Option(text, name == case, why) for name, (text, why) in DIAGNOSES.items()],
                hints=["Work out each band's real rate, and compare it with the score and with the cut."],
                working=[table(["Score", *scores], ["Real rate", *rates[case]])],
            ),
        ],
        hides=Reveal(
            "A count of zero flags cannot tell the three plotted models apart, as they give exactly the same scores. "
            "The honest one is right to stay silent and the blind one has nothing to find, while the timid one leaves "
            f"{money(best_saving)} in its top band. Only outcomes set against scores show which you have.",
            [
                Plot(
                    "score",
                    "real rate",
                    [
                        *(series(name, scores, real) for name, real in rates.items()),
                        series("threshold", [scores[0], top_score], [threshold] * 2, "guide"),
                    ],
                )
            ],
            {
                "the honest model is rightly silent": max(rates["honest"]) < threshold,
                "the blind one has no band worth acting on": max(rates["blind"]) < threshold,
                "the timid one leaves money": best_saving > 0,
            },
        ),
        data={"scores": scores, "sizes": list(SIZES), "positives": positives[case]},
    )
