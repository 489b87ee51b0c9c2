from problems.families.monitoring._leaks import leak_part
from problems.follow_ups.selection_optimism import selection_optimism
from problems.kit.blocks import Plot, series
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Slip, Symbol, define
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import RATE, ROWS, STANDARD_ERROR

# The mean of the largest of so many independent standard normal draws, to two decimals.
EXPECTED_BEST = {5: 1.16, 10: 1.54, 20: 1.87, 50: 2.25, 100: 2.51}
LUCK = Symbol("luck")
CANDIDATES = ("random seeds", "prompts", "feature sets", "architectures", "hyperparameters")


@family(level=2, kinds="number choice explain")
def tuned_on_test(draw: Draw) -> Problem:
    """Overfitting to the test set, and data leakage"""
    candidates, tries = draw.steady.pick("candidates", CANDIDATES), draw.pick("tries", list(EXPECTED_BEST))
    given = {LUCK: EXPECTED_BEST[tries], **draw({RATE: steps(0.7, 0.9, 0.05), ROWS: (100, 200, 400, 500, 1000)})}
    leak, pipeline = leak_part(draw)
    error = evaluate(STANDARD_ERROR, given)
    counts, best = [1, *EXPECTED_BEST], [given[RATE] + luck * error for luck in (0, *EXPECTED_BEST.values())]
    return Problem(
        given,
        statement=[
            f"A team has {tries} candidate models with different {candidates}. It evaluates them on one test set of n "
            f"= {exact(given[ROWS])} examples, picks the most accurate as the winner, and reports that accuracy. In "
            f"fact, every candidate has a true accuracy of p = {exact(given[RATE])}. Treat their test accuracies as "
            f"independent and normally distributed. The expected maximum of {tries} standard normal values is "
            f"{exact(given[LUCK])}."
        ],
        parts=[
            Number(
                "standard-error",
                "What is the standard error of one candidate's test accuracy?",
                STANDARD_ERROR,
                hints=["Accuracy is a proportion of n independent examples, so use the binomial standard error."],
            ),
            Number(
                "optimism",
                "By how much should you expect the winner's accuracy to drop on new data? Give the difference as a "
                "decimal.",
                define("expected drop", Constant(given[LUCK]) * STANDARD_ERROR),
                [
                    Slip(
                        "winner-is-unbiased",
                        0,
                        "You assumed no drop. Each test score is unbiased, but the highest of them is biased upward.",
                    ),
                    Slip(
                        "optimism-is-score",
                        RATE + LUCK * STANDARD_ERROR,
                        "You gave the winner's expected test accuracy. The drop is that value minus the true accuracy.",
                    ),
                ],
                hints=[
                    "The expected maximum says by how many standard errors the winner's test accuracy exceeds its true "
                    "accuracy, on average."
                ],
                working=[
                    f"On average, the winner scores {exact(given[LUCK])} standard errors above its true accuracy. On "
                    "new data, that advantage disappears."
                ],
            ),
            leak,
            Explain(
                "explain",
                "The first team says that it never trained on the test set, so its reported accuracy is unbiased. "
                "How do you respond?",
                "Selecting a model by its test score overfits the test set, even without training on it. Each score is "
                "the true accuracy plus noise, and picking the highest score favors positive noise, so the winner's "
                "score is biased upward. The bias grows with more candidates and with a smaller test set. Select on a "
                "validation set, then evaluate the winner once on a held-out test set.",
                [
                    "Selecting by test score overfits the noise in the test set",
                    "The bias grows with more candidates and a smaller test set",
                    "Select on a validation set, then test the winner once on held-out data",
                ],
                follow_ups(draw.for_wording, {selection_optimism: 0}),
            ),
        ],
        hides=Reveal(
            "Reusing a test set for model selection can show progress where there is none. Every candidate here has a "
            f"true accuracy of {exact(given[RATE])}, but the best of {tries} has an expected test accuracy of "
            f"{number(given[RATE] + given[LUCK] * error, 3)}, and more candidates raise it further. This upward bias "
            "is smaller when candidates make similar errors. To avoid it, test the winner on new, unused data.",
            [
                Plot(
                    "candidates tried",
                    "accuracy",
                    [
                        series("best on the test set", counts, best),
                        series("true accuracy", [1, counts[-1]], [given[RATE]] * 2, "guide"),
                    ],
                )
            ],
            {"the record climbs": best == sorted(set(best)), "the normal model stays in range": best[-1] < 1},
        ),
        data={"tries": tries, **pipeline},
    )
