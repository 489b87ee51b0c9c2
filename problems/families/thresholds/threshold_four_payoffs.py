from problems.common.stakes import DEAR_MISSES, P, Stakes, stakes
from problems.kit.blocks import table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, define, inputs
from problems.kit.family import family
from problems.kit.figures import capitalized, money, number
from problems.kit.parts import Moves, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics import threshold_from_payoffs

GAIN, ALARM = inputs("G A")
# Handling is always cheaper than the loss, which fixes the sign of what the derivation divides by.
HANDLING, LOSS = Symbol("H", domain=(0, 30)), Symbol("L", domain=(30, 10_000))
BREAK_EVEN = (GAIN + ALARM) / (GAIN + ALARM + LOSS - HANDLING)
COUNTED_TWICE = (GAIN + ALARM) / (GAIN + ALARM + 2 * LOSS - HANDLING)
THRESHOLD = define(
    "t",
    BREAK_EVEN,
    Slip("loss-counted-twice", COUNTED_TWICE, "That counts L twice, as the cost of a miss and as the gain of a catch."),
    Slip("threshold-errors-only", ALARM / (ALARM + LOSS), "That leaves out the payoffs of the correct decisions."),
    Slip("threshold-is-odds", (GAIN + ALARM) / (LOSS - HANDLING), "That is the break-even odds, not a probability."),
)

# What each change does to the payoffs, in the order TP, FP, FN, TN: a factor for all, then a sum for each.
CHANGES = {
    "G rises by $1": (1, (0, 0, 0, 1)),
    "A falls by $1": (1, (0, 1, 0, 0)),
    "L rises by $20": (1, (0, 0, -20, 0)),
    "H rises by $10": (1, (-10, 0, 0, 0)),
    "All four payoffs double": (2, (0, 0, 0, 0)),
    "$5 is added to all four payoffs": (1, (5, 5, 5, 5)),
}


def _break_even(story: Stakes) -> Derivation:
    acting, leaving = -P * HANDLING - (1 - P) * ALARM, (1 - P) * GAIN - P * LOSS
    twice = Slip(
        "loss-counted-twice",
        leaving < P * (LOSS - HANDLING) - (1 - P) * ALARM,
        "That counts L on both sides. A catch earns nothing: it only avoids the loss.",
    )
    return Derivation(
        "derivation",
        f"Derive when {story.acting} pays better: compare the two expected payoffs, then solve for p.",
        [
            Step(
                acting > leaving,
                "Weight each row of the table by p and 1 − p.",
                "setup",
                milestone="set-up",
                slips=[twice],
            ),
            Step(P * (GAIN + ALARM + LOSS - HANDLING) > GAIN + ALARM, "Collect the terms in p."),
            Step(P > BREAK_EVEN, "The bracket is positive, since L exceeds H.", milestone="solution", form="solved"),
        ],
        [P, GAIN, ALARM, HANDLING, LOSS],
        P,
        hints=["Each action has one row of the table. Use each cell once.", "Move every term in p to one side."],
    )


@family(level=2, kinds="derivation number order")
def threshold_four_payoffs(draw: Draw) -> Problem:
    """A threshold from all four payoffs"""
    story = stakes(draw, [story for story in DEAR_MISSES if max(story.alarm_costs) < 50])
    given = draw({GAIN: range(2, 13), ALARM: story.alarm_costs, HANDLING: range(2, 11), LOSS: story.miss_costs})
    payoffs = (-given[HANDLING], -given[ALARM], -given[LOSS], given[GAIN])
    threshold, doubled = threshold_from_payoffs(*payoffs), evaluate(COUNTED_TWICE, given)
    changes = {name: CHANGES[name] for name in draw.sample("changes", list(CHANGES), 3)}
    moved = {
        name: (
            threshold,
            threshold_from_payoffs(*(factor * old + shift for old, shift in zip(payoffs, shifts, strict=True))),
        )
        for name, (factor, shifts) in changes.items()
    }
    waste = (threshold - doubled) * evaluate(GAIN + ALARM + LOSS - HANDLING, given)
    return Problem(
        given,
        statement=[
            f"{story.opening} A catch costs H to handle, a false alarm costs A, a miss loses L (more than H) and a "
            f"{story.negative} {story.item} let through earns G. No other money changes hands, though the finance team "
            f"likes to say that each catch also saves {money(given[LOSS])}.",
            table(
                ["Payoff", capitalized(story.positive), capitalized(story.negative)],
                [capitalized(story.act), f"−H = {money(payoffs[0])}", f"−A = {money(payoffs[1])}"],
                [capitalized(story.leave), f"−L = {money(payoffs[2])}", f"G = {money(payoffs[3])}"],
            ),
        ],
        parts=[
            _break_even(story),
            Number(
                "threshold",
                f"Above what p should you {story.act} a {story.item}?",
                THRESHOLD,
                hints=["G, A, H and L are all positive amounts. Put them into your result."],
            ),
            Moves(
                "moves",
                "Which way does the threshold move after each change, taken alone?",
                moved,
                hints=["Only the gap within each column of the table matters, and only the ratio of the two gaps."],
            ),
        ],
        hides=Reveal(
            f"“A miss costs {money(given[LOSS])}” and “a catch saves {money(given[LOSS])}” are one sum, seen from two "
            f"baselines. Putting both in the table drags the threshold from {number(threshold, 3)} down to "
            f"{number(doubled, 3)}, where {story.acting} a {story.item} loses {money(waste)} on average. Write all "
            "four payoffs against one baseline.",
            [table(["", "Threshold"], ["Each sum once", threshold], ["L counted twice", doubled])],
            {"counting twice lowers the threshold": doubled < threshold, "acting there loses money": waste > 0.01},
        ),
        data={"changes": list(changes)},
    )
