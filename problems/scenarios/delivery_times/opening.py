"""The stages that clarify, compute and derive."""

from problems.common.constants import ABSOLUTE, PINBALL_RULE, SQUARED, Loss, minimizer_slips
from problems.common.pinball import BEST_CONSTANT
from problems.kit.blocks import Block, table
from problems.kit.draws import Draw
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values, as_expression, define
from problems.kit.figures import exact
from problems.kit.parts import Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal, score_table
from problems.metrics.formulas import RMSE
from problems.scenarios._parts import asking, by_level, figures, first_questions
from problems.scenarios.delivery_times.facts import MONTH_RMSE, ORDERS, SPREAD, Shift


def complaints(given: Values) -> Problem:
    questions = first_questions(
        "What do you ask, to square the complaints with that figure?",
        {
            "How customers read the estimate": "Do customers take the time as a guess, or as a promise?",
            "Late and early, counted apart": "What share of orders are late, and by how much?",
            "Where the errors fall": "Is it worse in some places, at peak hours or in the rain?",
            "Which orders are left out": "Are cancelled orders in the data?",
        },
    )
    r2 = Number(
        "r2",
        "What was the model's R² last month?",
        1 - MONTH_RMSE**2 / SPREAD**2,
        [
            Slip("r2-not-squared", 1 - MONTH_RMSE / SPREAD, "That compares the roots. R² compares squared errors."),
            Slip("r2-unexplained", MONTH_RMSE**2 / SPREAD**2, "That is the share left unexplained."),
        ],
        hints=[
            "What RMSE would you get by always estimating the mean?",
            "R² is the share of that rule's squared error that the model removes.",
        ],
    )
    here, narrow = (evaluate(r2.expression, {**given, SPREAD: spread}) for spread in (given[SPREAD], 8))
    hides = Reveal(
        "R² is high because trips vary a lot. In a compact town, with a spread of 8 minutes, the same errors would "
        "score far lower, and customers would wait just as long. Neither figure tells late from early.",
        [figures({"R² here": here, "R² in the compact town": narrow})],
        {"R² falls a long way": narrow < here - 0.15},
    )
    statement = [
        f"Last month's delivery times had a standard deviation of {exact(given[SPREAD])} minutes. The team says that "
        "the model explains most of the variation, so it cannot be to blame."
    ]
    return asking("r2-segments", given, statement, [questions, r2], hides)


def one_shift(level: int, shift: Shift) -> Problem:
    mae = Number(
        "mae",
        "What is MAE?",
        shift.mae,
        unit="minutes",
        hints=["Average the sizes of the errors.", "Subtract each estimate from the time taken, and drop the sign."],
    )
    rmse = Number("rmse", "What is RMSE?", shift.rmse, unit="minutes", hints=["Square, average, and take the root."])
    worst, sizes = max(shift.errors), [abs(error) for error in shift.errors]
    share = Number(
        "worst-share",
        "What share of the squared error comes from the worst order?",
        as_expression(worst) ** 2 / (ORDERS * shift.rmse**2),
        [Slip("share-of-units", worst / sum(sizes), "That is its share of the absolute error.")],
        without=[slip.key for slip in RMSE.slips],
        hints=["Compare its square with the sum of all the squares."],
    )
    flipped = Shift(shift.estimates, shift.actual)
    hides = Reveal(
        "Turn every late order into an early one, and every early one into a late one, and neither metric moves. "
        f"The customer who waited {worst} minutes too long would notice.",
        [score_table({"As it was": shift.scores, "Late and early swapped": flipped.scores})],
        {"neither metric moves": shift.scores == flipped.scores},
    )
    statement: list[Block] = [
        "You start with one courier's shift, in minutes.",
        shift.orders,
    ]
    parts = by_level(level, [mae, rmse], [mae, rmse], [mae, rmse, share])
    return asking("regression-errors", {}, statement, parts, hides, actual=shift.actual, estimates=shift.estimates)


def promise(draw: Draw, level: int, tau: float) -> Problem:
    usual = draw.sample("usual trips", range(22, 34), 5)
    trips = draw.shuffled("trips", [*usual, draw.pick("slow trip", range(38, 45)), draw.pick("slowest", range(50, 62))])
    pinball = Loss("pinball", tau)

    def best(key: str, loss: Loss) -> Number:
        return Number(
            key,
            f"Which one estimate c has the lowest {loss.name} over these trips?",
            define("c", loss.best(trips)),
            minimizer_slips(loss, trips),
            unit="minutes",
            hints=[
                "Sort the trips. As c rises by a minute, which trips cost more, and which less?",
                "Find the trip at which the two pulls change places.",
            ],
            working=loss.working(trips),
        )

    rows = [
        [loss.name, loss.best(trips), sum(trip > loss.best(trips) for trip in trips)]
        for loss in (SQUARED, ABSOLUTE, pinball)
    ]
    hides = Reveal(
        "The loss decides what the estimate means. The same trips give three different best estimates, and of "
        "these losses only pinball lets you choose how often to be late.",
        [table(["Loss", "Best estimate", "Late trips"], *rows)],
        {"they differ": len({row[1] for row in rows}) == len(rows)},
    )
    statement: list[Block] = [
        f"The app will now promise a time c. {PINBALL_RULE}"
        + " For the derivation, treat the time Y as continuous, with a finite mean and F(c) = P(Y ≤ c)." * (level > 1),
        table(["Trip", *range(1, len(trips) + 1)], ["Minutes on one route", *trips]),
    ]
    promised = best("promise", pinball)
    parts: list[Part] = by_level(
        level, [best("typical", ABSOLUTE), promised], [BEST_CONSTANT, promised], [BEST_CONSTANT, promised]
    )
    return asking("derive-pinball-quantile", {}, statement, parts, hides, trips=trips, tau=tau)
