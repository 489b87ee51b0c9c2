from collections.abc import Sequence

from problems.common.constants import (
    ABSOLUTE,
    PERCENTAGE,
    PINBALL_RULE,
    SQUARED,
    Loss,
    minimizer_slips,
)
from problems.families.minimizers._samples import divisors, skewed, target
from problems.kit.draws import Draw
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

RULES = {
    "squared": "The loss is MSE, the mean of (y − c)².",
    "absolute": "The loss is MAE, the mean of |y − c|.",
    "percentage": "The loss is MAPE, the mean of |y − c|/y, as a fraction.",
    "pinball": f"{PINBALL_RULE} It is averaged over the rows.",
}


@family(level=1, kinds="number order")
def loss_minimizer(draw: Draw) -> Problem:
    """The best constant under a given loss"""
    story = target(draw)
    pinball = Loss("pinball", draw.steady.pick("tau", (0.1, 0.3, 0.7, 0.7, 0.9)))
    loss = draw.steady.pick("loss", (SQUARED, ABSOLUTE, PERCENTAGE, pinball))
    y = draw.shuffled("order", divisors(draw, 5) if loss == PERCENTAGE else skewed(draw, 5))
    compared = [SQUARED, ABSOLUTE, pinball if loss == pinball else PERCENTAGE]
    bests = [other.best(y) for other in compared]

    slips = minimizer_slips(loss, y)
    best, lowest = define("c", loss.best(y), *slips), loss.mean(y, loss.best(y))
    old, new = _correction(draw, y)
    corrected = [new if value == old else value for value in y]
    plot = loss.plot(y, bests, marks_answer="minimizer")
    return Problem(
        {},
        statement=[story.alike(y), RULES[loss.kind]],
        parts=[
            Number(
                "minimizer",
                f"Which constant c gives the lowest {loss.name}?",
                best,
                hints=[
                    "Nudge c upward. Which rows gain, which lose, and by how much each?",
                    "The best c is where the pull of the rows above balances the pull of those below.",
                ],
                working=loss.working(y),
            ),
            Number(
                "loss",
                "What is the loss at that constant?",
                loss.formula(y, best),
                [
                    Slip("loss-is-sum", len(y) * lowest, "That adds up the rows' losses. The loss is their mean."),
                    Slip("min-is-argmin", best, "That is the constant itself, not the loss that it is charged."),
                ],
                without=[slip.key for slip in slips],
                hints=["Charge each row for its distance from c, then average."],
            ),
            Moves(
                "correction",
                f"The value {old} was a typing error for {new}. Once it is corrected, how does the best constant move "
                "under each loss?",
                {other.name: (before, other.best(corrected)) for other, before in zip(compared, bests, strict=True)},
                hints=["Which losses feel how far away a row is, and which only the side that it is on?"],
            ),
        ],
        hides=Reveal(
            f"Choosing a loss chooses what is predicted. On the same five {story.rows}, "
            f"{listed(f'{other.name} picks {number(value)}' for other, value in zip(compared, bests, strict=True))}. "
            "A flexible model trained on a loss does the same within each group of rows that look alike.",
            [plot],
            {
                "the three losses pick different constants": len(set(bests)) == 3,
                "no point on the curve is lower": min(plot.series[0].y) > lowest - 1e-9,
            },
        ),
        data={"y": y, "loss": loss.kind, "correction": [old, new], **({"tau": loss.tau} if loss == pinball else {})},
    )


def _correction(draw: Draw, y: Sequence[int]) -> tuple[int, int]:
    """A value in the sample and the one that replaces it."""
    low, second, middle, _, high = sorted(y)
    return draw.steady.pick(
        "correction", [(high, 2 * high), (high, second - 1), (low, 2 * middle), (low, low // 2), (middle, middle + 10)]
    )
