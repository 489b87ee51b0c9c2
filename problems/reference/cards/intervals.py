"""Metrics of prediction intervals."""

from functools import partial

import numpy as np

from problems import metrics
from problems.kit.figures import listed, percent
from problems.kit.reveals import Reveal
from problems.reference.card import Card
from problems.reference.examples import Measures, contrast, scored

_ACTUAL = np.array([10, 20, 30, 40])
_ALPHA = 0.2
_MEASURES: Measures = {
    "coverage": metrics.interval_coverage,
    "width": lambda _, lower, upper: metrics.interval_width(lower, upper),
    "interval score": partial(metrics.interval_score, alpha=_ALPHA),
}


def _wide_always_covers() -> Reveal:
    cases = {
        "Narrow": (_ACTUAL, _ACTUAL - 2, _ACTUAL + 3),
        "Very wide": (_ACTUAL, np.zeros(len(_ACTUAL)), np.full(len(_ACTUAL), 100)),
    }
    return contrast(
        f"The actual values are {listed(_ACTUAL)}. Predicting one very wide interval for every example has the same "
        "coverage as predicting a narrow, accurate interval for each.",
        scored(cases, _MEASURES),
        {"coverage": "same", "width": "up", "interval score": "up"},
    )


COVERAGE = Card(
    "interval-coverage",
    "Coverage and width",
    aliases=["coverage", "PICP", "prediction interval", "sharpness"],
    question="How often is the actual value inside the interval?",
    formula=["coverage = the fraction of examples with lower ≤ y ≤ upper", "width = the mean of (upper − lower)"],
    where="y is the actual value. The nominal coverage, which the intervals are meant to have, is 1 − α.",
    range="Coverage ranges from 0 to 1, and should be close to 1 − α. At the same coverage, narrower intervals are "
    "better.",
    chance="One fixed interval, between the α/2 and 1 − α/2 quantiles of the target, has about the nominal coverage.",
    pulls="Coverage alone rewards very wide intervals, and width alone rewards very narrow ones.",
    assumes="Overall (marginal) coverage is what matters. It can be correct while some segments have poor coverage.",
    hides="Any model can get high coverage by making its intervals wide enough.",
    example=_wide_always_covers,
    instead={"interval-score": "to combine coverage and width", "pinball": "for one end of the interval"},
    conventions="The endpoints count as inside. A prediction interval is for a single outcome; a confidence interval "
    "is for a parameter, such as a mean.",
    functions=[metrics.interval_coverage, metrics.interval_width],
    answer="Coverage is the fraction of actual values that fall inside their prediction intervals, and it should "
    "match the nominal level. It is easy to achieve with intervals that are too wide to be useful, so I also report "
    "the width, and check coverage by segment. To rank models, I use the interval score.",
    families=["interval-coverage"],
)


def _width_or_misses() -> Reveal:
    cases = {"Wide": (_ACTUAL, _ACTUAL - 5, _ACTUAL + 5), "Narrow, too high": (_ACTUAL, _ACTUAL + 0.5, _ACTUAL + 5.5)}
    scores = scored(cases, _MEASURES)
    return contrast(
        f"Two models predict {percent(1 - _ALPHA)} intervals. They have the same interval score, although one model's "
        "intervals always contain the actual value and the other's never do.",
        scores,
        {"interval score": "same"},
        {"one always covers and the other never": [row["coverage"] for row in scores.values()] == [1, 0]},
    )


INTERVAL_SCORE = Card(
    "interval-score",
    "Interval score",
    aliases=["Winkler score", "Winkler"],
    question="Are the intervals both narrow and accurate?",
    formula=["score = (upper − lower) + (2/α)·d"],
    where="d is the distance from the actual value to the interval, or 0 if it is inside. The nominal coverage is 1 − "
    "α. The score is averaged over examples.",
    range="0 to ∞, in the target's units. Lower is better, at the same α.",
    chance="There is no fixed baseline. Compare with one fixed interval between the quantiles of the target.",
    pulls="The α/2 and 1 − α/2 quantiles. The score is 2/α times the sum of their pinball losses.",
    assumes="You want a central interval, where the actual value is equally likely to fall above it and below it.",
    hides="It does not show whether a bad score comes from width or poor coverage.",
    example=_width_or_misses,
    instead={"interval-coverage": "to see the two separately"},
    conventions="α is the fraction that should fall outside the interval, not the coverage.",
    functions=[metrics.interval_score],
    answer="The interval score is the width of the interval, plus a penalty of 2/α for each unit by which the actual "
    "value falls outside it. It is a proper scoring rule: the true quantiles minimize its expected value, so a model "
    "cannot gain by making its intervals too wide or too narrow. I rank models with it, and report coverage and width "
    "to explain the result.",
    families=["interval-coverage"],
)
