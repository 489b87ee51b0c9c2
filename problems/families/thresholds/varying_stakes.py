from problems.common.stakes import FEE, LOSS, P, fee_on_alarms_only, queue
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, maximum, sign
from problems.kit.family import family
from problems.kit.figures import capitalized, listed, money
from problems.kit.parts import Number, Order
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT

GAIN = define(
    "gain",
    P * LOSS - FEE,
    Slip(
        "gain-ignores-fee",
        P * LOSS,
        "You gave the expected loss prevented, p·L. The net gain also subtracts the cost of the review.",
    ),
    fee_on_alarms_only(P * LOSS - (1 - P) * FEE),
)
THRESHOLD = FEE / LOSS
SCORES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
AMOUNTS_IN_FEES = (2, 3, 4, 5, 8, 10, 20, 30, 50, 100)


@family(level=1, kinds="number order")
def varying_stakes(draw: Draw) -> Problem:
    """Prioritize reviews when the amounts at stake differ"""
    story = queue(draw)
    fee = draw.pick("fee", [fee for fee in story.fees if fee % 5 == 0])
    scores = draw.sample("scores", SCORES, 4)
    amounts = [fee * multiple for multiple in draw.sample("amounts", AMOUNTS_IN_FEES, 4)]
    names = [f"{capitalized(story.item)} {letter}" for letter in "WXYZ"]
    rows = {
        name: {FEE: fee, P: score, LOSS: amount} for name, score, amount in zip(names, scores, amounts, strict=True)
    }
    gains = {name: round(evaluate(GAIN, row), 9) for name, row in rows.items()}
    require(all(gains.values()), "a review breaks even")
    worthwhile = sum(gain > 0 for gain in gains.values())
    require(worthwhile == draw.steady.pick("worthwhile", (2, 3, 4)), "another number of them pay")
    first, second = draw.sample("asked", names, 2)
    likeliest, best = max(names, key=lambda name: rows[name][P]), max(names, key=gains.__getitem__)
    paying = [name for name in names if gains[name] > 0]
    # The two that were asked about are judged by the user's own gain and threshold.
    own_count = maximum(0, sign(GAIN)) + maximum(0, sign(P - THRESHOLD)) + len(set(paying) - {first, second})
    evidence = table(
        ["", "p", "Threshold R/L", "Expected net gain"],
        *([name, row[P], fee / row[LOSS], money(gains[name])] for name, row in rows.items()),
    )
    return Problem(
        {FEE: fee},
        statement=[
            f"{story.opening} Each review costs a fee of R = {money(fee)}. If the {story.item} is {story.positive}, "
            "the review prevents the loss of the amount at stake, L.",
            table(["", "p", "L"], *([name, row[P], money(row[LOSS])] for name, row in rows.items())),
        ],
        parts=[
            Number(
                "gain",
                f"What is the expected net gain from reviewing {story.item} {first[-1]}? Give a loss as a negative "
                "number.",
                GAIN,
                given=rows[first],
                unit="dollars",
                hints=["Subtract the review fee from the expected loss prevented."],
            ),
            Number(
                "threshold",
                f"Above what probability p would {story.item} {second[-1]} be worth reviewing?",
                THRESHOLD,
                [fee_on_alarms_only(FEE / (FEE + LOSS))],
                given=rows[second],
                hints=["Find the p at which the expected loss prevented equals the review fee."],
                working=["A review is worthwhile when p·L > R. Divide both sides by L to get the threshold for p."],
            ),
            Order(
                "order",
                f"Order the {story.items} by the expected net gain from a review.",
                gains,
                hints=[f"The fee is the same for every {story.item}, so compare p·L."],
                working=["Each value below is the expected net gain from a review, p·L − R, in dollars."],
                given=rows[first],
                builds_on={first: GAIN},
            ),
            Number(
                "worthwhile",
                f"How many of the four {story.items} are worth reviewing?",
                worthwhile,
                tolerance=EXACT,
                hints=[f"Count the {story.items} whose expected net gain is above zero."],
                working=[
                    f"The expected net gain is above zero for {story.items} {listed(name[-1] for name in paying)}."
                ],
                given={**rows[second], GAIN: gains[first]},
                builds_on=own_count,
            ),
        ],
        hides=Reveal(
            f"Ranking by probability alone can put the wrong {story.item} first. {likeliest} is the most likely to be "
            f"{story.positive}, but reviewing {story.item} {best[-1]} has an expected net gain that is "
            f"{money(gains[best] - gains[likeliest])} higher. When the amounts differ, each {story.item} has its own "
            "threshold, R/L. Rank by expected loss, p·L. This needs calibrated probabilities, not just scores in the "
            "right order.",
            [evidence],
            {"the top score is not the top gain": gains[best] > max(gains[likeliest], 0)},
        ),
        data={"names": names, "scores": scores, "amounts": amounts, "asked": [first, second]},
    )
