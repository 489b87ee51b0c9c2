"""The stages that clarify, compute and derive."""

from collections.abc import Sequence

from problems import metrics
from problems.common.constants import CDF
from problems.kit.blocks import Block, Plot, series, table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, as_expression, define, equation, total
from problems.kit.figures import exact, money, percent
from problems.kit.parts import Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import C_OVER, C_UNDER, QUANTILE_FROM_COSTS
from problems.scenarios._parts import asking, by_level, figures, first_questions

CAKES = ("Lemon", "Carrot", "Ginger", "Plum")
MODEL_MAE, NAIVE_MAE, SALVAGE = Symbol("MAE"), Symbol("MAE_naive"), Symbol("s")


def worth_having(draw: Draw, mae: float) -> Problem:
    given = {MODEL_MAE: mae, NAIVE_MAE: round(mae) + draw.pick("naive gap", (1, 2, 3, 4))}
    questions = first_questions(
        "What do you ask before you answer?",
        {
            "Whether sales or demand was recorded": "On a day that we sell out, how do we know what people wanted?",
            "What each direction of error costs": "Which is worse, a cake too few or a cake too many?",
            "The scale of each product": "Is that error on a cake that sells five, or a hundred?",
            "A backtest over many days": "How does it do over months, trained only on the days before?",
        },
    )
    skill = Number(
        "skill",
        "By what share does the model cut the old rule's MAE?",
        1 - MODEL_MAE / NAIVE_MAE,
        [
            Slip("skill-is-ratio", MODEL_MAE / NAIVE_MAE, "That is the share of the error that is left."),
            Slip("skill-wrong-base", NAIVE_MAE / MODEL_MAE - 1, "That divides by the model's error, not the rule's."),
        ],
        hints=["Measure the drop against where it started.", "Divide the difference by the old rule's MAE."],
    )
    hides = Reveal(
        "An MAE has no meaning until it stands beside a naive rule's. Most of this error is there with or without "
        "the model, and one day is far too little to say that the rest is a real gain.",
        [figures({"Model": mae, "Same day last week": given[NAIVE_MAE]})],
        {"most of the error stays": given[NAIVE_MAE] / 2 < mae < given[NAIVE_MAE]},
    )
    statement = [
        f"The old rule, to bake what was wanted on the same day last week, had an MAE of {exact(given[NAIVE_MAE])} "
        "yesterday. The owner asks whether the model is any good."
    ]
    return asking("regression-errors", given, statement, [questions, skill], hides)


def percentages(level: int, demand: Sequence[int], forecast: Sequence[int]) -> Problem:
    misses = [abs(guess - wanted) for wanted, guess in zip(demand, forecast, strict=True)]
    shares = [as_expression(miss) / wanted for miss, wanted in zip(misses, demand, strict=True)]
    scores = {"MAPE": metrics.mape(demand, forecast), "WAPE": metrics.wape(demand, forecast)}
    mape = Number(
        "mape",
        "What is MAPE, the mean of |error|/demand?" if level == 1 else "What is MAPE?",
        define("MAPE", total(*shares) / len(CAKES)),
        [
            Slip("mape-is-wape", scores["WAPE"], "That pools the cakes before dividing, which is WAPE."),
            Slip("mape-over-forecast", metrics.mape(forecast, demand), "That divides by the forecast, not the truth."),
        ],
        hints=["Turn each cake's error into a share of its own demand.", "Take the plain mean of the four shares."],
    )
    wape = Number(
        "wape",
        "What is WAPE, the total |error| over the total demand?" if level == 1 else "What is WAPE?",
        define("WAPE", total(*misses) / total(*demand)),
        [Slip("wape-signed", abs(sum(forecast) / sum(demand) - 1), "That lets errors of opposite sign cancel.")],
        hints=["Add up first, and divide once.", "Divide the total size of the errors by the total demand."],
    )
    plum = Number(
        "plum-share",
        "What share of MAPE comes from the plum cake alone?",
        shares[-1] / (len(CAKES) * mape.expression),
        [Slip("share-of-units", misses[-1] / sum(misses), "That is its share of the error in cakes.")],
        hints=["Compare its term with the sum of all four."],
    )
    weight = evaluate(plum.expression)
    hides = Reveal(
        f"The plum cake is {percent(demand[-1] / sum(demand), 2)} of demand and {percent(weight, 2)} of MAPE. A "
        "model chosen on MAPE is judged mostly on the cake that sells least.",
        [table(["", *CAKES], ["|error|", *misses], ["|error|/demand", *map(evaluate, shares)]), figures(scores)],
        {"the smallest cake is most of MAPE": weight > 0.5},
    )
    statement: list[Block] = [
        "The owner would rather hear percentages. This is yesterday, with customers turned away counted as demand.",
        table(["", *CAKES], ["Demand", *demand], ["Forecast", *forecast]),
    ]
    parts = by_level(level, [wape, mape], [mape, wape], [mape, wape, plum])
    return asking("mape-wape-smape", {}, statement, parts, hides, demand=demand, forecast=forecast)


def one_more(level: int, given: Values) -> Problem:
    margin = C_OVER * CDF - C_UNDER * (1 - CDF)
    swapped = "That gives each mistake the other's cost."
    why = "The extra cake is left over with chance F(c), and otherwise saves a lost sale."
    marginal = Formula(
        "one-more",
        "By how much does one more cake, beyond c, raise the expected cost?",
        margin,
        [CDF, C_OVER, C_UNDER],
        [Slip("quantile-costs-swapped", C_UNDER * CDF - C_OVER * (1 - CDF), swapped)],
        hints=["It is either left over or sold. What does each do to the cost?", "It is left over with chance F(c)."],
        working=[why],
    )
    derivation = Derivation(
        "best-bake",
        "Derive the best c: write the equation at which one more cake breaks even, then solve it for F(c).",
        [
            Step(
                equation(C_OVER * CDF, C_UNDER * (1 - CDF)),
                why,
                "setup",
                milestone="set-up",
                slips=[Slip("quantile-costs-swapped", equation(C_UNDER * CDF, C_OVER * (1 - CDF)), swapped)],
            ),
            Step(
                equation(CDF, C_UNDER / (C_UNDER + C_OVER)),
                "Collect the terms in F(c), and divide.",
                milestone="solution",
                form="solved",
            ),
        ],
        [CDF, C_OVER, C_UNDER],
        CDF,
        hints=["One more cake is either left over or sold. How likely is each?", "Weight each cost by its chance."],
    )
    tau = Number(
        "tau",
        "The best c is a quantile of demand. At what share τ?",
        QUANTILE_FROM_COSTS,
        [Slip("quantile-is-half", 0.5, "The median is best only when the two mistakes cost the same.")],
        hints=[
            "Find the F(c) at which one more cake neither gains nor loses.",
            "It wastes C_over with chance F(c), and otherwise saves C_under.",
        ],
    )
    ratio = Number(
        "service-cost",
        "The owner wants to run out on only 1 day in 20. What would C_under have to be for that to be the best plan?",
        19 * C_OVER,
        [Slip("cost-ratio-reciprocal", 20 * C_OVER, "That uses 1 in 20 as odds. The odds are 19 to 1.")],
        unit="dollars",
        hints=["Run the break-even condition backwards."],
    )
    best = evaluate(QUANTILE_FROM_COSTS, given)
    ends = [evaluate(margin, {**given, CDF: share}) for share in (0, 1)]
    hides = Reveal(
        f"The cheapest plan has cakes to spare on about {percent(best, 2)} of days, on purpose. A forecast trained on "
        "MAE aims at the median, so baking what it says runs out too often.",
        [Plot("F(c)", "cost of one more ($)", [series("cost", [0, 1], ends), series("zero", [0, 1], [0, 0], "guide")])],
        {"the best quantile is above the median": best > 0.5},
    )
    statement = [
        f"Each cake too few loses C_under = {money(given[C_UNDER])} of profit, and each one left over wastes "
        f"C_over = {money(given[C_OVER])}. You bake c cakes, and F(c) is the chance that demand is at most c. Treat "
        "demand as continuous."
    ]
    parts: list[Part] = by_level(level, [marginal, tau], [derivation, tau], [derivation, tau, ratio])
    return asking("quantile-from-costs", given, statement, parts, hides)
