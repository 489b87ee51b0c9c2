from problems.mistakes.mistake import Mistake

MISTAKES = {
    "selection-biases-fresh-data": Mistake(
        "Expected overfitting to raise a score on new data",
        "Fitting or selecting on noise raises the score only on the data that was used. The score on independent "
        "data is unbiased.",
    ),
    "strong-feature-is-leakage": Mistake(
        "Called a feature leakage because it is strong",
        "A very strong feature deserves a check. It is leakage only if it uses information that is not available at "
        "prediction time.",
    ),
    "holdout-catches-leakage": Mistake(
        "Trusted a held-out score to reveal leakage",
        "Leakage raises held-out and cross-validated scores too. Check when each feature becomes known, and fit "
        "every step on the training rows only.",
    ),
    "future-in-training": Mistake(
        "Trained a forecast on data from after its test period",
        "A backtest may use only the data that was known when the forecast would have been made. Later data turns "
        "forecasting into an easier task.",
    ),
    "forecast-without-baseline": Mistake(
        "Judged a forecast without a naive baseline",
        "An error can be small next to the level of a series and still be worse than repeating the last known value.",
    ),
    "baseline-at-wrong-horizon": Mistake(
        "Scored the naive forecast at a shorter horizon",
        "Compare a model with a naive forecast that has the same information, and so forecasts the same number of "
        "steps ahead.",
    ),
    "fit-misdiagnosed": Mistake(
        "Confused overfitting, underfitting and noise",
        "A large gap between training and validation error means overfitting. A training error far above the best "
        "achievable means underfitting. The best achievable error is noise.",
    ),
    "more-data-always-helps": Mistake(
        "Expected more data to fix any model",
        "More data closes the gap between training and validation error. It does not remove bias or noise, so it "
        "does little for a model that underfits.",
    ),
    "more-data-widens-gap": Mistake(
        "Expected more data to increase overfitting",
        "A larger training set is harder to memorize. The training error tends to rise and the validation error to "
        "fall, so the gap narrows.",
    ),
    "random-split-always-valid": Mistake(
        "Trusted a random split of grouped data",
        "A random split puts the same patients or users in training and test. If production serves new ones, split "
        "by group.",
    ),
    "group-split-always-needed": Mistake(
        "Required a grouped split when the same groups are served",
        "The split should match production. If the model will serve the groups that it trained on, a split by group "
        "can understate its performance.",
    ),
    "adjusted-r2-tests-significance": Mistake(
        "Treated adjusted R² as a significance test",
        "Adjusted R² rises whenever a new feature has |t| > 1, which pure noise does about a third of the time. "
        "Check the feature on held-out data.",
    ),
    "adjusted-r2-never-falls": Mistake(
        "Assumed that adjusted R² cannot fall",
        "Training R² never falls when a feature is added to least squares. Adjusted R² falls if the new feature has "
        "|t| < 1.",
    ),
}
