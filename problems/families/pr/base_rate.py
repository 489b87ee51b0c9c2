from problems.common.base_rates import ALARMS, CATCHES, REAL_SHARE, N, precision_curve
from problems.common.detectors import detector
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import GIVEN_FPR, GIVEN_PREVALENCE, GIVEN_TPR


@family(level=1, kinds="number choice")
def base_rate(draw: Draw) -> Problem:
    """The share of flags that are real"""
    story = detector(draw)
    given = draw(
        {
            GIVEN_PREVALENCE: (0.002, 0.005, 0.01, 0.02),
            GIVEN_TPR: (0.6, 0.7, 0.75, 0.8, 0.9, 0.95),
            GIVEN_FPR: (0.02, 0.03, 0.04, 0.05, 0.1),
        }
    )
    given[N] = 10_000 if given[GIVEN_PREVALENCE] >= 0.01 else 100_000
    tpr, fpr, precision = given[GIVEN_TPR], given[GIVEN_FPR], evaluate(REAL_SHARE, given)
    new_tpr = draw.pick("new TPR", [rate for rate in (0.8, 0.9, 0.95, 0.99) if rate > tpr])
    new_fpr = round(fpr * draw.pick("FPR factor", (0.5, 0.75, 0.8, 0.9)), 4)
    by_tpr, by_fpr = (evaluate(REAL_SHARE, given | change) for change in ({GIVEN_TPR: new_tpr}, {GIVEN_FPR: new_fpr}))
    require(by_fpr > 1.08 * by_tpr if draw.steady.flip("FPR wins") else by_tpr > 1.08 * by_fpr, "the other change wins")
    return Problem(
        given,
        statement=[
            f"Of {exact(given[N])} {story.items}, {percent(given[GIVEN_PREVALENCE])} are {story.positive}. "
            f"{capitalized(story.model)} flags {percent(tpr)} of those, and wrongly flags {percent(fpr)} of the "
            f"{story.negative} ones."
        ],
        parts=[
            Number(
                "catches",
                f"How many {story.positive} {story.items} are flagged?",
                CATCHES,
                tolerance=EXACT,
                hints=[f"First count the {story.positive} {story.items}."],
            ),
            Number(
                "alarms",
                f"How many {story.negative} {story.items} are flagged?",
                ALARMS,
                [
                    Slip(
                        "alarms-of-all-rows",
                        N * GIVEN_FPR,
                        "That applies the false alarm rate to every row, not just to the negatives.",
                    )
                ],
                tolerance=EXACT,
                hints=[f"First count the {story.negative} {story.items}."],
            ),
            Number(
                "precision",
                f"What is the chance that a flagged {story.item} really is {story.positive}?",
                REAL_SHARE,
                [
                    Slip(
                        "precision-is-specificity",
                        1 - GIVEN_FPR,
                        "That is the share of negatives left alone, not the share of flags that are real.",
                    )
                ],
                without=["catches-of-all-rows"],
                hints=["Look only at the flagged rows: what share of them are real?"],
            ),
            Choice(
                "improve",
                "You can make one of two changes. Which raises that chance more?",
                [
                    Option(
                        f"Raise the catch rate to {percent(new_tpr)}, with the false alarms as they are",
                        by_tpr > by_fpr,
                        "That wins when it multiplies TPR/FPR by the larger factor.",
                        "points-not-factors",
                    ),
                    Option(
                        f"Cut the false alarm rate to {percent(new_fpr)}, with the catches as they are",
                        by_fpr > by_tpr,
                        "That wins when it multiplies TPR/FPR by the larger factor.",
                    ),
                ],
                hints=["Compare the changes as factors, not as percentage points."],
                working=[
                    f"The chance becomes {number(by_tpr)} with more catches, and {number(by_fpr)} with fewer false "
                    "alarms."
                ],
            ),
        ],
        hides=Reveal(
            f"A low false alarm rate is not high precision. The model is right about {percent(1 - fpr)} of "
            f"{story.negative} {story.items}, yet {percent(1 - precision)} of its flags are wrong, because negatives "
            f"outnumber positives {exact(1 / given[GIVEN_PREVALENCE] - 1)} to 1. The same two rates give far "
            "better precision where positives are common.",
            [precision_curve(given, 0.25)],
            {"most flags are wrong": precision < 0.5},
        ),
        data={"new_tpr": new_tpr, "new_fpr": new_fpr},
    )
