from datetime import date, datetime
from functools import cache

import numpy as np
from scipy import stats
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import TimeSeriesSplit, train_test_split


def _about(value, guesses, shown):
    return "About " + shown.format(min(guesses, key=lambda guess: abs(guess - value)))


def _scores(models, examples, accuracy=0.5, seed=0):
    return np.random.default_rng(seed).binomial(examples, accuracy, (400, models)) / examples


def selection_optimism(facts):
    scores = {"validation": _scores(50, 200, seed=1), "test": _scores(50, 200, seed=2)}
    picked_on, reported_on = (scores[name] for name in facts["sets"])
    bias = np.take_along_axis(reported_on, picked_on.argmax(axis=1)[:, None], axis=1).mean() - 0.5
    lead, before, after = facts["lead"]
    old, new = (_scores(20, size).max(axis=1).mean() - 0.5 for size in (before, after))
    return (
        "favored noise" if bias > 0.02 else "played no part",
        _about(lead * new / old, (0.5, 1, 4), "{} point"),
        _about(_scores(*facts["guessers"]).max(axis=1).mean(), (0.5, 0.75, 0.95), "{:.0%}"),
    )


@cache
def _cross_validated_noise(rows, features, inside):
    scores = []
    for matches in np.random.default_rng(0).integers(2, size=(20, rows, features)):
        for held_out in np.array_split(np.arange(rows), 5):
            seen = np.delete(matches, held_out, axis=0) if inside else matches
            scores.append(matches[held_out, seen.mean(axis=0).argmax()].mean())
    return np.mean(scores)


def leaky_feature(facts):
    counted_until = datetime.strptime(f"{facts['month']} 30 2024", "%B %d %Y").date()
    (late,) = (name for name, end in facts["ends"].items() if end > facts["day"])
    return (
        "is unknown" if counted_until >= date(2024, 6, 1) else "is known",
        "were used" if _cross_validated_noise(*facts["selection"]) > 0.65 else "were not used",
        late,
    )


def backtest_horizon(facts):
    (target, horizon), (slope, ahead, error), (training, test) = facts["forecast"], facts["trend"], facts["split"]
    days = np.arange(1, target + 1)
    *_, (known, _) = TimeSeriesSplit(2, test_size=1, gap=horizon - 1).split(days)
    series = 5000 + slope * days
    sides = frozenset(np.sign(np.ravel(training) - test[0]))
    return (
        f"Days 1 to {days[known].max()}",
        "moves more" if error < mean_absolute_error(series[ahead:], series[:-ahead]) else "moves less",
        {frozenset([-1]): "Forecasting", frozenset([1]): "Reconstructing", frozenset([-1, 1]): "Filling"}[sides],
    )


def training_gap(facts):
    training, validation, floor = facts["errors"]
    other_training, other_validation, target = facts["more data"]
    limits = np.linspace(other_training, other_validation)
    return (
        ("Noise", "Underfitting", "Overfitting")[np.diff([0, floor, training, validation]).argmax()],
        "lies between" if (limits < target).any() else "above the target",
        max(facts["models"], key=lambda name: np.ptp(facts["models"][name])),
    )


def _share_known(records, test_size):
    training, test = train_test_split(np.repeat(np.arange(500), records), test_size=test_size, random_state=0)
    return np.isin(test, training).mean()


def grouped_split(facts):
    (records, serves_new), (on_known, on_new, new_share) = facts["split"], facts["traffic"]
    known_in_production = 0 if serves_new else 1
    return (
        "both have" if np.isclose(_share_known(records, 0.2), known_in_production) else "test set alone",
        _about(np.interp(new_share, [0, 1], [on_known, on_new]), (0.65, 0.8, 0.93), "{:.0%}"),
        ("None", "half", "Nearly all")[round(2 * _share_known(facts["records"], 0.5))],
    )


def _fit(features, target):
    """Training R² and adjusted R², with an intercept."""
    rows, count = features.shape
    (residual,) = np.linalg.lstsq(np.column_stack([np.ones(rows), features]), target, rcond=None)[1]
    unexplained = residual / (rows * target.var())
    return 1 - unexplained, 1 - unexplained * (rows - 1) / (rows - count - 1)


@cache
def _noise_success_rates():
    passes = []
    for feature, target in np.random.default_rng(0).normal(size=(200, 2, 60)):
        r2, adjusted = _fit(feature[:, None], target)
        passes.append([r2 > 0, adjusted > 0, stats.pearsonr(feature, target).pvalue < 0.05])
    return dict(zip(("training", "adjusted", "significant"), np.mean(passes, axis=0), strict=True))


def added_feature(facts):
    generator = np.random.default_rng(0)
    # Orthonormal columns, so that the new feature's coefficient sets its t statistic exactly.
    _, old, new, residual = np.linalg.qr(np.column_stack([np.ones(50), generator.normal(size=(50, 3))]))[0].T
    target = 5 * old + facts["t"] * new + np.sqrt(47) * residual
    before, after = (_fit(np.column_stack(columns), target)[1] for columns in ([old], [old, new]))
    rows, features = facts["noise"]
    noise_fit = np.mean(
        [_fit(generator.normal(size=(rows, features)), generator.normal(size=rows))[0] for _ in range(3)]
    )
    (rate,) = (rate for word, rate in _noise_success_rates().items() if word in facts["hurdle"])
    return (
        "more than" if after > before else "less than",
        _about(noise_fit, (0.1, 0.5, 0.9), "{}"),
        ("twenty", "three", "every time")[np.digitize(rate, [0.15, 0.9])],
    )
