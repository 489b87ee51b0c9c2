from problems.common.detectors import detector
from problems.families.confusion._counts import THOUSANDTH, cases_table, cells
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values
from problems.kit.family import family
from problems.kit.figures import exact, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import ACCURACY, F1, FN, FP, MCC, PRECISION, PREVALENCE, RECALL, TN, TP

ROWS = 1000


def _flagging(positives: int, *, recall: float, fpr: float) -> Values:
    caught, alarms = round(recall * positives), round(fpr * (ROWS - positives))
    return cells(tp=caught, fp=alarms, fn=positives - caught, tn=ROWS - positives - alarms)


@family(level=2, kinds="number choice")
def trivial_baselines(draw: Draw) -> Problem:
    """What a model that never looks would score"""
    story = detector(draw)
    positives, chance = draw.pick("positives", range(100, 450, 50)), draw.pick("chance", (0.1, 0.2, 0.3, 0.4, 0.6, 0.8))
    everything, coin, nothing = (_flagging(positives, recall=share, fpr=share) for share in (1, chance, 0))
    model = _flagging(
        positives, recall=draw.pick("recall", (0.2, 0.3, 0.4, 0.6)), fpr=draw.pick("fpr", (0.04, 0.1, 0.2, 0.3))
    )
    require(evaluate(MCC, model) > 0.05, "the vendor's model is no better than chance")

    metric, rule, best = draw.steady.pick("metric", ((F1, "everything", everything), (ACCURACY, "nothing", nothing)))
    quoted, baseline = round(evaluate(metric, model), 2), evaluate(metric, best)
    beats = draw.steady.flip("the vendor wins")
    require(quoted > baseline + 0.03 if beats else quoted < baseline - 0.03, "the vendor is on the wrong side")
    verdict = f"The best blind rule for {metric.name} is to flag {rule}, which scores {number(baseline, 3)}."

    coin_metric = draw.steady.pick("coin metric", (PRECISION, ACCURACY))
    rules = {"Flag everything": everything, f"Flag {percent(chance)} at random": coin, "Flag nothing": nothing}
    return Problem(
        {},
        statement=[
            f"An audit set has {exact(ROWS)} {story.items}, of which {positives} are {story.positive}. Before you buy "
            f"{story.model}, you score some blind rules, which never look at the {story.item}."
        ],
        parts=[
            Number(
                "flag-all",
                "What is the F1 score of flagging everything?",
                F1,
                [Slip("baseline-f1-is-prevalence", PREVALENCE, "That is its precision. F1 also credits its recall.")],
                given=everything,
                hints=["Nothing is missed, and every negative is a false alarm."],
            ),
            Number(
                "coin",
                f"Another rule flags each {story.item} at random, with probability {exact(chance)}. From its expected "
                f"counts, what is its {coin_metric.name}?",
                coin_metric,
                [Slip("chance-is-half", 0.5, "Random does not mean one half. Work out its expected counts.")],
                given=coin,
                tolerance=THOUSANDTH,
                hints=[f"It flags {percent(chance)} of the positives and {percent(chance)} of the negatives."],
                working=[cases_table({"Expected": coin})],
            ),
            Choice(
                "vendor",
                f"The vendor's {metric.name} on this set is {exact(quoted)}. Does that beat every blind rule?",
                [
                    Option("Yes: no blind rule can expect to score as much", beats, verdict, "baseline-underrated"),
                    Option("No: some blind rule can expect to score more", not beats, verdict, "baseline-overrated"),
                ],
                hints=[f"The best blind rule for {metric.name} is one of the two extremes."],
            ),
        ],
        hides=Reveal(
            f"Without looking, one rule earns an F1 of {number(evaluate(F1, everything), 3)} and another an accuracy "
            f"of {number(evaluate(ACCURACY, nothing), 3)}. Both figures come from the prevalence alone, so a score "
            "means little until its baseline stands beside it. MCC has one built in: the random rule's expected "
            "counts give 0.",
            [cases_table(rules, [ACCURACY, PRECISION, RECALL, F1, MCC])],
            {"the random rule has an MCC of 0": coin[TP] * coin[TN] == coin[FP] * coin[FN]},
        ),
        data={
            "rows": ROWS,
            "positives": positives,
            "chance": chance,
            "coin_metric": coin_metric.name,
            "metric": metric.name,
            "quoted": quoted,
        },
    )
