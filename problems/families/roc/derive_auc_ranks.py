from problems.common.detectors import detector
from problems.families._rankings import TIE_RULE, Scored, scored
from problems.kit.blocks import table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, equation, expand, inputs, substitute, total
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Formula, Number
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import AUC_FROM_RANKS, GIVEN_AUC, NEGATIVES, POSITIVES, RANK_SUM

P, N, R, K = inputs("P N R k")
OWN_RANKS = P * (P + 1) / 2
FROM_RANKS = substitute(expand(AUC_FROM_RANKS), {POSITIVES: P, NEGATIVES: N, RANK_SUM: R})

RECTANGLE = Formula(
    "rectangle",
    "The ROC curve steps right once for each negative. What area lies under the step of a negative that k positives "
    "outscore, if it ties with none?",
    K / (P * N),
    [K, P, N],
    [Slip("rectangle-height-only", K / P, "That is the height of the step. It also has a width.")],
    hints=["How wide is one step, and what is the TPR when it is taken?"],
    working=[
        "The step is 1/N wide and k/P high. Summed over the negatives, k counts each pair in the right order once."
    ],
)
RANK_SUM_FORM = Derivation(
    "derivation",
    "Write R in terms of AUC, P and N, by counting what lies below each positive. Then solve for AUC.",
    [
        Step(
            equation(R, GIVEN_AUC * P * N + OWN_RANKS),
            "A positive's rank counts the negatives below it, and the positives up to itself. The first counts add up "
            "to the pairs won, with half for each tie, and the second to 1 + 2 + … + P.",
            "setup",
            milestone="rank sum",
            slips=[
                Slip(
                    "auc-raw-rank-sum",
                    equation(R, GIVEN_AUC * P * N),
                    "That forgets the ranks that positives earn against each other.",
                ),
                Slip(
                    "ranks-from-zero",
                    equation(R, GIVEN_AUC * P * N + P * (P - 1) / 2),
                    "That counts ranks from 0. The lowest row has rank 1.",
                ),
            ],
        ),
        Step(
            equation(GIVEN_AUC, FROM_RANKS),
            "Solve. The numerator is the Mann-Whitney U.",
            milestone="solution",
            form="solved",
        ),
    ],
    [GIVEN_AUC, R, P, N],
    GIVEN_AUC,
    hints=[
        "Split each positive's rank into the negatives below it and the positives at or below it.",
        "What would R be if every positive ranked below every negative?",
    ],
)


def _mid_ranks(rows: Scored) -> list[float]:
    scores = sorted(rows.rows[1])
    return [scores.index(score) + (scores.count(score) + 1) / 2 for score in rows.positives]


@family(level=3, kinds="formula derivation number")
def derive_auc_ranks(draw: Draw) -> Problem:
    """From rectangles to pairs to the rank sum"""
    story, ties = detector(draw), draw.steady.pick("ties", (1, 2))
    rows = scored(draw, *draw.steady.pick("sizes", ((3, 4), (3, 5), (4, 4))), ties=ties)
    given = {P: len(rows.positives), N: len(rows.negatives)}
    ranks = _mid_ranks(rows)
    rank_sum = define(
        "R",
        total(*ranks),
        Slip(
            "ranks-from-the-top", P * (P + N + 1) - sum(ranks), "That ranks from the top. The lowest score has rank 1."
        ),
        Slip(
            "auc-ties-win",
            sum(ranks) + ties / 2,
            "That gives a tied positive the higher rank. Tied rows share the mean.",
        ),
        Slip(
            "auc-ties-lose",
            sum(ranks) - ties / 2,
            "That gives a tied positive the lower rank. Tied rows share the mean.",
        ),
    )
    worst, best = (evaluate(FROM_RANKS, {**given, R: sum(ranks) + shift}) for shift in (-ties / 2, ties / 2))
    return Problem(
        given,
        statement=[
            "There are P positives and N negatives. Rank all rows from 1, the lowest score, upward; tied rows share "
            f"the mean of their ranks. R is the sum of the positives' ranks. {TIE_RULE}"
        ],
        parts=[
            RECTANGLE,
            RANK_SUM_FORM,
            Number(
                "rank-sum",
                f"The positives are the {story.positive} {story.items}. What is R?",
                rank_sum,
                context=[f"{capitalized(story.model)} scores a few {story.items}. {rows.sentence(story)}"],
                tolerance=EXACT,
                hints=["Sort all the scores together, lowest first."],
                working=[table(["Positive", *rows.positives], ["Rank", *ranks])],
            ),
            Number(
                "auc",
                "What is the AUC of those scores?",
                substitute(FROM_RANKS, {R: rank_sum}),
                [
                    Slip(
                        "auc-raw-rank-sum",
                        rank_sum / (P * N),
                        "That keeps the ranks that positives earn against each other.",
                    )
                ],
                hints=["Put R into your result, or count the pairs as a check."],
            ),
        ],
        hides=Reveal(
            "One sort replaces every pair, but only with shared ranks. A plain argsort breaks ties by row order, so "
            f"these same scores could report an AUC as low as {number(worst, 3)} or as high as {number(best, 3)}, "
            "depending on how the file was sorted.",
            [
                table(
                    ["Ties broken", "AUC"],
                    ["Against the positives", worst],
                    ["By mean rank", rows.auc],
                    ["For the positives", best],
                )
            ],
            {"row order changes the AUC": worst < rows.auc < best},
        ),
        data=rows.facts,
    )
