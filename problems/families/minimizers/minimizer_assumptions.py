import math
from itertools import combinations

from problems.common.constants import SQUARED
from problems.families.minimizers._samples import target
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import exact, listed, number, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

CHANGES = {
    "filtered": "dropping the rows with y = {largest} as outliers",
    "deduplicated": "keeping one row for each distinct value",
    "resampled": "keeping half of the rows with y = {smallest}, and all the others",
}
WINNERS = {
    ("A", "A"): "A on live traffic, and A on the test set",
    ("A", "B"): "A on live traffic, but B on the test set",
    ("B", "A"): "B on live traffic, but A on the test set",
    ("B", "B"): "B on live traffic, and B on the test set",
}
# For each verdict: exponents to ask about, and the range over which it holds, as bounds and in words.
TAILS = {
    "Neither loss": ((0.5, 0.8), 0, 1, "of 1 or less"),
    "Absolute error only": ((1.2, 1.5, 1.8), 1, 2, "above 1 and at most 2"),
    "Both losses": ((2.5, 3, 4), 2, math.inf, "above 2"),
}


@family(level=3, kinds="number choice explain")
def minimizer_assumptions(draw: Draw) -> Problem:
    """When the test set or the tail moves the target"""
    story, change = target(draw), draw.steady.pick("change", list(CHANGES))
    values = [*sorted(draw.sample("values", range(2, 22, 2), 3)), draw.pick("far", range(60, 160, 10))]
    counts = [*draw.pick("counts", ((4, 3, 2), (6, 2, 1), (4, 4, 1))), 1]
    kept = {"filtered": [*counts[:3], 0], "deduplicated": [1] * 4, "resampled": [counts[0] // 2, *counts[1:]]}[change]
    live, test = _rows(values, counts), _rows(values, kept)
    live_best, test_best = SQUARED.best(live), SQUARED.best(test)
    models = _models(draw, live_best, test_best)
    scores = {
        name: {f"MSE of {model}": SQUARED.mean(y, c) for model, c in models.items()} | {"best c": SQUARED.best(y)}
        for name, y in {"Live traffic": live, "Test set": test}.items()
    }
    winners = tuple("A" if row["MSE of A"] < row["MSE of B"] else "B" for row in scores.values())
    alpha = draw.steady.pick("alpha", TAILS[draw.steady.pick("tail", list(TAILS))][0])
    return Problem(
        {},
        statement=[
            f"{story.opening} Live traffic has this mix of {story.rows}, and the model cannot tell them apart. The "
            f"test set is built from them by {CHANGES[change].format(smallest=values[0], largest=values[-1])}.",
            table(["true value y", *values], [story.rows, *counts]),
        ],
        parts=[
            Number(
                "test-minimizer",
                "Which constant has the lowest MSE on the test set?",
                define("c", total(*(Constant(n) * v for n, v in zip(kept, values, strict=True) if n)) / len(test)),
                [Slip("minimizer-of-live-traffic", live_best, "That is the best constant for live traffic.")],
                hints=["Write down which rows the test set holds."],
                working=[table(["y", *values], ["rows kept", *kept])],
            ),
            Choice(
                "winner",
                f"Model A predicts {models['A']} for all these rows, and model B predicts {models['B']}. Which has the "
                "lower MSE?",
                [Option(text, pair == winners, _why(pair, winners)) for pair, text in WINNERS.items()],
                ordered=True,
                hints=["A constant's MSE is the variance plus its squared distance from the mean."],
                working=["On each set, the constant nearer to that set's mean wins.", score_table(scores)],
            ),
            _tail_part(alpha),
            Explain(
                "explain",
                "A model's test MSE improved sharply after the test set was cleaned. What do you ask before you "
                "believe that it is a better model?",
                "Ask whether the model changed at all, and whether the cleaning depended on the target. Dropping, "
                "merging or resampling rows by their y changes the distribution, which can move both the score and the "
                "prediction that scores best. Removing faulty records is fine; removing real but awkward rows is not. "
                "Compare all models on one set that matches live traffic, or weight the rows back to it.",
                [
                    "Scores from different test sets cannot be compared",
                    "Selecting rows by their target can move the minimizer",
                    "Ask whether the removed rows were errors or real traffic",
                    "Evaluate on, or reweight to, the live distribution",
                ],
            ),
        ],
        hides=Reveal(
            f"The target moves while the models stay. MSE aims at the mean of whichever rows it is given: "
            f"{number(live_best)} on live traffic, but {number(test_best)} on this test set. A model tuned until it "
            f"is perfect for the test set would run {percent(abs(test_best / live_best - 1))} too "
            f"{'high' if test_best > live_best else 'low'} in total once it is live.",
            [score_table(scores)],
            {"the mean moves by over a tenth": abs(test_best / live_best - 1) > 0.1},
        ),
        data={"values": values, "counts": counts, "change": change, "models": models, "alpha": alpha},
    )


def _rows(values: list[int], counts: list[int]) -> list[int]:
    return [value for value, count in zip(values, counts, strict=True) for _ in range(count)]


def _models(draw: Draw, *means: float) -> dict[str, int]:
    """Two constants that give the winners drawn for this variant, with no close call."""
    wanted = draw.steady.pick("winners", list(WINNERS))
    low, high = min(means), max(means)
    pairs = [
        {"A": a, "B": b}
        for pair in combinations(range(max(2, round(low) - 8), round(high) + 9, 2), 2)
        for a, b in (pair, pair[::-1])
        if all(
            (abs(mean - b) - abs(mean - a)) * (1 if winner == "A" else -1) > 1
            for mean, winner in zip(means, wanted, strict=True)
        )
    ]
    require(pairs, "no pair of constants gives these winners")
    return draw.pick("models", pairs)


def _why(claimed: tuple[str, str], winners: tuple[str, ...]) -> str:
    places = zip(("on live traffic", "in the test set"), claimed, winners, strict=True)
    errors = [f"{winner} is nearer to the mean {place}" for place, model, winner in places if model != winner]
    return f"{listed(errors)}." if errors else "Each of those is the nearer to its set's mean."


def _tail_part(alpha: float) -> Choice:
    return Choice(
        "tail",
        f"Another target has a heavy tail: P(Y > y) = 1/y^{exact(alpha)} for y ≥ 1. For a constant prediction, which "
        "of absolute and squared error has a finite expected value?",
        [
            Option(text, low < alpha <= high, f"That holds for an exponent {span}.")
            for text, (_, low, high, span) in TAILS.items()
        ],
        ordered=True,
        hints=[
            "Absolute error needs a finite E[Y], and squared error a finite E[Y²].",
            "Integrate against the density.",
        ],
        working=[
            f"The density falls as 1/y^{exact(alpha + 1)}, so E[Y^k] is finite only for k below {exact(alpha)}. If the "
            "moment that a loss needs is infinite, every constant has infinite expected loss."
        ],
    )
