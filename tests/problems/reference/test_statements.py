"""What the cards say about chance levels, identities and scikit-learn, tried on numbers."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from problems import metrics

close = pytest.approx


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def test_baselines_of_numbers(random):
    y = random.lognormal(2, 1, 41)
    mean, zero = np.full_like(y, y.mean()), np.zeros_like(y)
    assert (metrics.mse(y, mean), metrics.r2(y, mean)) == close((y.var(), 0))
    assert (metrics.mape(y, zero), metrics.wape(y, zero), metrics.smape(y, zero)) == close((1, 1, 2))
    best = metrics.log_squared_minimizer(y)
    assert best < y.mean()
    assert metrics.rmsle(y, np.full_like(y, best)) == close(np.log1p(y).std())
    assert metrics.percentage_minimizer(y).high <= np.median(y)


def test_identities_of_numbers(random):
    y, low = random.normal(size=(2, 40))
    high, alpha = low + random.random(40), 0.2
    assert metrics.mae(y, low) == close(2 * metrics.pinball(y, low, 0.5))
    assert metrics.mse(y, low) == close(metrics.mean_residual(y, low) ** 2 + np.var(y - low))
    both_ends = metrics.pinball(y, low, alpha / 2) + metrics.pinball(y, high, 1 - alpha / 2)
    assert metrics.interval_score(y, low, high, alpha) == close(2 / alpha * both_ends)


def test_baselines_and_identities_of_labels(random):
    y, flags = random.random(200) < 0.3, random.random(200) < 0.4
    rate, beta, constant = y.mean(), 2, np.full(200, y.mean())
    assert metrics.f1(y, np.ones(200)) == close(2 * rate / (1 + rate))
    assert metrics.f_beta(y, np.ones(200), beta) == close((1 + beta**2) * rate / (beta**2 * rate + 1))
    assert metrics.balanced_accuracy(y, flags) == close(metrics.roc_auc(y, flags))
    assert metrics.mcc(y, flags) == close(np.corrcoef(y, flags)[0, 1])
    assert metrics.brier(y, constant) == close(rate * (1 - rate))
    assert (metrics.normalized_entropy(y, constant), metrics.copc(y, constant)) == close((1, 1))
    assert metrics.ece(y, constant) == close(0)


def test_balanced_accuracy_is_best_cut_at_the_prevalence(random):
    scores = np.repeat(random.random(12), 2)
    y = np.tile([1, 0], 12)
    weight = np.where(y, scores, 1 - scores)
    best = max(metrics.balanced_accuracy(y, scores >= cut, weight) for cut in scores)
    assert metrics.balanced_accuracy(y, scores >= scores.mean(), weight) == close(best)


def test_chance_levels_of_lists():
    def orders(relevant, size=7):
        return [[int(rank in hits) for rank in range(size)] for hits in combinations(range(size), relevant)]

    assert metrics.mrr(orders(1)) == close(sum(1 / rank for rank in range(1, 8)) / 7)
    assert np.mean([metrics.recall_at_k(each, 3) for each in orders(2)]) == close(3 / 7)
    assert np.mean([metrics.precision_at_k(each, 3) for each in orders(2)]) == close(2 / 7)
    assert all(metrics.mean_average_precision(orders(relevant)) > relevant / 7 for relevant in range(1, 7))


def test_expectations_over_samples():
    def mean_over(trials, chance, value):
        return sum(
            math.comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits) * value(hits)
            for hits in range(trials + 1)
        )

    assert mean_over(9, 0.5, lambda b: metrics.mcnemar(b, 9 - b).statistic) == close(1)
    assert mean_over(9, 0.2, lambda correct: metrics.pass_at_k(9, correct, 3)) == close(1 - 0.8**3)
    assert mean_over(9, 0.2, lambda correct: 1 - (1 - correct / 9) ** 3) < 1 - 0.8**3


def test_formulas_written_as_text(random):
    y, scores = random.random(60) < 0.4, random.random(60).round(1)
    precision, recall, _ = metrics.pr_curve(y, scores)
    assert metrics.average_precision(y, scores) == close(np.diff(recall, prepend=0) @ precision)
    f = 0.3
    area = metrics.partial_auc(y, scores, f)
    assert metrics.partial_auc(y, scores, f, standardized=True) == close((1 + (area - f**2 / 2) / (f - f**2 / 2)) / 2)
    assert metrics.ks(y, scores) == close(stats.ks_2samp(scores[y], scores[~y]).statistic)
    assert metrics.binormal_tpr(1.5, f) == close(stats.norm.cdf(stats.norm.ppf(f) + 1.5))
    e, delta = random.normal(size=60), 0.7
    assert metrics.huber(e, 0 * e, delta) == close(
        np.where(abs(e) <= delta, e**2 / 2, delta * (abs(e) - delta / 2)).mean()
    )
    assert metrics.wape(e, scores) == close(abs(e - scores).sum() / abs(e).sum())
    grades = random.integers(0, 4, 8)
    assert metrics.dcg(grades) == close(sum(gain / math.log2(i + 1) for i, gain in enumerate(grades, 1)))
    p, q = random.dirichlet(np.ones(4), 2)
    assert metrics.cross_entropy(p, q) == close(-p @ np.log(q)) == close(metrics.entropy(p) + p @ np.log(p / q))
    assert metrics.perplexity(q) == close(math.exp(-np.log(q).mean()))
    assert metrics.pass_at_k(9, 3, 4) == close(1 - math.comb(9 - 3, 4) / math.comb(9, 4))
    texts = "a b c d e f g", "a b c d x f"
    precisions = [metrics.ngram_precision(*texts, n) for n in range(1, 5)]
    assert metrics.bleu(*texts) == close(math.exp(1 - 7 / 6) * math.prod(precisions) ** 0.25)


def test_claims_that_need_their_condition():
    classes = np.repeat(range(100), 2)
    assert metrics.rand_index(classes, np.roll(classes, 1)) > 0.98 > 0.01 > metrics.rand_index(classes, 0 * classes)

    def shrinkage(rate):
        (low, high), (new_low, new_high) = (metrics.wilson_interval(rate * n, n) for n in (1000, 4000))
        return (high - low) / (new_high - new_low)

    assert (shrinkage(0.5), shrinkage(0)) == close((2, 4), rel=0.01)
    assert metrics.smape([100], [50]) > metrics.smape([100], [150])
    assert metrics.smape([-100], [-150]) < metrics.smape([-100], [-50])


def test_the_calls_that_borrow_a_function_of_scikit_learn(random):
    y, p = (random.random(60) < 0.4).astype(int), random.random(60)
    flags = (p > 0.5).astype(int)
    assert sk.recall_score(y, flags, pos_label=0) == close(metrics.specificity(y, flags))
    assert sk.precision_score(y, flags, pos_label=0) == close(metrics.npv(y, flags))
    assert sk.roc_auc_score(y, p, max_fpr=0.2) == close(metrics.partial_auc(y, p, 0.2, standardized=True))
    assert sk.d2_log_loss_score(y, p) == close(1 - metrics.normalized_entropy(y, p))
    assert sk.label_ranking_average_precision_score([y], [p]) == close(metrics.ap_at_k(y[np.argsort(-p)]))
    tags, given = y.reshape(-1, 2), flags.reshape(-1, 2)
    assert sk.accuracy_score(tags, given) == close(metrics.subset_accuracy(tags, given))
    assert sk.pair_confusion_matrix(y, flags)[1, 1] == 2 * metrics.pair_confusion(y, flags).tp


@pytest.mark.filterwarnings("ignore")
def test_what_scikit_learn_gives_where_a_metric_is_undefined():
    assert sk.precision_score([1, 0], [0, 0]) == sk.matthews_corrcoef([1, 0], [0, 0]) == 0
    assert (sk.r2_score([3, 3], [3, 3]), sk.r2_score([3, 3], [3, 4])) == (1, 0)
    assert sk.ndcg_score([[0, 0]], [[1, 2]]) == 0
    assert sk.label_ranking_average_precision_score([[0, 0]], [[1, 2]]) == 1
    assert sk.mean_absolute_percentage_error([0], [1]) > 1e15
    assert math.isfinite(sk.log_loss([1, 0], [0, 0]))
    assert sk.confusion_matrix([1, 1, 0], [0, 0, 0]).tolist() == [[1, 0], [2, 0]]
