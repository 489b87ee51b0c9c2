"""Math among the words of someone thinking aloud is checked, unless the words change what it means."""

import pytest

from drill.grading import Progress, add_line
from tests.drill.grading.batches import derivation, outcome_of

BRIER, MEAN, LOGIT = "derive-brier-proper", "derive-squared-mean", "derive-logit-gradient"
PRECISION, LOG_LOSS, F1 = "derive-precision-prevalence", "derive-log-loss-proper", "derive-f1-counts"
SEEDS = {"rebalanced-scores": 7419, LOG_LOSS: 9783, "derive-novel-minimizer": 1994, "derive-likelihood-loss": 7990}
SEEDS["threshold-review-fee"] = 6484


def grade_of(family, line):
    return add_line(derivation(family, SEEDS.get(family, 1)), Progress(), line)[0]


@pytest.mark.parametrize(
    ("family", "wording", "true", "false"),
    [
        (BRIER, "a parabola in q, with L'(q) = {}", "2q - 2p", "2q - p"),
        (BRIER, "it opens upward with L''(q) = {}", "2", "1"),
        (BRIER, "it's not hard to see that L'(q) = {}", "2q - 2p", "2q + 2p"),
        (BRIER, "let's try differentiating: L'(q) = {}", "2q - 2p", "q - 2p"),
        (BRIER, "I would differentiate next, which gives L'(q) = {}", "2q - 2p", "2q - 3p"),
        (BRIER, "to check convexity, L''(q) = {}", "2", "-2"),
        (BRIER, "the terms combine into L = {}", "q^2 - 2pq + p", "q^2 + 2pq + p"),
        (BRIER, "the constant p drops out, hence L'(q) = {}", "2q - 2p", "q - 2p"),
        (BRIER, "we conclude q = {}", "p", "2p"),
        (LOG_LOSS, "clearing the denominators leaves us with p(1-q) = {}", "w(1-p)q", "(1-p)q"),
        (LOG_LOSS, "q = {}, not p as it normally would be", "p/(p + w(1-p))", "wp/(wp + 1-p)"),
        ("rebalanced-scores", "the negatives are scaled by k, so s = {}", "p/(p + (1-p)/k)", "p/(p + k(1-p))"),
        ("rebalanced-scores", "the odds get rescaled, giving s/(1-s) = {}", "kp/(1-p)", "p/(k(1-p))"),
        ("ips-estimate", "clicks are scaled down by the examination rate, so w = {}", "1/theta", "theta"),
        ("derive-mape-median", "every row is rescaled by 1/y, hence L'(c) = {}", "2W(c) - T", "2W(c) - 1"),
        ("derive-pinball-quantile", "unlike the median the weights differ, so F(c) = {}", "tau", "1 - tau"),
        ("derive-novel-minimizer", "we can drop the negative root, so c = {}", "2/sqrt(h2)", "4/h2"),
        ("derive-absolute-median", "P(Y<c) = F(c) while P(Y>c) = {}", "1 - F(c)", "F(c) - 1"),
        ("derive-accuracy-weights", "a weighted average, with accuracy = {}", "pR + (1-p)S", "pS + (1-p)R"),
        ("derive-bias-variance", "noise with mean zero adds on, hence MSE = {}", "(f-m)^2 + v + σ^2", "(f-m)^2 + v"),
        (MEAN, "E[Y^2] is the {}", "second moment, σ^2 + μ^2", "variance, σ^2"),
        (MEAN, "E[(Y-mu)^2] is just the variance {}", "σ^2", "σ"),
        (MEAN, "E[Y^2], the second moment, is {}", "σ^2 + μ^2", "σ^2"),
        (LOGIT, "dL/dz is the residual, {}", "p - y", "y - p"),
        (LOGIT, "the sigmoid is special in that dp/dz = {}", "p(1-p)", "p(1+p)"),
        (F1, "F1 is the harmonic mean, {}", "2PR/(P+R)", "(P+R)/2"),
        (PRECISION, "precision is TP over {}", "TP + FP", "TP + FN"),
        (PRECISION, "FP = {}", "FPR * N", "N pi FPR"),
        (PRECISION, "precision = TPR*P/({})", "TPR*P + FPR*N", "TPR*P - FPR*N"),
        (BRIER, "L'(Q) = {}", "2Q - 2P", "2Q + 2P"),
    ],
)
def test_a_statement_among_words_is_a_claim(family, wording, true, false):
    result = grade_of(family, wording.format(true))
    assert (result.verdict, result.is_remark) == ("correct", False)
    assert grade_of(family, wording.format(false)).verdict == "incorrect"


@pytest.mark.parametrize(
    ("family", "line"),
    [
        (BRIER, "drop the 2, so L' = q - p"),
        (BRIER, "drop the constant, so L = q^2 - 2pq"),
        (BRIER, "L' = q - p, since I dropped the 2"),
        (BRIER, "it is worse with q = 1 - p"),
        (BRIER, "a liar would shade it, so q = 1 - p"),
        (BRIER, "let me try predicting q = 1 - p"),
        (BRIER, "a positive row, with L(q) = (1-q)^2"),
        (BRIER, "log loss is proper too, with L(q) = -p ln q - (1-p) ln(1-q)"),
        (BRIER, "L' is the derivative of the loss, p(1-q)^2 + (1-p)q^2"),
        (LOG_LOSS, "drop the weight, so q = p"),
        (LOG_LOSS, "normally there is no weight, so q = p"),
        (LOG_LOSS, "q = p, with w = 1"),
        (MEAN, "with L(c) = E|Y-c| the answer is the median"),
        (MEAN, "L is the variance, sigma^2, and the squared bias, (mu-c)^2"),
        (MEAN, "E[Y^2] is the squared mean plus the variance, sigma^2"),
        (MEAN, "E[Y^2] is not the variance, sigma^2"),
        (MEAN, "L = (mu - c)^2 + C"),
        (F1, "F1 is 1"),
        (F1, "a balanced model, with FP = FN"),
        (LOGIT, "dL/dz = p - y whereas dL/dz = 2(p-y)p(1-p) for MSE"),
        ("derive-likelihood-loss", "drop the constants, so L(m) = (y-m)^2"),
        (PRECISION, "P + N = n"),
        (PRECISION, "pi = P/(P+N)"),
        (PRECISION, "TPR*P/(TPR*P + FPR*N)"),
    ],
)
def test_words_or_letters_that_change_the_meaning_keep_a_line_from_being_wrong(family, line):
    assert grade_of(family, line).verdict == "correct"


def test_a_derivation_in_counts_of_positives_and_negatives_gets_full_marks():
    lines = [
        "TP = TPR*P and FP = FPR*N",
        "precision = TPR*P/(TPR*P + FPR*N)",
        "= pi TPR/(pi TPR + (1-pi)FPR)",
    ]
    assert outcome_of({"family": PRECISION, "seed": 1, "lines": lines}).passes


REVIEW, MAPE, F1_THRESHOLD = "threshold-review-fee", "derive-mape-median", "derive-f1-threshold"


@pytest.mark.parametrize(
    ("family", "wording", "true", "false"),
    [
        (PRECISION, "sick and flagged: {}", "nπ·TPR", "nπ·FPR"),
        (PRECISION, "healthy but flagged: {}", "n(1-π)·FPR", "nπ·FPR"),
        (PRECISION, "the number of false positives is therefore {}", "n(1-π)FPR", "nFPR"),
        (MAPE, "the weight above c is then {}", "T - W(c)", "1 - W(c)"),
        (BRIER, "the derivative then is {}", "2q - 2p", "2q + 2p"),
        (BRIER, "the p term cancels and the derivative is {}", "2q - 2p", "2q - p"),
        (BRIER, "it follows that the derivative is {}", "2q - 2p", "2q - p"),
        (BRIER, "the derivative of the slope is {}", "2", "1"),
        (REVIEW, "with a review it's {}", "R + (1-k)pL", "R + kpL"),
        (REVIEW, "if we review, that is just {}", "R + (1-k)pL", "R + kpL"),
        (REVIEW, "if we review it, it's {}", "R + (1-k)pL", "R + kpL"),
        ("rebalanced-scores", "s is therefore {}", "p/(p + (1-p)/k)", "p/(p + k(1-p))"),
        (REVIEW, "if we don't review, we lose {}", "pL", "(1-p)L"),
        (REVIEW, "reviewing has an expected cost of {}", "R + (1-k)pL", "R + kpL"),
    ],
)
def test_a_quantity_in_the_words_of_the_story_is_checked(family, wording, true, false):
    result = grade_of(family, wording.format(true))
    assert (result.verdict, result.is_remark) == ("correct", False)
    assert grade_of(family, wording.format(false)).verdict == "incorrect"


@pytest.mark.parametrize(
    "wording",
    [
        "wrongly {}: {}",
        "half the {} is {}",
        "a third of the {} is {}",
        "extra {} = {}",
        "the first {} is {}",
        "the change in the {} is {}",
        "per-item {} = {}",
        "late but {}: {}",
        "the gap between that and the {} is {}",
        "the part that is {} is {}",
        "among the rest, {} = {}",
        "{} = {} for the rest",
        "{} is {}, per item",
    ],
)
@pytest.mark.parametrize(
    ("family", "name", "value"),
    [(PRECISION, "flagged", "nπTPR + nFPR"), (BRIER, "loss", "q^2 + 2pq + p"), (REVIEW, "review cost", "R + kpL")],
)
def test_a_qualified_name_is_not_the_quantity(wording, family, name, value):
    assert grade_of(family, f"{name} = {value}").verdict == "incorrect"
    assert grade_of(family, wording.format(name, value)).verdict == "correct"


@pytest.mark.parametrize(
    ("family", "line"),
    [
        (PRECISION, "Take the sick. Flagged: nπ·TPR"),
        (REVIEW, "with a review it's p(1-k)"),
        (MAPE, "the share above c is 1 - W(c)/T"),
        (BRIER, "the loss is now q^2 - 2pq"),
        (BRIER, "the derivative of the derivative is 2"),
        (MEAN, "the squared bias and the variance = (c-μ)^2 + σ^2"),
        (F1_THRESHOLD, "F1 is now 2(TP+q)/(D+1)"),
        ("rebalanced-scores", "p is then kp/(kp+1-p)"),
        ("derive-auc-ranks", "positives below negatives: (1-AUC)PN"),
    ],
)
def test_a_true_line_about_a_related_quantity_is_kept(family, line):
    assert grade_of(family, line).verdict == "correct"


@pytest.mark.parametrize("wording", ["if y = 0 we pay {}", "when y = 0, I lose {}"])
def test_what_we_pay_in_one_outcome_is_its_loss(wording):
    assert grade_of(BRIER, wording.format("q^2")).verdict == "correct"
    assert grade_of(BRIER, wording.format("(1-q)^2")).verdict == "incorrect"


def test_plus_or_minus_is_a_hedge_unless_it_comes_from_a_square_root():
    assert grade_of(MEAN, "c = ±mu").is_remark
    root = grade_of("derive-novel-minimizer", "c = ±2/sqrt(h2)")
    assert (root.verdict, root.is_remark) == ("correct", False)
