import numpy as np

from problems.common.detectors import confusion_table, detector
from problems.families.confusion._counts import CELLS
from problems.kit.blocks import Plot, display, series
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate, evaluate_each
from problems.kit.expressions import Slip, define, expand, sqrt
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Choice, Formula, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import (
    F1,
    F1_FROM_RATES,
    FN,
    FP,
    GIVEN_PRECISION,
    GIVEN_RECALL,
    MCC,
    PRECISION,
    RECALL,
    TN,
    TP,
)

P, R = GIVEN_PRECISION, GIVEN_RECALL
LIMIT = TP / sqrt((TP + FP) * (TP + FN))

AS_TN_GROWS = Derivation(
    "limit",
    f"MCC is {expand(MCC)}. Rewrite it so that TN appears only in terms that vanish as TN grows without bound. Then "
    "give the limit, in symbols.",
    [
        Step(
            (TP - FP * FN / TN) / sqrt((TP + FP) * (TP + FN) * (1 + FP / TN) * (1 + FN / TN)),
            "Divide above and below by TN, which goes under the root as TN².",
            milestone="rewritten",
            label="MCC",
            slips=[
                Slip(
                    "tn-once-under-root",
                    (TP - FP * FN / TN) / sqrt((TP + FP) * (TP + FN) * (1 + FP / TN) * (TN + FN)),
                    "Dividing a root by TN divides what is under it by TN², once for each bracket that holds TN.",
                )
            ],
        ),
        Step(LIMIT, "Every term with TN below the line tends to 0.", "limit", milestone="limit", form="simplified"),
    ],
    symbols=CELLS,
    unknown=TN,
    start=expand(MCC),
    hints=["The top and the bottom both grow in proportion to TN.", "Divide both by TN; under the root, that is TN²."],
)


@family(level=3, kinds="derivation formula number choice")
def derive_mcc_limit(draw: Draw) -> Problem:
    """MCC as true negatives grow without bound"""
    story = detector(draw)
    given = draw({TP: range(20, 90, 10), FN: range(10, 50, 10), FP: range(30, 130, 10), TN: range(100, 250, 50)})
    now, limit = evaluate(MCC, given), evaluate(LIMIT, given)
    require(now > 0.1, "the model is little better than chance")
    target, reachable = draw.pick("target", steps(0.3, 0.8, 0.05)), draw.steady.flip("reachable")
    require(now + 0.03 < target < limit - 0.03 if reachable else limit + 0.03 < target < limit + 0.2, "a poor target")
    verdict = f"MCC is {number(now, 3)} now, and climbs towards {number(limit, 3)} without reaching it."
    negatives = np.linspace(given[TN], 3000, 60)
    curve = evaluate_each(MCC, {**given, TN: negatives})
    return Problem(
        given,
        statement=[
            f"{story.opening} Its test set is about to be padded with plainly {story.negative} {story.items}, and it "
            "will flag none of them. These are its results so far.",
            confusion_table(draw, story, given),
        ],
        parts=[
            AS_TN_GROWS,
            Formula(
                "in-rates",
                "Write the limit in terms of precision P and recall R.",
                sqrt(P * R),
                symbols=[P, R],
                slips=[
                    Slip(
                        "mcc-limit-is-f1", expand(F1_FROM_RATES), "That is F1. The limit is a different kind of mean."
                    ),
                    Slip("mcc-no-root", P * R, "That is the square of the limit."),
                ],
                hints=["Take TP under the root as TP², and give one factor to each bracket."],
                working=[display(LIMIT, sqrt(expand(PRECISION) * expand(RECALL)))],
            ),
            Number(
                "value",
                "What is the limit for this model?",
                define("limit", LIMIT),
                [
                    Slip("mcc-ignores-padding", MCC, "That is MCC as it stands, before any padding."),
                    Slip("mcc-limit-is-one", 1, "Accuracy tends to 1, but MCC still sees the misses and false alarms."),
                    Slip("mcc-limit-is-f1", F1, "That is F1. The limit is a different kind of mean."),
                ],
                hints=["Put this model's TP, FP and FN into your limit."],
            ),
            Choice(
                "target",
                f"A contract calls for an MCC of {exact(target)}. Could padding alone deliver it?",
                [
                    Option("Yes: enough easy negatives lift MCC past it", reachable, verdict, "mcc-limit-is-one"),
                    Option(
                        "No: MCC stays under it however many are added", not reachable, verdict, "mcc-ignores-padding"
                    ),
                ],
                hints=["Compare the target with the limit."],
            ),
        ],
        hides=Reveal(
            f"Easy negatives do inflate MCC, here from {number(now, 3)} towards {number(limit, 3)}, the geometric mean "
            "of precision and recall. MCC looks steady on rare-event data only because TN is already huge, and there "
            "it says little that those two rates do not.",
            [
                Plot(
                    "true negatives",
                    "MCC",
                    [series("MCC", negatives, curve), series("limit", [given[TN], 3000], [limit, limit], "guide")],
                )
            ],
            {"MCC climbs, and stays under its limit": bool(np.all(np.diff(curve) > 0) and curve[-1] < limit)},
        ),
        data={"target": target},
    )
