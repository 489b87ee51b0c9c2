from problems.common.detectors import Detector, detector
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, Values, define
from problems.kit.family import family
from problems.kit.figures import exact, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, blind_spot, one_of, score_table
from problems.metrics.formulas import F1_FROM_RATES, GIVEN_PRECISION, GIVEN_RECALL

P, R = GIVEN_PRECISION, GIVEN_RECALL
TARGET = Symbol("F", domain=UNIT)
NAMES = {P: "precision", R: "recall"}


def _scores(rates: Values) -> dict[str, float]:
    return {"precision": rates[P], "recall": rates[R], "F1": evaluate(F1_FROM_RATES, rates)}


def _symmetric(story: Detector, rates: Values) -> Reveal:
    ours = _scores(rates)
    return blind_spot(
        "F1 does not show whether precision or recall is the weak one. If the two are swapped, F1 is still "
        f"{number(ours['F1'], 3)}. With low precision, most flags are false positives. With low recall, most "
        f"{story.positive} {story.items} are missed. These problems need opposite fixes, so report precision and "
        "recall along with F1.",
        {"This model": ours, "Rates swapped": _scores({P: rates[R], R: rates[P]})},
        same="F1",
        moves="recall",
    )


def _depends_on_prevalence(story: Detector, rates: Values) -> Reveal:
    ours, rarer = _scores(rates), _scores({**rates, P: rates[P] / (rates[P] + 10 * (1 - rates[P]))})
    return Reveal(
        f"F1 depends on the class balance, not only on the model. With 10 times as many {story.negative} "
        f"{story.items} and the same false positive rate, there are 10 times as many false positives. Precision drops, "
        f"and F1 falls from {number(ours['F1'], 3)} to {number(rarer['F1'], 3)}. Compare F1 scores only at the same "
        "prevalence.",
        [score_table({"This test set": ours, "10 × the negatives": rarer})],
        {"F1 falls visibly": rarer["F1"] < 0.95 * ours["F1"]},
    )


def _insensitive_to(strong: Symbol, rates: Values) -> Reveal:
    ours, worse = _scores(rates), _scores({**rates, strong: rates[strong] - 0.2})
    return Reveal(
        f"F1 can hide a large drop in the higher of its two rates. If {NAMES[strong]} falls from "
        f"{exact(rates[strong])} to {exact(rates[strong] - 0.2)}, F1 falls only from {number(ours['F1'], 3)} to "
        f"{number(worse['F1'], 3)}, because a harmonic mean stays close to the smaller value. If {NAMES[strong]} "
        "matters to the product, monitor it separately.",
        [score_table({"This model": ours, f"Lower {NAMES[strong]}": worse})],
        {"F1 barely falls": 0 < ours["F1"] - worse["F1"] < 0.05},
    )


@family(level=1, kinds="number choice")
def f1_harmonic(draw: Draw) -> Problem:
    """F1 as the harmonic mean of precision and recall"""
    story = detector(draw)
    strong, weak = draw.steady.shuffled("strong and weak", (P, R))
    given = draw({strong: steps(0.7, 0.95, 0.05), weak: steps(0.1, 0.4, 0.05), TARGET: steps(0.5, 0.75, 0.05)})
    f1, mean = evaluate(F1_FROM_RATES, given), (given[P] + given[R]) / 2
    require(given[TARGET] > f1 + 0.05, "the target is already met")
    rival = draw.pick("rival", steps(0.2, 0.65, 0.05))
    rival_wins = draw.steady.flip("the rival wins")
    require(f1 + 0.03 < rival < mean if rival_wins else given[weak] < rival < f1 - 0.03, "the rival is out of place")
    principle = (
        "F1 is not the arithmetic mean: it stays closer to the lower of precision and recall."
        if rival_wins
        else "Equal precision and recall do not guarantee the higher F1."
    )
    verdict = (
        f"{principle} The rival model's F1 equals its precision and recall, {exact(rival)}. That is "
        f"{'higher' if rival_wins else 'lower'} than the original model's F1 of {number(f1, 3)}."
    )
    return Problem(
        given,
        statement=[f"{story.opening} Its precision is P = {exact(given[P])} and its recall is R = {exact(given[R])}."],
        parts=[
            Number(
                "f1",
                "What is its F1 score?",
                F1_FROM_RATES,
                hints=["F1 is the harmonic mean of precision and recall.", "Divide twice their product by their sum."],
            ),
            Choice(
                "rival",
                f"A rival model has precision and recall both equal to {exact(rival)}. Which model has the higher F1?",
                [
                    Option(
                        "The rival model", rival_wins, verdict, "balance-always-wins", right_if=[F1_FROM_RATES < rival]
                    ),
                    Option(
                        "The original model", not rival_wins, verdict, "f1-plain-mean", right_if=[F1_FROM_RATES > rival]
                    ),
                ],
                hints=["The harmonic mean of two equal numbers is that same number."],
            ),
            Number(
                "needed",
                f"If the original model's {NAMES[strong]} stays the same, what {NAMES[weak]} does it need for an F1 of "
                f"{exact(given[TARGET])}?",
                define(weak.name, TARGET * strong / (2 * strong - TARGET)),
                [
                    Slip(
                        "f1-plain-mean",
                        2 * TARGET - strong,
                        "You set the arithmetic mean of precision and recall to the target. F1 is their harmonic mean.",
                    )
                ],
                hints=["Use the reciprocal form of the harmonic mean: 2/F1 = 1/P + 1/R."],
                working=[f"Let F be the target F1, and solve 2/F = 1/P + 1/R for {weak}."],
            ),
        ],
        hides=one_of(
            draw, _symmetric(story, given), _depends_on_prevalence(story, given), _insensitive_to(strong, given)
        ),
        data={"rival": rival, "weak": weak.name},
    )
