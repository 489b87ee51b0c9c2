from problems.common.stakes import DEAR_ALARMS, DEAR_MISSES, stakes
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Symbol
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, money, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import C_FN, C_FP, COST, F1, FN, FP, PRECISION, RECALL, TP


def _counts(draw: Draw) -> dict[str, dict[Symbol, float]]:
    """One model's cells at two cuts: the lower cut flags all that the higher one does, and more."""
    positives = draw.pick("positives", (100, 120, 150, 200))
    caught, alarms = draw.pick("caught", range(30, 90, 10)), draw.pick("alarms", (5, 10, 15, 20))
    more_caught = draw.pick("more caught", (10, 20, 30, 40))
    more_alarms = draw.pick("more alarms", (10, 15, 20, 30, 40, 60, 80, 100, 150, 200))
    require(caught + more_caught < positives, "the low cut misses nothing")
    require(more_alarms / more_caught > alarms / caught, "the lower scores are the more precise")
    return {
        "low": {TP: caught + more_caught, FP: alarms + more_alarms, FN: positives - caught - more_caught},
        "high": {TP: caught, FP: alarms, FN: positives - caught},
    }


@family(level=1, kinds="number choice explain")
def cost_at_two_thresholds(draw: Draw) -> Problem:
    """The bill and F1 at two thresholds"""
    cheaper, dearer = draw.steady.shuffled("cheaper", ("low", "high"))
    f1_agrees = draw.steady.pick("F1 agrees", (False, False, True))
    story = stakes(draw, DEAR_ALARMS if cheaper == "high" and not f1_agrees else DEAR_MISSES[1:])
    costs, counts = story.costs(draw), _counts(draw)
    scores = {cut: measured([PRECISION, RECALL, F1, COST], {**costs, **cells}) for cut, cells in counts.items()}
    saving = scores[dearer]["cost"] - scores[cheaper]["cost"]
    require(saving > 0.05 * scores[dearer]["cost"], "the other cut is as cheap")
    require((scores[cheaper]["F1"] - scores[dearer]["F1"]) * (1 if f1_agrees else -1) > 0.02, "F1 leans the other way")
    billed, scored = draw.shuffled("asked", ("low", "high"))
    more_caught, more_alarms = (counts["low"][cell] - counts["high"][cell] for cell in (TP, FP))
    shown = score_table({f"{capitalized(cut)} cut": row for cut, row in scores.items()})
    verdict = (
        "F1 picks the cheaper cut, but by luck" if f1_agrees else f"The cut with the worse F1 saves {money(saving)}"
    )
    return Problem(
        costs,
        statement=[
            f"A model flags {story.items} that may be {story.positive}. {story.prices(costs)} Two cuts were tried on "
            f"the same {story.items}.",
            table(
                ["", "Caught", "False alarms", "Missed"],
                *([f"{capitalized(cut)} cut", *cells.values()] for cut, cells in counts.items()),
            ),
        ],
        parts=[
            Number(
                "bill",
                f"What do the errors cost in all at the {billed} cut?",
                COST,
                given=counts[billed],
                unit="dollars",
                tolerance=EXACT,
                hints=["Price each false alarm and each miss, and add them up."],
            ),
            Number(
                "f1",
                f"What is F1 at the {scored} cut?",
                F1,
                given=counts[scored],
                hints=["F1 is the harmonic mean of precision and recall.", "In counts, it is 2·TP/(2·TP + FP + FN)."],
            ),
            Choice(
                "choice",
                "Which cut should the business use?",
                [
                    Option(
                        f"The {cut} cut, {'and F1 agrees' if agrees else 'although F1 prefers the other'}",
                        (cut, agrees) == (cheaper, f1_agrees),
                        f"That needs the {cut} cut to have the lower bill and the {'higher' if agrees else 'lower'} "
                        "F1.",
                        "chosen-by-f1" if cut == dearer and agrees and not f1_agrees else None,
                    )
                    for cut in counts
                    for agrees in (True, False)
                ],
                ordered=True,
                hints=["Work out the bill and F1 at both cuts. Only one of the two is money."],
                working=[shown],
            ),
            Explain(
                "explain",
                "A manager wants every threshold in the company to be set for the best F1. Answer them.",
                "F1 never sees the prices, so it finds the cheapest cut only by luck. Here the low cut buys "
                f"{exact(more_caught)} more catches, worth {money(more_caught * costs[C_FN])}, with "
                f"{exact(more_alarms)} more false alarms, which cost {money(more_alarms * costs[C_FP])}. Where costs "
                "can be estimated, choose the cut by the bill, and check that the choice survives errors in those "
                "estimates.",
                [
                    "F1 is the same whatever the errors cost",
                    "Weigh the extra catches against the extra false alarms, in money",
                    "Check how sensitive the choice is to the cost estimates",
                ],
            ),
        ],
        hides=Reveal(
            f"{verdict}. "
            f"The low cut pays once C_fn/C_fp exceeds {number(more_alarms / more_caught, 3)}, its extra false alarms "
            f"per extra catch, and here the ratio is {number(costs[C_FN] / costs[C_FP], 3)}. F1 would give the same "
            "verdict at any prices.",
            [shown],
            {"the ratio decides": (costs[C_FN] / costs[C_FP] > more_alarms / more_caught) == (cheaper == "low")},
        ),
        data={
            "counts": {cut: list(cells.values()) for cut, cells in counts.items()},
            "billed": billed,
            "scored": scored,
        },
    )
