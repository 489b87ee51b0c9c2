import numpy as np
from scipy.stats import norm
from sklearn.metrics import average_precision_score, confusion_matrix, precision_score, roc_auc_score


def _auc(positives, negatives):
    return roc_auc_score([1] * len(positives) + [0] * len(negatives), [*positives, *negatives])


def _bell(mean, count=200):
    return norm.ppf((np.arange(count) + 0.5) / count, loc=mean)


def _by_sign(change, down, same, up, within=1e-9):
    return same if abs(change) < within else up if change > 0 else down


def _moved(before, after):
    return _by_sign(after - before, "falls", "stays the same", "rises")


def _precision(positives, negatives, recall, fpr):
    weights = [positives * recall, negatives * fpr, positives * (1 - recall), negatives * (1 - fpr)]
    return precision_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=weights)


def _about(value, guesses):
    return f"About {min(guesses, key=lambda guess: abs(guess - value)):.0%}"


def auc_counts_pairs(facts):
    def model(auc):
        return _bell(np.sqrt(2) * norm.ppf(auc), 100), _bell(0, 400)

    positives, negatives = model(facts["auc"])
    true, false = np.sum(positives > 0), np.sum(negatives > 0)
    rate = {
        "wins": np.mean(positives[:, None] > negatives),
        "losses": 1 - np.mean(negatives[:, None] > positives),
        "accuracy": (true + 400 - false) / 500,
        "precision": true / (true + false),
    }[facts["reading"]]
    reversed_rival = _auc(*(-scores for scores in model(facts["rival"])))
    return (
        "correctly ordered pairs" if abs(rate - facts["auc"]) < 0.01 else "changes with the threshold",
        _by_sign(reversed_rival - facts["auc"], "Our model", "They are equal", "The new model", within=0.01),
        f"{_auc([facts['score']], [0.2, 0.4, 0.6, 0.8]):g}",
    )


def auc_order_only(facts):
    positives, negatives = norm.cdf(_bell(1)), norm.cdf(_bell(0))
    change = {
        "s²": np.square,
        "ln(s)": np.log,
        "s/10": lambda s: s / 10,
        "1 − s": lambda s: 1 - s,
        "1/s": np.reciprocal,
        "−ln(s)": lambda s: -np.log(s),
    }[facts["change"]]
    is_kept = np.isclose(_auc(positives, negatives), _auc(change(positives), change(negatives)))
    return (
        "is preserved" if is_kept else "is reversed",
        _moved(_auc([0.4, 0.6], [0.3, 0.8]), _auc([facts["moved_to"], 0.6], [0.3, 0.8])),
        f"{roc_auc_score([1, 0], facts['pair']):g}",
    )


def auc_needs_a_threshold(facts):
    assert roc_auc_score([0, 0, 1, 1], facts["scores"]) == 1
    spread, (on_scores, on_threshold) = np.linspace(0, 1, 100), facts["factors"]
    _, fp, fn, _ = confusion_matrix([0, 1], np.array([0.3, 0.7]) > facts["threshold"]).ravel()
    return (
        "separates the classes" if list(np.array(facts["scores"]) > 0.5) == [0, 0, 1, 1] else "splits one",
        _moved(np.sum(spread > 0.5), np.sum(spread * on_scores > 0.5 * on_threshold)),
        _by_sign(fp - fn, "false negative", "No errors", "false positive"),
    )


def auc_and_class_balance(facts):
    positives, negatives = _bell(0.95), _bell(0)
    added = np.full(1800, positives.min() - 1) if facts["are_easy"] else _bell(0, 1800)
    gain = _auc(positives, [*negatives, *added]) - _auc(positives, negatives)
    # DeLong's variance: each class adds the variance of its examples' shares of wins, over its size.
    wins = positives[:, None] > negatives
    few, each = facts["positives"]
    imbalanced, balanced = (
        wins.mean(1).var() / p + wins.mean(0).var() / n for p, n in ((few, facts["negatives"]), (each, each))
    )
    old, new = np.arange(100) < 10, np.arange(100) < facts["flagged"]
    return (
        "larger share of pairs" if gain > 0.01 else "as it did before",
        f"The {'imbalanced' if imbalanced < balanced else 'balanced'} set, because it has more positives",
        _moved(old.mean(), np.mean([*old, *new])),
    )


def roc_operating_point(facts):
    old, new = (np.interp(facts["limit"], facts["fprs"], facts[name]) for name in ("old", "new"))
    wins = np.greater(facts["rival"], facts["old"])
    return (
        "higher at our limit" if new > old else "lower at our limit",
        {0: "The old model", len(wins): "The new model"}.get(wins.sum(), "Neither model"),
        _by_sign(facts["recall"] - 0.6, "The old model", "equally many", "The new model"),
    )


def precision_from_fpr(facts):
    classes, (recall, fpr) = (facts["share"], 1 - facts["share"]), facts["improvements"]
    lead = _precision(*classes, recall, 0.02) - _precision(*classes, 0.4, fpr)
    return (
        _about(_precision(*classes, 0.9, facts["fpr"]), (0.1, 0.5, 0.9)),
        _by_sign(lead, "Lowering", "the same precision", "Raising"),
        _by_sign(_precision(10, facts["negatives"], 1, 0.01) - 0.5, "Mostly false", "Equally many", "Mostly true"),
    )


def precision_follows_prevalence(facts):
    expected, live = (_precision(facts["share"], 1 - facts["share"], 0.9, fpr) for fpr in facts["fprs"])
    on_positives, on_negatives = facts["growth"]
    return (
        "held steady" if np.isclose(expected, live) else "larger share of negatives",
        _about(_precision(1, facts["per_positive"], 0.45, 0.05), (0.1, 0.5, 0.8)),
        _moved(_precision(40, 200, 0.25, 0.05), _precision(40 * on_positives, 200 * on_negatives, 0.25, 0.05)),
    )


def ap_against_prevalence(facts):
    random = np.random.default_rng(0)
    chance = average_precision_score(random.random(10_000) < facts["share"], random.random(10_000))
    labels, scores = np.repeat([1, 0], 200), [*_bell(1.5), *_bell(0)]
    sampled = average_precision_score(labels, scores, sample_weight=np.repeat(facts["kept"], 200))
    return (
        "far above" if facts["ap"] > 2 * chance else "close to",
        _moved(average_precision_score(labels, scores), sampled),
        f"{_precision(facts['at_random'], 1 - facts['at_random'], facts['flagged'], facts['flagged']):.0%}",
    )
