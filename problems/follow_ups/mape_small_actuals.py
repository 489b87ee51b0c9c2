"""One actual value near zero can dominate MAPE, and adding ε to the denominator makes the score depend on ε."""

from problems.kit.blocks import table
from problems.kit.conversations import ask, estimate, thread
from problems.kit.draws import Draw
from problems.kit.figures import number, percent
from problems.kit.parts import FollowUp, Option
from problems.metrics import mae, mape, wape

QUANTITIES = (
    ("a solar farm's daily output", "megawatt-hours"),
    ("a fish market's daily sales", "kilograms"),
    ("a greenhouse's daily water use", "gallons"),
)
USUAL, ERROR, EPSILON = 100, 10, 0.001


@thread
def mape_small_actuals(draw: Draw) -> FollowUp:
    quantity, units = draw.steady.pick("quantity", QUANTITIES)
    last = draw.steady.pick("last actual", (0.1, 1, 50))
    actual = [USUAL] * 9 + [last]
    forecast = [value + ERROR for value in actual]
    question = estimate(
        f"Say a forecast of {quantity} is {ERROR} {units} too high on each of ten days. The actual value is {USUAL} "
        f"on nine days, and {number(last)} on the tenth. Roughly what is MAPE?",
        mape(actual, forecast),
        (0.1, 1, 10),
        why=f"MAPE averages nine errors of 10% and one of {percent(ERROR / last)}, which gives "
        f"{percent(mape(actual, forecast), 4)}.",
        hint="Find the tenth day's percentage error. It makes up one tenth of the average.",
    )
    rows = (
        [name, percent(mape(actual[:count], forecast[:count]), 4), percent(wape(actual[:count], forecast[:count]))]
        for name, count in {"First nine days": 9, "All ten days": 10}.items()
    )
    either = draw.steady.pick("either", (0.01, 0.0001))
    on_zero, epsilon = draw.steady.pick("zero day", ((5, 0.01), (5, 0.0001), (0, either)))
    days = draw.steady.shuffled("days", [4, 40])
    metric = draw.steady.pick("metric", ("MAPE", "MAPE", "MAE"))
    return FollowUp(
        question,
        [
            "WAPE divides the total absolute error by the total of the actual values:",
            table(["", "MAPE", "WAPE"], *rows),
        ],
        deeper=_with_epsilon(quantity, on_zero, epsilon),
        easier=_same_error(days, metric),
        facts={"actual": actual, "on_zero": on_zero, "epsilons": [EPSILON, epsilon], "days": days, "metric": metric},
    )


def _with_epsilon(quantity: str, on_zero: int, epsilon: float) -> FollowUp:
    """`on_zero` is the forecast for the day whose actual value is 0."""
    scores = {each: (9 * ERROR / (USUAL + each) + on_zero / each) / 10 for each in (EPSILON, epsilon)}
    change = scores[epsilon] / scores[EPSILON]
    why = (
        f"The day with an actual value of 0 has a relative error of {on_zero}/ε, and the other days barely depend "
        f"on ε. MAPE goes from {percent(scores[EPSILON])} to {percent(scores[epsilon])}."
    )
    question = ask(
        f"Now say we add ε to each denominator of MAPE. A forecast of {quantity} is off by 10% on nine days with "
        f"actual values near {USUAL}. On the tenth, the actual value is 0 and the forecast is {on_zero}. What happens "
        f"to MAPE if we change ε from {number(EPSILON)} to {number(epsilon)}?",
        [
            Option("It becomes about ten times larger", change > 9, why, "mape-epsilon-misjudged"),
            Option("It stays about the same", 0.9 < change < 1.1, why, "mape-epsilon-misjudged"),
            Option("It falls to about one tenth", change < 1 / 9, why, "mape-epsilon-misjudged"),
        ],
        hint="Write the tenth day's percentage error in terms of ε, and compare it with the other days' errors.",
    )
    rows = ([each, percent(on_zero / each), percent(score)] for each, score in scores.items())
    return FollowUp(question, [table(["ε", "Error on the tenth day", "MAPE"], *rows)])


def _same_error(days: list[int], metric: str) -> FollowUp:
    monday, tuesday = ({"MAPE": mape, "MAE": mae}[metric]([actual], [actual + 2]) for actual in days)
    why = (
        "MAE counts an error of 2 the same on any day. MAPE divides it by the actual value: 2/4 is 50%, and 2/40 is 5%."
    )
    question = ask(
        f"Take just two days, with a forecast that is off by 2 on both. The actual value is {days[0]} on Monday and "
        f"{days[1]} on Tuesday. Which day adds more to {metric}?",
        [
            Option("Monday", monday > tuesday, why),
            Option("Tuesday", monday < tuesday, why),
            Option("They add the same", monday == tuesday, why, "vote-is-equal"),
        ],
        hint=f"Does {metric} divide each error by anything that differs between the days?",
    )
    rows = ([day, actual, 2, percent(2 / actual)] for day, actual in zip(("Monday", "Tuesday"), days, strict=True))
    return FollowUp(question, [table(["", "Actual", "Absolute error", "Percentage error"], *rows)])
