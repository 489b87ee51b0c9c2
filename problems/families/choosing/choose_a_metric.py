from dataclasses import replace

from problems.families.choosing._consumers import CONSUMERS, Consumer
from problems.families.choosing._settings import FORECASTS, SETTINGS, Case, Setting
from problems.families.choosing._workings import named_value, working
from problems.follow_ups.metric_from_use import metric_from_use
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw, UnfitError
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.kit.tolerance import ONE_PERCENT

OUTPUTS = {
    "scores": "Two models score the same eight examples.",
    "forecasts": "Two models forecast the same five values.",
    "list": "Two models rank the same seven items. The table shows relevance grades.",
}
MOST_MODELS = 24


def _is_loss(setting: Setting, metric: str) -> bool:
    return setting is FORECASTS or metric in ("the Brier score", "the cost 5·FN + FP")


def _sign(setting: Setting, metric: str) -> int:
    return -1 if _is_loss(setting, metric) else 1


def _merit(setting: Setting, metric: str, case: Case) -> float:
    """The metric, signed so that higher is better."""
    return _sign(setting, metric) * setting.measure(metric, case)


def _beats(merit: float, other: float) -> bool:
    return merit > other and not ONE_PERCENT.accepts(merit, other, widths=4)


def _disputed(draw: Draw, setting: Setting, consumer: Consumer) -> tuple[Case, Case]:
    """Two models: the right metric clearly prefers the first, and the runner-up the second."""
    truth = setting.truths(draw, "truth")
    seen: list[tuple[Case, float, float]] = []
    for place in range(MOST_MODELS):
        case = setting.model(draw, f"model {place}", truth)
        right, wrong = (_merit(setting, name, case) for name in (consumer.metric, consumer.runner_up))
        # Either model may be the one whose metric is asked for, so it must be neither 0 nor near the runner-up's.
        if not right or ONE_PERCENT.accepts(abs(wrong), abs(right), widths=4):
            continue
        for other, other_right, other_wrong in seen:
            if _beats(right, other_right) and _beats(other_wrong, wrong):
                return case, other
            if _beats(other_right, right) and _beats(wrong, other_wrong):
                return other, case
        seen.append((case, right, wrong))
    raise UnfitError("the two metrics agree")


def _option(offered: Consumer, consumer: Consumer) -> Option:
    name = capitalized(offered.metric)
    if offered is consumer:
        return Option(name, True, consumer.reason)
    if offered.metric == consumer.runner_up:
        why = f"{name} does not fit this use case, because it {consumer.flaw}."
        return Option(name, False, why, "metric-by-habit")
    return Option(name, False, f"{name} fits when {offered.fits_when}. That is not the case here.")


@family(level=2, kinds="choice number explain")
def choose_a_metric(draw: Draw) -> Problem:
    """Choose a metric that matches the business cost"""
    setting = draw.steady.pick("setting", SETTINGS)
    consumers = CONSUMERS[setting.name]
    use = draw.steady.pick("use", list(consumers))
    consumer, (winner, loser) = consumers[use], draw.steady.shuffled("names", ("A", "B"))
    metric, runner_up = consumer.metric, consumer.runner_up

    pair = _disputed(draw, setting, consumer)
    models = dict(sorted(zip((winner, loser), pair, strict=True)))
    scores = {
        f"Model {name}": {capitalized(each): setting.measure(each, case) for each in (metric, runner_up)}
        for name, case in models.items()
    }
    values = {name: setting.measure(metric, case) for name, case in models.items()}
    why = (
        f"{capitalized(metric)} is {number(values['A'])} for Model A and {number(values['B'])} for Model B, and "
        f"{'lower' if _is_loss(setting, metric) else 'higher'} is better."
    )
    named = {f"Model {name}": case for name, case in models.items()}
    habit = Slip(
        "metric-by-habit",
        setting.measure(runner_up, models["A"]),
        f"You computed {runner_up}, which does not fit this use case: it {consumer.flaw}.",
    )

    # The later parts are worked in whichever metric the user chose.
    value_a, value_b = named_value(metric, values["A"]), define("value for Model B", values["B"])
    better = define("sign", _sign(setting, metric))
    follows = {"A": better * (value_a - value_b) > 0, "B": better * (value_a - value_b) < 0}

    def option(offered: Consumer) -> Option:
        own_a, own_b = (setting.measure(offered.metric, case) for case in models.values())
        implies = {value_a: own_a, value_b: own_b, better: _sign(setting, offered.metric)}
        return replace(_option(offered, consumer), implies=implies)

    opening = " ".join([OUTPUTS[setting.name], *setting.conventions_for(*(each.metric for each in consumers.values()))])
    return Problem(
        {},
        statement=[opening, setting.table(named), draw.steady.pick("story", consumer.stories)],
        parts=[
            Choice(
                "metric",
                "Which metric fits this use case best?",
                [option(each) for each in consumers.values()],
                hints=["Write down what is gained or lost here, and find the metric that measures that quantity."],
            ),
            Number(
                "value",
                "What is the value of that metric for Model A?",
                value_a,
                [habit],
                hints=["Write down the metric's definition, and apply it to Model A's row of the table."],
                working=working(setting, metric, models["A"]),
            ),
            Choice(
                "winner",
                "Which model is better for this use case, based on this data?",
                [Option(f"Model {name}", name == winner, why, right_if=[follows[name]]) for name in models],
                ordered=True,
                hints=["Compute the same metric for Model B, and check whether higher or lower is better."],
            ),
            Explain(
                "explain",
                "Which other metric might a colleague propose, and how would you explain that it is a worse fit?",
                f"{consumer.reason} A colleague might propose {runner_up}, but it {consumer.flaw}. On this data it "
                f"prefers Model {loser}, which is the worse model for this use case.",
                [
                    "Starts from how the output is used, and what an error costs",
                    "Names an alternative metric and explains why it does not fit",
                    "Shows a case in which the two metrics disagree",
                ],
                follow_ups(draw.for_wording, {metric_from_use: 0}),
            ),
        ],
        hides=Reveal(
            f"The wrong metric can select the wrong model without any warning. Here {runner_up} prefers Model {loser}, "
            f"while {metric} prefers Model {winner}. The problem with {runner_up} is that it {consumer.flaw}. Start "
            "from how the output is used, then choose the metric.",
            [score_table(scores)],
            {
                "the metric picks the winner": _beats(*(_merit(setting, metric, case) for case in pair)),
                "the runner-up picks the loser": _beats(*(_merit(setting, runner_up, case) for case in pair[::-1])),
            },
        ),
        data={"setting": setting.name, "use": use, "models": {name: case.facts for name, case in models.items()}},
    )
