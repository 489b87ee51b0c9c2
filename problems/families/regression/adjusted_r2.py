from collections.abc import Mapping

from problems.families.regression._predictions import predictor
from problems.follow_ups.added_feature import added_feature
from problems.kit.blocks import Table, table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, one_of, score_table
from problems.kit.tolerance import Tolerance
from problems.metrics.formulas import ADJUSTED_R2, FEATURES, GIVEN_R2, ROWS

ADDED = Symbol("m")
BREAK_EVEN = define("required R²", 1 - (1 - ADJUSTED_R2) * (ROWS - FEATURES - ADDED - 1) / (ROWS - 1))
# With normal features, least squares has an expected test MSE of σ²·(n + 1)(n − 2)/(n(n − k − 2)).
TEST_R2 = 1 - (1 - ADJUSTED_R2) * (ROWS + 1) * (ROWS - 2) / (ROWS * (ROWS - FEATURES - 2))

# The adjustment is often under 1% of the score.
CLOSE = Tolerance(absolute=0.002)


@family(level=3, kinds="number choice explain")
def adjusted_r2(draw: Draw) -> Problem:
    """Adjusted R²: are extra features worth adding?"""
    story = predictor(draw)
    given = draw({ROWS: (21, 26, 31, 41), FEATURES: (2, 4, 5), ADDED: (3, 4, 5, 6), GIVEN_R2: steps(0.4, 0.75, 0.05)})
    before, break_even = evaluate(ADJUSTED_R2, given), evaluate(BREAK_EVEN, given)
    rises = draw.steady.flip("adjusted R² rises")
    new_r2 = round(break_even + (1 if rises else -1) * draw.pick("margin", (0.02, 0.03, 0.04)), 2)
    require(new_r2 > given[GIVEN_R2], "training R² cannot fall")
    larger = {**given, FEATURES: given[FEATURES] + given[ADDED], GIVEN_R2: new_r2}
    after = evaluate(ADJUSTED_R2, larger)
    reason = (
        "Having fewer features is not enough to give a higher adjusted R²."
        if after > before
        else "A higher training R² is not enough to give a higher adjusted R²."
    )
    verdict = (
        f"{reason} With the extra features, adjusted R² {'rises' if after > before else 'falls'} from "
        f"{number(before, 3)} to {number(after, 3)}, so adjusted R² prefers the "
        f"{'larger' if after > before else 'smaller'} model."
    )
    return Problem(
        given,
        statement=[
            f"A least-squares linear regression predicts {story.target}. It has an intercept and k = "
            f"{exact(given[FEATURES])} features, and is trained on n = {exact(given[ROWS])} {story.items}. Its "
            f"training R² is {exact(given[GIVEN_R2])}. A colleague wants to build a larger model by adding m = "
            f"{exact(given[ADDED])} more features."
        ],
        parts=[
            Number(
                "adjusted",
                "What is the adjusted R² before the features are added?",
                ADJUSTED_R2,
                tolerance=CLOSE,
                hints=[
                    "Start from R² = 1 − SSE/SST, where SSE is the sum of squared errors and SST is the total sum of "
                    "squares. Divide each sum by its degrees of freedom.",
                    "The degrees of freedom are n − k − 1 for SSE, and n − 1 for SST.",
                ],
            ),
            Number(
                "break-even",
                "What training R² does the larger model need in order to match the adjusted R² of the smaller model?",
                BREAK_EVEN,
                [
                    Slip(
                        "features-are-free",
                        GIVEN_R2,
                        "You kept the same training R². With more features, the same training R² gives a lower "
                        "adjusted R².",
                    )
                ],
                tolerance=CLOSE,
                without=[slip.key for slip in ADJUSTED_R2.slips],
                working=["Keep adjusted R² fixed, replace k with k + m in its formula, and solve for R²."],
                hints=[
                    "Write adjusted R² with k + m features, set it equal to the current adjusted R², and solve for R²."
                ],
            ),
            Choice(
                "verdict",
                f"The larger model's training R² turns out to be {exact(new_r2)}. Which model does adjusted R² prefer?",
                [
                    Option(
                        "The larger model: the gain exceeds the penalty",
                        after > before,
                        verdict,
                        "training-r2-decides",
                        right_if=[new_r2 > BREAK_EVEN],
                    ),
                    Option(
                        "The smaller model: the penalty exceeds the gain",
                        after < before,
                        verdict,
                        "fewer-features-always-win",
                        right_if=[new_r2 < BREAK_EVEN],
                    ),
                ],
                hints=["Compare the new training R² with the value that keeps adjusted R² the same."],
            ),
            Explain(
                "explain",
                "If adjusted R² rises when you add a feature, is the feature really useful? What would you check?",
                "Not necessarily. In least squares, training R² never falls when a feature is added, and the "
                "adjustment only removes what a random feature would gain on average. Adjusted R² rises whenever the "
                "feature's t statistic exceeds 1 in absolute value, which happens for pure noise about a third of the "
                "time. To rule out overfitting, I would check the error on held-out data or use cross-validation.",
                [
                    "In least squares, training R² never falls when a feature is added",
                    "The penalty is mild, so a noise feature often raises adjusted R²",
                    "Held-out error or cross-validation is the reliable check",
                ],
                follow_ups(draw.for_wording, {added_feature: 1}),
            ),
        ],
        hides=one_of(draw, _depends_on_the_target(given), _passes_noise(given), _flatters_new_data(given, larger)),
        data={"new_r2": new_r2},
    )


def _fits_table(fits: Mapping[str, Values]) -> Table:
    rows = ([name, fit[FEATURES], fit[GIVEN_R2], evaluate(ADJUSTED_R2, fit)] for name, fit in fits.items())
    return table(["", "Features", "Training R²", "Adjusted R²"], *rows)


def _depends_on_the_target(fit: Values) -> Reveal:
    """The same errors score higher on a more variable target."""
    wider = {**fit, GIVEN_R2: 1 - (1 - fit[GIVEN_R2]) / 4}
    before, after = evaluate(ADJUSTED_R2, fit), evaluate(ADJUSTED_R2, wider)
    return Reveal(
        "Adjusted R² corrects for the number of features, but it still depends on the variance of the target. With "
        "the same errors on a target that has twice the standard deviation, the smaller model's adjusted R² would "
        f"rise from {number(before, 3)} to {number(after, 3)}. Compare adjusted R² only between models trained on the "
        "same data.",
        [_fits_table({"Smaller model": fit, "Same errors, twice the SD": wider})],
        {"a wider target lifts it": after > before},
    )


def _passes_noise(fit: Values) -> Reveal:
    """A feature that is far from significant still raises the score."""
    t, freedom = 1.5, fit[ROWS] - fit[FEATURES] - 2
    extended = {**fit, FEATURES: fit[FEATURES] + 1, GIVEN_R2: 1 - (1 - fit[GIVEN_R2]) * freedom / (freedom + t**2)}
    before, after = evaluate(ADJUSTED_R2, fit), evaluate(ADJUSTED_R2, extended)
    return Reveal(
        f"Adjusted R² is a weak guard against overfitting. One extra feature with a t statistic of {t} is not "
        "statistically significant at the 5% level, yet it raises the smaller model's adjusted R² from "
        f"{number(before, 3)} to {number(after, 3)}. If you try many useless features, some will raise adjusted R² by "
        "chance. Select features by cross-validation instead.",
        [_fits_table({"Smaller model": fit, f"Plus one feature with t = {t}": extended})],
        {"the weak feature raises it": after > before + 0.002},
    )


def _flatters_new_data(smaller: Values, larger: Values) -> Reveal:
    """The score leaves out the error in the fitted coefficients."""
    scores = {
        name: {"Adjusted R²": evaluate(ADJUSTED_R2, fit), "Estimated test R²": evaluate(TEST_R2, fit)}
        for name, fit in {"Smaller model": smaller, "Larger model": larger}.items()
    }
    adjusted, on_new_data = scores["Larger model"].values()
    return Reveal(
        "Adjusted R² tends to overstate performance on new data, because it ignores the error in the fitted "
        f"coefficients. The larger model has {exact(larger[FEATURES])} features and only {exact(larger[ROWS])} "
        f"training examples. Its adjusted R² is {number(adjusted, 3)}, but if the features are normally distributed, "
        f"its estimated test R² is only {number(on_new_data, 3)}. Measure performance on held-out data.",
        [score_table(scores)],
        {"the estimate for new data is clearly lower": on_new_data < adjusted - 0.03},
    )
