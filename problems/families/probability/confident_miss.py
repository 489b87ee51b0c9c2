import math

from problems import metrics
from problems.families._verdicts import verdicts
from problems.families.probability._forecasts import NATS, forecaster, log_loss_slips
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, inputs, ln
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, exact, number, percent
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

# Whether the bold model wins on the Brier score, and on log loss.
VERDICTS = {
    "The first model, on both scores": (True, True),
    "The first on the Brier score, the second on log loss": (True, False),
    "The second model, on both scores": (False, False),
}
SIZES = ((40, 50, 100), (10, 20, 25), (5, 10, 20))
N, USUAL, MISS = inputs("n usual miss")
WORST = define("worst row", -ln(MISS), *log_loss_slips(-ln(MISS)))
MEAN = define(
    "log loss",
    (WORST - (N - 1) * ln(USUAL)) / N,
    Slip("log-loss-miss-only", WORST / N, "That charges nothing for the other rows, but they are not certain."),
)


def _scores(rows: float, usual: float, miss: float) -> dict[str, float]:
    """Each row is scored by the probability given to what happened, so all can stand as positives."""
    credits, weights = [usual, miss], [rows - 1, 1]
    return {"Brier": metrics.brier([1, 1], credits, weights), "log loss": metrics.log_loss([1, 1], credits, weights)}


@family(level=1, kinds="number choice")
def confident_miss(draw: Draw) -> Problem:
    """One confident error under each score"""
    story = forecaster(draw)
    winner, sizes = draw.steady.pick("verdict", list(zip(VERDICTS, SIZES, strict=True)))
    given = draw({N: sizes, USUAL: (0.85, 0.9, 0.95), MISS: (0.01, 0.005, 0.002, 0.001, 0.0001)})
    timid, digits = draw.pick("timid", (0.7, 0.75, 0.8)), draw.pick("clip", (7, 9, 12, 15))
    bold, careful = _scores(given[N], given[USUAL], given[MISS]), _scores(given[N], timid, 1 - timid)
    for name, wins in zip(bold, VERDICTS[winner], strict=True):
        require((bold[name] < careful[name]) == wins and abs(bold[name] / careful[name] - 1) > 0.05, "another verdict")
    misses = [given[MISS], 1e-7, 1e-15]
    worse = [_scores(given[N], given[USUAL], miss) for miss in misses]
    why = " ".join(f"{capitalized(name)}: {number(bold[name])} against {number(careful[name])}." for name in bold)
    return Problem(
        given,
        statement=[
            f"{story.opening} On {exact(given[N] - 1)} of {counted(given[N], story.item)} it gave "
            f"{exact(given[USUAL])} to what then happened. On the last it gave what happened only "
            f"{exact(given[MISS])}. {NATS}"
        ],
        parts=[
            Number("worst", "What is the log loss of that last row?", WORST, hints=["Take minus the natural log."]),
            Number(
                "mean",
                "What is the mean log loss over all the rows?",
                MEAN,
                without=["log-loss-sign", "log-loss-in-bits", "log-loss-base-10"],
                slips=log_loss_slips(MEAN),
                hints=["The other rows are all charged the same small amount."],
            ),
            Choice(
                "winner",
                f"A second model leans the same way on every row but is always {percent(timid)} sure, so it gives "
                f"{exact(1 - timid)} to what happened on the last. Which is better?",
                verdicts(VERDICTS, winner, why, "Compare the two means of each score; the scores need not agree."),
                hints=[
                    "A row's Brier score is (1 − the probability given to what happened)². Work out all four means."
                ],
            ),
            Number(
                "clip",
                f"Suppose the last row had been given exactly 0, and a library clips probabilities at 1e−{digits}. "
                "What log loss does it charge that row?",
                -ln(Constant(10) ** -digits),
                [
                    Slip("log-loss-unclipped", math.inf, "That is the true charge. The library clips before the log."),
                    *log_loss_slips(digits * ln(10)),
                ],
                hints=["The clip stands in for the 0."],
            ),
        ],
        hides=Reveal(
            "The Brier score charges a row at most 1, so it hardly tells a bad miss from an absurd one. Log loss has "
            "no ceiling: one row can own the mean, and if that row says 0, the figure you report is set by the "
            "library's clip and not by the model.",
            [score_table(dict(zip([f"Last row given {exact(misses[0])}", "1e−7", "1e−15"], worse, strict=True)))],
            {
                "the Brier score hardly moves": worse[2]["Brier"] < 1.03 * worse[0]["Brier"],
                "one row can own the log loss": -math.log(misses[2]) / given[N] > worse[2]["log loss"] / 2,
            },
        ),
        data={"timid": timid, "clip": 10.0**-digits},
    )
