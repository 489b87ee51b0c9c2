import math

from problems import metrics
from problems.families.probability._forecasts import NATS, forecaster, log_loss_slips, winner_options
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, Symbol, Values, define, inputs, ln
from problems.kit.family import family
from problems.kit.figures import counted, exact, number, percent
from problems.kit.parts import Choice, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

# Whether the more confident model wins on the Brier score, and on log loss.
VERDICTS = {
    "Model 1 on both metrics": (True, True),
    "Model 1 on the Brier score, Model 2 on log loss": (True, False),
    "Model 2 on both metrics": (False, False),
}
SIZES = ((40, 50, 100), (10, 20, 25), (5, 10, 20))
N, USUAL, MISS = inputs("n usual miss")


def _losses(given: Values) -> tuple[Symbol, Symbol]:
    """The log loss of the last example, and the mean over all, written with the numbers themselves."""
    last = -ln(Constant(given[MISS]))
    worst = define("L_last", last, *log_loss_slips(last))
    others_skipped = Slip(
        "log-loss-miss-only",
        worst / N,
        "You counted only the confident error in the mean log loss. The other predictions are not certain, so they "
        "add loss too.",
    )
    return worst, define("log loss", (worst - (N - 1) * ln(Constant(given[USUAL]))) / N, others_skipped)


def _scores(rows: float, usual: float, miss: float) -> dict[str, float]:
    """Each example is scored by the probability of its true class, so all can stand as positives."""
    credits, weights = [usual, miss], [rows - 1, 1]
    return {"Brier": metrics.brier([1, 1], credits, weights), "log loss": metrics.log_loss([1, 1], credits, weights)}


@family(level=1, kinds="number choice")
def confident_miss(draw: Draw) -> Problem:
    """One confident error: log loss vs. Brier score"""
    story = forecaster(draw)
    winner, sizes = draw.steady.pick("verdict", list(zip(VERDICTS, SIZES, strict=True)))
    given = draw({N: sizes, USUAL: (0.85, 0.9, 0.95), MISS: (0.01, 0.005, 0.002, 0.001, 0.0001)})
    confidence, digits = draw.pick("timid", (0.7, 0.75, 0.8)), draw.pick("clip", (7, 9, 12, 15))
    bold, careful = _scores(given[N], given[USUAL], given[MISS]), _scores(given[N], confidence, 1 - confidence)
    for name, wins in zip(bold, VERDICTS[winner], strict=True):
        require((bold[name] < careful[name]) == wins and abs(bold[name] / careful[name] - 1) > 0.05, "another verdict")
    worst, mean = _losses(given)
    misses = [given[MISS], 1e-7, 1e-15]
    worse = [_scores(given[N], given[USUAL], miss) for miss in misses]
    why = (
        f"The Brier score is {number(bold['Brier'])} for Model 1 and {number(careful['Brier'])} for Model 2. The log "
        f"loss is {number(bold['log loss'])} for Model 1 and {number(careful['log loss'])} for Model 2. Lower is "
        "better."
    )
    return Problem(
        given,
        statement=[
            f"{story.opening} For {exact(given[N] - 1)} of {counted(given[N], story.item)}, it gave the true class a "
            f"probability of {exact(given[USUAL])}. For the last {story.item}, it gave the true class a probability "
            f"of only {exact(given[MISS])}. {NATS}"
        ],
        parts=[
            Number(
                "worst",
                f"What is the log loss for the last {story.item} alone?",
                worst,
                hints=["Take minus the natural log of the probability given to the true class."],
                working=[f"Let L_last be the log loss for the last {story.item}."],
            ),
            Number(
                "mean",
                f"What is the mean log loss over all {counted(given[N], story.item)}?",
                mean,
                without=["log-loss-sign", "log-loss-in-bits", "log-loss-base-10"],
                slips=log_loss_slips(mean),
                working=[
                    f"There are n = {exact(given[N])} {story.items}. All but the last have a loss of "
                    f"−ln({exact(given[USUAL])})."
                ],
                hints=[
                    f"The other {story.items} all have the same small loss. Add up all the losses, then divide by the "
                    f"number of {story.items}."
                ],
            ),
            Choice(
                "winner",
                "Call the model above Model 1. Model 2 picks the same class as Model 1 each time, but with "
                f"{percent(confidence)} confidence. So it gives the true class a probability of "
                f"{exact(1 - confidence)} for the last {story.item}, and {exact(confidence)} for the others. Which "
                "model is better on the Brier score, and which on log loss?",
                winner_options(
                    VERDICTS,
                    winner,
                    why,
                    ("Model 1", "Model 2"),
                    [(bold["Brier"], careful["Brier"]), (mean, careful["log loss"])],
                ),
                hints=[
                    "The Brier score of one example is (1 − probability of the true class)². Compute the mean of "
                    "each metric for each model."
                ],
            ),
            Number(
                "clip",
                f"Suppose that Model 1 gave the true class a probability of exactly 0 for the last {story.item}. Your "
                f"library clips probabilities to at least 1e−{digits}. What log loss does it compute for that "
                f"{story.item}?",
                define("L_last", -ln(Constant(10) ** -digits)),
                [
                    Slip(
                        "log-loss-unclipped",
                        math.inf,
                        "You gave the log loss without clipping. The library replaces the 0 with a small positive "
                        "number before it takes the log.",
                    ),
                    *log_loss_slips(digits * ln(10)),
                ],
                hints=["Replace the probability of 0 with the clipping value, then take minus the natural log."],
                working=[f"The library replaces the 0 with 1e−{digits} before it takes the log."],
            ),
        ],
        hides=Reveal(
            "One confident error can dominate log loss. The table shows that making Model 1's error more extreme "
            "raises its mean log loss, but barely changes its Brier score. One example adds at most 1 to the total "
            "squared error, but its log loss has no upper limit. If a model gives the true class a probability of 0, "
            "the log loss that you see depends on the library's clipping value. Inspect the largest individual "
            "losses as well as the mean.",
            [
                table(
                    [f"Last {story.item}'s true-class probability", *bold],
                    *(
                        [label, *row.values()]
                        for label, row in zip([exact(misses[0]), "1e−7", "1e−15"], worse, strict=True)
                    ),
                )
            ],
            {
                "the Brier score hardly moves": worse[2]["Brier"] < 1.03 * worse[0]["Brier"],
                "one row can own the log loss": -math.log(misses[2]) / given[N] > worse[2]["log loss"] / 2,
            },
        ),
        data={"timid": confidence, "clip": 10.0**-digits},
    )
