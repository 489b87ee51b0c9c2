from problems import metrics
from problems.common.proper_scores import P, Q
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import ln
from problems.kit.figures import exact, percent
from problems.metrics.formulas import BASE_ENTROPY
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.ad_clicks.closing import correction, fixed_price
from problems.scenarios.ad_clicks.conversations import CONVERSATIONS
from problems.scenarios.ad_clicks.facts import SEGMENTS, SHOWN, Log
from problems.scenarios.ad_clicks.opening import audiences, best_auc, brier_score
from problems.scenarios.ad_clicks.rubrics import RUBRICS

_FORECASTS = ((0.01, 0.02), (0.04, 0.05, 0.06), (0.15, 0.2, 0.25))
# Actual over predicted clicks in each audience. The cold one is off the other way, so no one factor fixes them all.
_RUNS_HIGH = ((1.2, 1.3), (0.8, 0.9), (0.5, 0.6, 0.7))
_RUNS_LOW = ((0.7, 0.8), (1.1, 1.2), (1.4, 1.5, 1.6))


def ad_clicks(draw: Draw, level: int) -> Script:
    """Ad clicks"""
    shown = draw.pick("impressions", ((5000, 4000, 1000), (6000, 3000, 1000), (5000, 3000, 2000), (7000, 2000, 1000)))
    forecasts = [draw.pick(name, options) for name, options in zip(SEGMENTS, _FORECASTS, strict=True)]
    errors = _RUNS_HIGH if draw.steady.flip("runs high") else _RUNS_LOW
    factors = [draw.pick(f"{name} error", options) for name, options in zip(SEGMENTS, errors, strict=True)]
    log = Log(shown, forecasts, [round(n * p * factor) for n, p, factor in zip(shown, forecasts, factors, strict=True)])
    briefing = (
        "You buy ad space for an online store. A model predicts the probability that each ad impression is clicked, "
        f"and your system bids that probability times the value of a click. Of yesterday's {exact(SHOWN)} impressions, "
        f"{percent(sum(log.clicks) / SHOWN)} were clicked, and the model's AUC was {metrics.roc_auc(*log.rows):.2f}."
    )
    problems = {
        "The best AUC yet": best_auc(log),
        "Checking calibration": audiences(level, log),
        "The Brier score": brier_score(level, log),
        "Rescaling predictions": correction(draw, log),
        "A fixed-price offer": fixed_price(draw, log),
    }
    stages = staged(level, problems, _exercise(level, log), RUBRICS)
    # On the same side of 1 as the true COPC, or the stand-in would reverse the answers on which way things move.
    copc = StandIn("COPC", "the original model's overall COPC", (0.4, 0.5) if evaluate(log.copc) < 1 else (1.8, 2))
    entropy = StandIn("H", "the baseline log loss H", (0.12, 0.3))
    return Script([briefing], stages, CONVERSATIONS, {log.copc: copc, BASE_ENTROPY: entropy})


def _exercise(level: int, log: Log) -> Exercise:
    if level == 1:
        lead_in = "The dashboard shows only AUC. Add a metric that evaluates the predicted probabilities themselves."
        cost = -(P * ln(Q) + (1 - P) * ln(1 - Q))
        by_hand = evaluate_each(cost, {P: log.rates, Q: log.forecasts}) @ log.shown / SHOWN
        return Exercise("log-loss", "log-loss-brier", lead_in, "log loss", metrics.log_loss(*log.rows), float(by_hand))
    lead_in = (
        "The next model will give each impression its own predicted probability, so you will need bins to measure "
        "calibration."
    )
    by_hand = evaluate_each(abs(P - Q), {P: log.rates, Q: log.forecasts}) @ log.shown / SHOWN
    return Exercise("ece", "reliability-ece", lead_in, "ECE with one bin per audience", log.ece, float(by_hand))
