from problems.follow_ups.auc_misses_revenue import auc_misses_revenue
from problems.follow_ups.offline_predicts_online import offline_predicts_online
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import reversal
from problems.metrics import roc_auc


@family(level=3, kinds="explain")
def talk_auc_up_revenue_down(draw: Draw) -> Problem:
    """Offline AUC rose and revenue fell. Why?"""
    site = draw.pick("site", ("A news site", "A shopping app", "A video app", "A travel site", "A social network"))
    drop = draw.pick("drop", (2, 3, 4))
    # Three ads, each logged 100 times.
    clicks, bids = (5, 4, 1), (1, 2, 3)
    labels = [int(view < count) for count in clicks for view in range(100)]
    scores = {}
    for name, predicted in {"Old model": (0.04, 0.045, 0.01), "New model": (0.05, 0.04, 0.03)}.items():
        shown = max(range(len(bids)), key=lambda ad: predicted[ad] * bids[ad])
        auc = roc_auc(labels, [ctr for ctr in predicted for _ in range(100)])
        scores[name] = {"AUC": auc, "dollars per 100 views": clicks[shown] * bids[shown]}
    return Problem(
        {},
        statement=[
            f"{site} ranks ads by predicted click-through rate (CTR) times the bid. A new CTR model has a higher AUC "
            f"offline, but it lowered revenue by {drop}% in an A/B test."
        ],
        parts=[
            Explain(
                "answer",
                "Offline AUC rose and revenue fell. Why?",
                "AUC is only a proxy for revenue. It checks the order of the predictions, but we multiply them by "
                "bids, so a miscalibrated model can rank clicks better and still pick ads that earn less. I would "
                "first confirm that the A/B test is sound, and then check calibration by segment. Next I would look "
                "for training-serving skew, data leakage, and a test set that differs from live traffic. Finally, I "
                "would check how well AUC has predicted our past A/B results.",
                [
                    "AUC measures only order, while revenue also depends on calibration and bids.",
                    "Check that the A/B result is real before explaining it.",
                    "Look for training-serving skew, leakage and distribution shift.",
                    "An offline metric is a proxy, which should be validated against A/B tests.",
                ],
                follow_ups(draw, {auc_misses_revenue: 0, offline_predicts_online: 3}),
                hints=["Compare what AUC measures with how the predictions are used."],
            )
        ],
        hides=reversal(
            "A better AUC can lose money. Say three ads have true CTRs of 5%, 4% and 1%, and pay $1, $2 and $3 a "
            "click. The old model predicts 4%, 4.5% and 1%, so it misorders two ads but shows the one that earns "
            "most. The new model predicts 5%, 4% and 3%. Its order is right, but it overestimates the third ad and "
            "shows it.",
            scores,
            first={"AUC": "lower", "dollars per 100 views": "higher"},
        ),
    )
