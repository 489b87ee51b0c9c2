from problems import metrics
from problems.common.detectors import detector
from problems.families._verdicts import verdicts
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, sqrt
from problems.kit.family import family
from problems.kit.figures import counted, number
from problems.kit.parts import Choice, Explain, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import MCNEMAR, ONLY_A, ONLY_B, ROWS

CRITICAL = 3.84
VERDICTS = ("A is more accurate", "The gap could well be chance", "B is more accurate")


def _unpaired(right_a: float, right_b: float, rows: float) -> float:
    """The squared z of the gap if the two accuracies came from separate test sets."""
    variance = metrics.standard_error(right_a, rows) ** 2 + metrics.standard_error(right_b, rows) ** 2
    return ((right_a - right_b) / rows) ** 2 / variance


@family(level=2, kinds="number choice explain")
def compare_two_models(draw: Draw) -> Problem:
    """McNemar's test of two models on the same rows"""
    story, verdict = detector(draw), draw.steady.pick("verdict", VERDICTS)
    rows, gap = draw.pick("rows", (500, 1000, 2000)), draw.pick("gap", (10, 12, 15, 16, 20))
    fewer, both_wrong = draw.pick("fewer", (5, 8, 10, 15, 20, 30, 40, 50)), draw.pick("both wrong", range(60, 130, 10))
    a_leads = draw.flip("A leads") if verdict == VERDICTS[1] else verdict == VERDICTS[0]
    only_a, only_b = (fewer + gap, fewer) if a_leads else (fewer, fewer + gap)
    both_right, test = rows - both_wrong - only_a - only_b, metrics.mcnemar(only_a, only_b)
    is_clear = test.p_value > 0.08 if verdict == VERDICTS[1] else test.exact_p_value < 0.04
    require(is_clear, "the test gives another verdict, or its versions disagree")

    unpaired = _unpaired(both_right + only_a, both_right + only_b, rows)
    overlaps = sorted({2, fewer, 60})
    tests = [metrics.mcnemar(each + gap, each) for each in overlaps]
    why = f"χ² is {number(test.statistic, 3)} against the bar of {CRITICAL}, a p-value of {number(test.p_value, 2)}."
    return Problem(
        {ONLY_A: only_a, ONLY_B: only_b, ROWS: rows},
        statement=[
            f"Two models label the same random sample of {counted(rows, story.item)} as {story.positive} or "
            f"{story.negative}.",
            table(["", "B right", "B wrong"], ["A right", both_right, only_a], ["A wrong", only_b, both_wrong]),
        ],
        parts=[
            Number(
                "gap",
                "What is the accuracy of A minus that of B, as a fraction?",
                (ONLY_A - ONLY_B) / ROWS,
                [Slip("gap-reversed", (ONLY_B - ONLY_A) / ROWS, "That is B minus A.")],
                hints=["The rows that both get right cancel."],
                working=["Let b be the rows that only A gets right, and c those that only B does."],
            ),
            Number(
                "statistic",
                "What is McNemar's χ² statistic, without the continuity correction?",
                MCNEMAR,
                [Slip("mcnemar-is-z", sqrt(MCNEMAR), "That is the size of the z statistic, whose square is χ².")],
                hints=[
                    "If the models are equally good, each disagreement is a fair coin toss.",
                    "Square the difference of the two kinds of disagreement, and divide by their sum.",
                ],
            ),
            Choice(
                "verdict",
                f"At the 5% level, where χ² must pass {CRITICAL}, what do you conclude?",
                verdicts(
                    VERDICTS, verdict, why, "Set the statistic against the bar, then see who wins the disagreements."
                ),
                ordered=True,
                hints=["The statistic says whether the gap is beyond chance, and the table says which way."],
            ),
            Explain(
                "explain",
                "A colleague puts an interval round each accuracy, sees that they overlap, and stops there. What is "
                "wrong with that?",
                "Both models met the same rows, so part of the luck in the sample is shared and cancels in the gap. "
                "Separate intervals ignore that, and can overlap widely even when the gap is real. Only the rows "
                "on which the models differ say which is better, so test those, or put an interval round the paired "
                "difference. And failing to find a gap does not show that there is none.",
                [
                    "The same rows usually make the two accuracies correlated",
                    "Only the disagreements carry evidence",
                    "Test the paired difference, since overlap does not rule out a gap",
                ],
            ),
        ],
        hides=Reveal(
            f"Two accuracies do not say whether their gap is real. Every case below has the same two, a lead of {gap} "
            "rows, and a test that ignored the pairing would find nothing in any of them. What decides it is how "
            "often the models disagree.",
            [
                table(
                    ["Disagreements", "χ²", "p-value"],
                    *(
                        [f"{each + gap} to {each}", number(result.statistic, 3), number(result.p_value, 2)]
                        for each, result in zip(overlaps, tests, strict=True)
                    ),
                )
            ],
            {
                "an unpaired test finds nothing": unpaired < CRITICAL,
                "the verdict turns on the disagreements": tests[0].statistic > CRITICAL > tests[-1].statistic,
                "each case fits the same accuracies": overlaps[-1] <= fewer + both_wrong,
            },
        ),
    )
