import numpy as np

from problems import metrics
from problems.kit.draws import Draw
from problems.kit.figures import exact, percent
from problems.metrics import Confusion
from problems.metrics.formulas import F1, PRECISION
from problems.scenarios._decisions import f1_exercise
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.content_moderation.closing import replacement, surge_day
from problems.scenarios.content_moderation.conversations import CONVERSATIONS
from problems.scenarios.content_moderation.facts import COMMENTS, Matrix, accuracy_of
from problems.scenarios.content_moderation.opening import class_by_class, complaints, review_queue
from problems.scenarios.content_moderation.rubrics import RUBRICS


def content_moderation(draw: Draw, level: int) -> Script:
    """Content moderation"""
    spam, threats = draw.pick("spam", (600, 800, 1000, 1200)), draw.pick("threats", (40, 50, 60, 80))
    caught = round(threats * draw.pick("recall", (0.3, 0.4, 0.5)))
    as_spam, from_fine = draw.pick("fine as spam", (60, 80, 100, 120)), draw.pick("fine as threat", (40, 50, 60, 70))
    as_fine, from_spam = draw.pick("spam as fine", (60, 80, 100)), draw.pick("spam as threat", (10, 20))
    matrix = [
        [COMMENTS - spam - threats - as_spam - from_fine, as_spam, from_fine],
        [as_fine, spam - as_fine - from_spam, from_spam],
        [threats - caught - 4, 4, caught],
    ]
    alarms = from_fine + from_spam
    counts = Confusion(caught, alarms, threats - caught, COMMENTS - threats - alarms)
    briefing = (
        "An online forum's model classifies each comment as harmless, spam or a threat. An ordinary day had "
        f"{exact(COMMENTS)} comments, including {exact(spam)} spam comments and {threats} threats. The model's "
        f"accuracy that day was {percent(accuracy_of(matrix), 4)}, but users still say that they feel unsafe."
    )
    problems = {
        "User complaints": complaints(matrix),
        "Per-class metrics": class_by_class(level, matrix, counts.cells),
        "Human review": review_queue(draw, level),
        "A surge of threats": surge_day(draw, matrix, counts.cells),
        "Comparing two models": replacement(draw, matrix, counts.cells),
    }
    stages = staged(level, problems, _exercise(level, matrix, counts), RUBRICS)
    precision = StandIn("precision", "the precision on threats for an ordinary day", (0.1, 0.2, 0.45))
    return Script([briefing], stages, CONVERSATIONS, {PRECISION: precision})


def _exercise(level: int, matrix: Matrix, counts: Confusion) -> Exercise:
    if level == 1:
        return f1_exercise(
            counts, "The dashboard will now report on threats separately. Implement the metrics for that class."
        )
    truths, labels = np.indices((3, 3)).reshape(2, -1)
    from_rows = metrics.f1(truths, labels, np.ravel(matrix), average="macro")
    lead_in = "Next quarter there will be ten classes, and some will be so rare that the model never predicts them."
    by_hand = metrics.class_average(matrix, F1, "macro")
    return Exercise("macro-f1", "micro-macro-weighted", lead_in, "macro F1", from_rows, by_hand)
