from problems.families.regression._predictions import error_sums, predictor, rows_table, signed
from problems.kit.blocks import table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, sqrt
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import MAE, MSE, RMSE, ROWS

RATIO = define(
    "ratio",
    RMSE / MAE,
    Slip("ratio-upside-down", MAE / RMSE, "You divided MAE by RMSE. The ratio RMSE/MAE has RMSE in the numerator."),
)
# For each finding: the option, the evidence when it is right, and the objection when it is wrong.
FINDINGS = {
    "unit": (
        "One value was logged in the wrong unit",
        "The largest actual value is close to its prediction once it is converted to the right unit.",
        "A value in the wrong unit would be close to its prediction after a unit conversion. No large error here can "
        "be explained that way.",
    ),
    "sentinel": (
        "One value is a placeholder for “missing”",
        "The largest error comes from an actual value that is a typical code for missing data.",
        "A placeholder for missing data would be a code such as 999 or −1. No actual value here is such a code.",
    ),
    "duplicate": (
        "One record was counted more than once",
        "The record with the largest error appears twice, with the same ID.",
        "A duplicated record would repeat an ID, and all the IDs here are different.",
    ),
    "none": (
        "No bad data, only one real large error",
        "All the IDs are different and all the actual values are plausible, so the large error is probably real.",
        "There is bad data here: the record with the largest error has either an implausible actual value or a "
        "repeated ID.",
    ),
}


@family(level=3, kinds="number choice")
def rmse_mae_ratio(draw: Draw) -> Problem:
    """Use the RMSE/MAE ratio to find outliers"""
    story = predictor(draw)
    count, finding = draw.pick("rows", (5, 8)), draw.steady.pick("finding", list(FINDINGS))
    ids, predicted = draw.sample("ids", range(101, 200), count), draw.picks("predicted", range(30, 60, 2), count)
    errors = signed(draw, draw.picks("sizes", (1, 2, 3), count))
    actual = [guess + error for guess, error in zip(predicted, errors, strict=True)]
    odd, copy = draw.sample("odd rows", range(count), 2)
    if finding == "unit":
        actual[odd] *= story.fine_per_unit
    elif finding == "sentinel":
        actual[odd] = draw.pick("placeholder", (999, -1))
    else:
        actual[odd] = predicted[odd] + draw.pick("large miss", range(18, 32, 2))
    if finding == "duplicate":
        ids[copy], actual[copy], predicted[copy] = ids[odd], actual[odd], predicted[odd]

    test_rows = draw.pick("test rows", (100, 400, 900, 2500))
    sums = error_sums([truth - guess for truth, guess in zip(actual, predicted, strict=True)])
    given = {ROWS: count, MSE: evaluate(MSE, sums), MAE: evaluate(MAE, sums)}
    cases = {
        "These records": sums,
        "One error of 1, all others 0": error_sums([1, *[0] * (count - 1)]),
        "Every error is 500": error_sums([500] * count),
    }
    ratio, harmless, dreadful = (evaluate(RATIO, values) for values in cases.values())
    return Problem(
        given,
        statement=[
            f"{story.opening} On these records of {story.items}, its MSE is {exact(given[MSE])} and its MAE is "
            f"{exact(given[MAE])}.",
            rows_table(story, {"ID": ids, "Actual": actual, "Predicted": predicted}),
        ],
        parts=[
            Number(
                "ratio",
                "What is RMSE divided by MAE?",
                RATIO,
                given=sums,
                hints=["RMSE is the square root of MSE."],
            ),
            Number(
                "ceiling",
                f"What is the largest possible value of RMSE/MAE on a test set of {exact(test_rows)} examples?",
                define("largest ratio", sqrt(ROWS)),
                [
                    Slip(
                        "ratio-unbounded",
                        float("inf"),
                        "You assumed that RMSE/MAE has no upper bound. A huge error raises MAE too, so the ratio is "
                        "bounded.",
                    ),
                    Slip(
                        "ratio-ceiling-no-root",
                        ROWS,
                        "You gave the upper bound of MSE/MAE². The bound on RMSE/MAE is its square root.",
                    ),
                ],
                given={ROWS: test_rows},
                hints=["Suppose that only one error is not 0, and write both metrics in terms of that error."],
                working=[
                    "The ratio is largest when one of the n examples has an absolute error e and the other errors are "
                    "0. Then RMSE = e/√n and MAE = e/n, so their ratio is √n."
                ],
            ),
            Choice(
                "finding",
                "Now inspect the records, starting with the largest error. What do you find?",
                [
                    Option(text, name == finding, evidence if name == finding else objection, f"blamed-{name}")
                    for name, (text, evidence, objection) in FINDINGS.items()
                ],
                hints=[
                    "Find the largest error. Check whether its actual value is plausible, and whether its ID is unique."
                ],
            ),
        ],
        hides=Reveal(
            f"RMSE/MAE, which is {number(ratio, 3)} here, measures only how unequal the absolute errors are. For "
            "normally distributed errors with mean 0, it is about 1.25. The ratio does not show why errors are large, "
            "or whether the model is good: an almost perfect model can have the largest possible ratio, and a model "
            "with the same huge error everywhere has a ratio of 1. A high ratio is a reason to inspect the largest "
            "errors.",
            [
                table(
                    ["", "MAE", "RMSE", "RMSE/MAE"],
                    *([name, *(evaluate(m, values) for m in (MAE, RMSE, RATIO))] for name, values in cases.items()),
                )
            ],
            {
                "an almost perfect model reaches its ceiling": abs(harmless**2 - count) < 1e-9,
                "a constant error scores 1": abs(dreadful - 1) < 1e-9,
            },
        ),
        data={
            "ids": ids,
            "actual": actual,
            "predicted": predicted,
            "factor": story.fine_per_unit,
            "test_rows": test_rows,
        },
    )
