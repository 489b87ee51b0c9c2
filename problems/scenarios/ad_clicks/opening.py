"""The stages that clarify, compute and derive."""

from problems import metrics
from problems.common.proper_scores import BEST_REPORT, EXPECTED_BRIER, REGRET, P, Q
from problems.kit.blocks import Block, Plot, series, table
from problems.kit.draws import steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, define
from problems.kit.figures import exact, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import BASE_ENTROPY, BASE_RATE, LOG_LOSS, NE
from problems.scenarios._parts import asking, by_level, first_questions
from problems.scenarios.ad_clicks.facts import SEGMENTS, SHOWN, Log


def best_auc(log: Log) -> Problem:
    questions = first_questions(
        "What do you ask before you take that as good news?",
        {
            "Whether the forecasts are calibrated": "When it says 5%, do 5% click?",
            "That a bid uses the value, not just the order": "We bid the number itself, so why judge only its order?",
            "Whether the test was on later data": "Was it tested on days after those that it was trained on?",
            "That only auctions won are logged": "What do we know of the impressions that we were outbid on?",
        },
    )
    baseline = Number(
        "baseline",
        "What log loss H, in nats, would you get by forecasting yesterday's click rate for every impression?",
        BASE_ENTROPY,
        hints=[
            "A click costs −ln(forecast), and any other impression −ln(1 − forecast).",
            "Weight those two costs by how often each is paid.",
        ],
        working=["Write b for the click rate. The loss is the entropy H of that rate."],
    )
    scores = {
        name: {"AUC": metrics.roc_auc(*each.rows), "log loss": metrics.log_loss(*each.rows)}
        for name, each in (("The model", log), ("Forecasts tripled", log.scaled(3)))
    }
    model, tripled = scores.values()
    hides = Reveal(
        "Triple every forecast and you triple every bid, while AUC does not move. Log loss notices, but it means "
        "little alone: with rare clicks even a constant forecast has a small one.",
        [score_table(scores)],
        {"AUC stays": model["AUC"] == tripled["AUC"], "log loss rises": tripled["log loss"] > model["log loss"]},
    )
    statement = ["The team says that this AUC is its best yet, so the bids must be right."]
    return asking("normalized-entropy", {BASE_RATE: sum(log.clicks) / SHOWN}, statement, [questions, baseline], hides)


def audiences(level: int, log: Log) -> Problem:
    copc = Number(
        "copc",
        "What is COPC: all the clicks, over all the clicks that were predicted?",
        log.copc,
        hints=[
            "An audience's predicted clicks are its impressions times its forecast.",
            "Add those up, and divide the total clicks by the sum.",
        ],
    )
    rate = Number(
        "hot-rate",
        "What share of the hot audience's impressions were clicked?",
        log.hot_rate,
        hints=["Use that audience's column alone."],
    )
    gaps = [rate - forecast for rate, forecast in zip(log.rates, log.forecasts, strict=True)]
    signed = abs(sum(gap * shown for gap, shown in zip(gaps, log.shown, strict=True))) / SHOWN
    working = table(["", *SEGMENTS], ["Forecast", *log.forecasts], ["Click rate", *log.rates], ["Gap", *gaps])
    ece = Number(
        "ece",
        "What is the expected calibration error, with each audience as a bin?",
        define("ECE", log.ece),
        [
            Slip("ece-unweighted", sum(map(abs, gaps)) / 3, "That gives each bin one vote. Weight by impressions."),
            Slip("ece-signed", signed, "That lets gaps of opposite sign cancel."),
        ],
        hints=[
            "Average the size of the gap between forecast and click rate over the impressions.",
            "Weight each audience's gap by its share of the impressions.",
        ],
        working=[working],
    )
    given = {BASE_RATE: sum(log.clicks) / SHOWN, LOG_LOSS: round(metrics.log_loss(*log.rows), 4)}
    entropy = Number(
        "ne",
        f"The model's log loss is {exact(given[LOG_LOSS])} nats. What is its normalised entropy: that loss, over the "
        "loss H of always forecasting yesterday's click rate?",
        NE,
        without=["entropy-skips-negatives"],
        hints=["You found H at the start."],
    )
    hides = Reveal(
        "The model puts the audiences in the right order, which is all that AUC asks. But it errs one way on the cold "
        "audience and the other way on the hot one, where the bids are largest, and COPC nets the two off.",
        [working],
        {"the order is right": log.rates == sorted(log.rates), "the errors differ in sign": gaps[0] * gaps[2] < 0},
    )
    statement: list[Block] = [
        "The model sorts people into three audiences, and gives everyone in each the same forecast.",
        log.counts,
    ]
    parts = by_level(level, [rate, copc], [copc, ece], [copc, ece, entropy])
    facts = {"shown": log.shown, "forecasts": log.forecasts, "clicks": log.clicks}
    return asking(
        "copc" if level == 1 else "reliability-ece", given if level == 3 else {}, statement, parts, hides, **facts
    )


def honesty(level: int, log: Log) -> Problem:
    given = {P: log.rates[2], Q: log.forecasts[2]}
    swapped = P * Q**2 + (1 - P) * (1 - Q) ** 2
    expected = Formula(
        "expected-score",
        "What is the expected score of the forecast q?",
        EXPECTED_BRIER,
        [P, Q],
        [Slip("brier-outcomes-swapped", swapped, "The outcomes are swapped: on a click the error is 1 − q.")],
        hints=[
            "There are two outcomes. What does each score, and how likely is it?",
            "A click has chance p, and an error of 1 − q.",
        ],
        working=["Weight the score of each outcome by its probability."],
    )
    regret = Number(
        "regret",
        "Take the hot audience's click rate as p. By how much does its forecast's expected score exceed the best?",
        REGRET,
        context=[log.counts],
        hints=["Subtract the expected score at the best q, and simplify before you put numbers in."],
    )
    forecasts = steps(0, 0.5, 0.005)
    curve = evaluate_each(EXPECTED_BRIER, {P: given[P], Q: forecasts})
    current = evaluate(EXPECTED_BRIER, given)
    hides = Reveal(
        "On average no forecast beats the true rate, so honesty pays. But most of the score is the noise of the clicks "
        f"themselves: mending the hot audience's forecast removes only {percent(evaluate(REGRET, given) / current, 2)} "
        "of its score. Small gains in a proper score can be large gains in money.",
        [Plot("forecast q", "expected Brier score", [series("hot audience", forecasts, curve)])],
        {"most of the score is noise": evaluate(REGRET, given) < current / 2},
    )
    statement = [
        "You want a score that rewards honest forecasts, and propose the Brier score, (y − q)², where y is 1 for a "
        "click and 0 otherwise. An impression is clicked with probability p, and the model forecasts q."
    ]
    parts: list[Part] = by_level(level, [expected], [BEST_REPORT], [BEST_REPORT, regret])
    return asking("derive-brier-proper", given, statement, parts, hides)
