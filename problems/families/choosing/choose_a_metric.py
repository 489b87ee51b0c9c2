from problems.families.choosing._consumers import CONSUMERS, Consumer
from problems.families.choosing._settings import FORECASTS, LIST, SCORES, SETTINGS, Case, Setting
from problems.kit.draws import Draw, UnfitError
from problems.kit.expressions import Slip
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table
from problems.kit.tolerance import ONE_PERCENT

OUTPUTS = {
    "scores": f"Two models score the same eight rows. {SCORES.conventions}",
    "forecasts": "Two models forecast the same five cases. MAPE is a fraction.",
    "list": f"Two rankers order the same seven items, whose grades are shown. {LIST.conventions}",
}
MOST_MODELS = 24


def _merit(setting: Setting, metric: str, case: Case) -> float:
    """The metric, signed so that higher is better."""
    is_loss = setting is FORECASTS or metric in ("the Brier score", "the cost 5·FN + FP")
    return (-1 if is_loss else 1) * setting.measure(metric, case)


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


def _option(setting: Setting, metric: str, consumer: Consumer) -> Option:
    if metric == consumer.runner_up:
        return Option(capitalized(metric), False, f"It {consumer.flaw}.", "metric-by-habit")
    if metric == consumer.metric:
        return Option(capitalized(metric), True, consumer.reason)
    return Option(
        capitalized(metric), False, f"It is {setting.metrics[metric].meaning}, which is not what is at stake."
    )


@family(level=2, kinds="choice number explain")
def choose_a_metric(draw: Draw) -> Problem:
    """The metric that fits what uses the output"""
    setting = draw.steady.pick("setting", SETTINGS)
    consumers = CONSUMERS[setting.name]
    use = draw.steady.pick("use", list(consumers))
    consumer, (winner, loser) = consumers[use], draw.steady.shuffled("names", ("A", "B"))
    metric, runner_up = consumer.metric, consumer.runner_up

    pair = _disputed(draw, setting, consumer)
    models = dict(sorted(zip((winner, loser), pair, strict=True)))
    scores = {
        name: {capitalized(each): setting.measure(each, case) for each in (metric, runner_up)}
        for name, case in models.items()
    }
    values = {name: setting.measure(metric, case) for name, case in models.items()}
    why = f"{capitalized(metric)} is {number(values['A'])} for A and {number(values['B'])} for B."
    habit = Slip(
        "metric-by-habit", setting.measure(runner_up, models["A"]), f"That is {runner_up}, which {consumer.flaw}."
    )
    return Problem(
        {},
        statement=[OUTPUTS[setting.name], setting.table(models), draw.steady.pick("story", consumer.stories)],
        parts=[
            Choice(
                "metric",
                "Which metric fits this use best?",
                [_option(setting, each.metric, consumer) for each in consumers.values()],
                hints=["Write down what one mistake costs here, and find the metric that adds up the same thing."],
            ),
            Number(
                "value",
                "What is that metric for A?",
                values["A"],
                [habit],
                hints=["Use only what this consumer would see or pay for."],
                working=[setting.definition(metric), setting.working(models["A"])],
            ),
            Choice(
                "winner",
                "Which model serves this use better on these rows?",
                [Option(f"Model {name}", name == winner, why) for name in models],
                ordered=True,
                hints=["Work out the same metric for B, and mind whether higher or lower is better."],
            ),
            Explain(
                "explain",
                "Which other metric might a colleague propose, and how would you talk them out of it?",
                f"{consumer.reason} A colleague might reach for {runner_up}, but it {consumer.flaw}. On these very "
                f"rows it prefers {loser}, the model that serves this use worse.",
                [
                    "Starts from what the output is used for, and what a mistake costs",
                    "Names a rival metric and what it counts wrongly",
                    "Shows a case in which the two metrics disagree",
                ],
            ),
        ],
        hides=Reveal(
            f"The wrong metric does not look wrong: it gives a tidy number and a clear winner. Here {runner_up} picks "
            f"{loser}, while {metric} picks {winner}. The trouble with {runner_up} is that it {consumer.flaw}.",
            [score_table(scores)],
            {
                "the metric picks the winner": _beats(*(_merit(setting, metric, case) for case in pair)),
                "the runner-up picks the loser": _beats(*(_merit(setting, runner_up, case) for case in pair[::-1])),
            },
        ),
        data={"setting": setting.name, "use": use, "models": {name: case.facts for name, case in models.items()}},
    )
