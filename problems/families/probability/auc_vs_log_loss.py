from problems import metrics
from problems.families.probability._forecasts import Groups, forecaster, log_loss_slips, mean_of
from problems.kit.blocks import display, table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, Symbol, define, ln
from problems.kit.family import family
from problems.kit.figures import capitalized, counted, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import AUC, NEGATIVES, POSITIVES, TIES, WINS

CONSUMERS = {
    "order": (
        "A team works down the list from the highest forecast, as far as it can each day, and never sees the numbers.",
        "The forecasts only sort a queue and are then thrown away. There is no time to fit anything more.",
    ),
    "numbers": (
        "Each forecast is multiplied by a cost to price that case. There is no time to fit anything on top.",
        "Each forecast is shown to a person as a probability. An audit rule forbids any change to the model's output.",
    ),
    "repair": (
        "Each forecast is multiplied by a cost to price that case. You have a week, and plenty of fresh labelled rows.",
        "Each forecast is shown to a person as a probability. You may fit a last step on a large held-out set.",
    ),
}


def _reason(sharp: str, honest: str, consumer: str) -> str:
    return {
        "order": f"Only the order is used here, and {sharp} has the better one.",
        "numbers": f"The numbers are used unrepaired here, and {honest} has the better log loss and Brier score.",
        "repair": f"The numbers are used here, but they can be recalibrated first, and then {sharp} wins on both.",
    }[consumer]


@family(level=2, kinds="number choice explain")
def auc_vs_log_loss(draw: Draw) -> Problem:
    """One model wins AUC, the other log loss"""
    story, consumer = forecaster(draw), draw.steady.pick("consumer", [*CONSUMERS, "numbers"])
    sharp, honest = draw.steady.shuffled("names", ("A", "B"))
    half, base = draw.pick("half", (100, 200)), draw.pick("base rate", (0.4, 0.5, 0.6))
    narrow, wide = draw.pick("narrow", (0.15, 0.2)), draw.steady.pick("wide", (0.25, 0.3, 0.35))
    stated = draw.pick("stated", ((0.01, 0.99), (0.02, 0.98), (0.49, 0.51), (0.8, 0.95), (0.05, 0.2), (0.01, 0.3)))
    halves = [half, half]
    models = {
        sharp: Groups.at_rates(stated, halves, [base - wide, base + wide]),
        honest: Groups.at_rates(stated, halves, [base - narrow, base + narrow]).recalibrated(),
    }
    if consumer == "numbers":
        briers = {name: groups.score(metrics.brier) for name, groups in models.items()}
        require(briers[sharp] > 1.03 * briers[honest], "the Brier score would defend the other model")
    scores = {name: models[name].auc_and_log_loss() for name in "AB"}
    repaired = models[sharp].recalibrated().auc_and_log_loss()
    (low_hits, high_hits), rates = models[sharp].positives, [Constant(rate) for rate in models[sharp].rates]
    given = {
        POSITIVES: low_hits + high_hits,
        NEGATIVES: 2 * half - low_hits - high_hits,
        WINS: high_hits * (half - low_hits),
        TIES: low_hits * (half - low_hits) + high_hits * (half - high_hits),
    }
    floor = mean_of([-(rate * ln(rate) + (1 - rate) * ln(1 - rate)) for rate in rates])
    winner, reason = honest if consumer == "numbers" else sharp, _reason(sharp, honest, consumer)
    rows = [
        [name, forecast, half, hits]
        for name in "AB"
        for forecast, hits in zip(models[name].forecasts, models[name].positives, strict=True)
    ]
    return Problem(
        given,
        statement=[
            f"Two models give the same {counted(2 * half, story.item)} a probability of {story.doing}, and each uses "
            f"two values. The log loss, in nats, is {number(scores['A']['log loss'], 3)} for A and "
            f"{number(scores['B']['log loss'], 3)} for B. The AUC of {honest} "
            f"is {number(scores[honest]['AUC'], 3)}.",
            table(["Model", "Forecast", capitalized(story.items), capitalized(story.did)], *rows),
        ],
        parts=[
            Number(
                "auc",
                f"What is the AUC of {sharp}? A tied pair counts as half.",
                AUC,
                hints=["A pair is won if the positive has the high forecast and the negative the low one."],
                working=["Wins pair a high positive with a low negative. Ties are the pairs within one forecast."],
            ),
            Number(
                "repaired",
                f"Reset each forecast of {sharp} to the observed rate of its group. What is its log loss now?",
                define("log loss", repaired["log loss"]),
                [
                    Slip("calibrated-scores-zero", 0, "Calibrated is not certain: each row is still charged."),
                    *log_loss_slips(repaired["log loss"]),
                ],
                hints=["A group forecast at its own rate is charged the entropy of that rate."],
                working=[display(Symbol("log loss"), floor)],
            ),
            Choice(
                "ship",
                f"{draw.steady.pick('use', CONSUMERS[consumer])} Which model should ship?",
                [Option(f"Model {name}", name == winner, reason) for name in "AB"],
                ordered=True,
                hints=["Does this use read the order or the values? If the values, can they be changed first?"],
            ),
            Explain(
                "why",
                "Why that one, and what change in the use would make you switch?",
                f"{reason} AUC reads only the order, and log loss reads the values too. A queue needs the first, and "
                "a price needs the second. Wrong values can be mended by a map fitted on held-out rows, but such a map "
                "cannot separate rows that the model scores alike. So prefer the model that is better once "
                "recalibrated, unless the raw numbers have to be used. That is usually the better sorter, but check.",
                [
                    "AUC reads the order, and log loss the values too",
                    "The choice follows from what uses the output",
                    "Recalibration can mend the values, but adds no information",
                ],
            ),
        ],
        hides=Reveal(
            f"The two defects are not equally curable. {sharp} sorts well and states the wrong numbers, which a map "
            f"fitted afterwards can mend; {honest} is calibrated already and has nothing to gain. Here the repaired "
            f"{sharp} wins on both, but a higher AUC does not guarantee that, so measure again on fresh rows.",
            [score_table({**scores, f"{sharp}, recalibrated": repaired})],
            {
                "one model sorts better": scores[sharp]["AUC"] > scores[honest]["AUC"],
                "the other wins log loss": scores[sharp]["log loss"] > 1.03 * scores[honest]["log loss"],
                "repaired, it wins log loss too": repaired["log loss"] < scores[honest]["log loss"],
                "the other is calibrated": models[honest].score(metrics.ece, bins=None) < 1e-9,
            },
        ),
        data={"models": {name: groups.facts for name, groups in models.items()}, "asked": sharp, "consumer": consumer},
    )
