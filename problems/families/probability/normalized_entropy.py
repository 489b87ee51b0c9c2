from problems import metrics
from problems.families.probability._forecasts import NATS, Groups, log_loss_slips
from problems.kit.blocks import table
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Symbol
from problems.kit.family import family
from problems.kit.figures import capitalized, number, percent, rounded
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import BASE_ENTROPY, BASE_RATE, LOG_LOSS, NE

SURFACES = (
    ("clicks", "search ads", "banner ads"),
    ("clicks", "the home feed", "the side panel"),
    ("purchases", "the basket page", "the product page"),
    ("opens", "push alerts", "newsletters"),
    ("installs", "video ads", "text ads"),
)


def _signal(base_rate: float, hit_rate: float) -> Groups:
    """A calibrated model on one yes-or-no signal, which is right on this share of each class."""
    positives = [base_rate * (1 - hit_rate), base_rate * hit_rate]
    sizes = [positives[0] + (1 - base_rate) * hit_rate, positives[1] + (1 - base_rate) * (1 - hit_rate)]
    return Groups([], sizes, positives).recalibrated()


def _values(base_rate: float, hit_rate: float) -> dict[Symbol, float]:
    return {BASE_RATE: base_rate, LOG_LOSS: rounded(_signal(base_rate, hit_rate).score(metrics.log_loss), 3)}


@family(level=2, kinds="number choice")
def normalized_entropy(draw: Draw) -> Problem:
    """Normalised entropy at two base rates"""
    event, common, rare = draw.steady.pick("surfaces", SURFACES)
    rare_wins, qualities = draw.steady.flip("rare wins"), sorted(draw.sample("quality", steps(0.65, 0.9, 0.05), 2))
    values = {
        common: _values(draw.pick("common rate", (0.1, 0.15, 0.2, 0.25, 0.3)), qualities[not rare_wins]),
        rare: _values(draw.pick("rare rate", (0.005, 0.01, 0.02, 0.04)), qualities[rare_wins]),
    }
    ne = {surface: evaluate(NE, given) for surface, given in values.items()}
    require((ne[rare] < ne[common]) == rare_wins and abs(ne[rare] - ne[common]) > 0.03, "the other surface wins")
    first, second = draw.steady.shuffled("order", (common, rare))
    why = f"NE is {number(ne[first], 3)} on {first} and {number(ne[second], 3)} on {second}, and lower is better."

    rates = (0.5, 0.1, 0.01, 0.001)
    signals = [_signal(rate, qualities[1]) for rate in rates]
    losses, ratios = (
        [each.score(metric) for each in signals] for metric in (metrics.log_loss, metrics.normalized_entropy)
    )
    return Problem(
        values[first],
        statement=[
            f"A model predicts {event} in two places. Its normalised entropy (NE) is its log loss over that of always "
            f"forecasting the base rate of the same test rows. {NATS}",
            table(
                ["", "Base rate", "Log loss"],
                *([capitalized(name), *values[name].values()] for name in (first, second)),
            ),
        ],
        parts=[
            Number(
                "baseline",
                f"What log loss does always forecasting the base rate get on {first}?",
                BASE_ENTROPY,
                log_loss_slips(BASE_ENTROPY),
                hints=["Positives are charged −ln(b), and negatives −ln(1 − b), where b is the base rate."],
            ),
            Number("ne", f"What is the model's NE on {first}?", NE, hints=["Divide by the baseline's log loss."]),
            Choice(
                "better",
                "Where does the model remove the larger share of the baseline's loss?",
                [
                    Option(f"On {rare}, where the log loss is lower", rare_wins, why, "raw-log-loss-compared"),
                    Option(f"On {common}, though the log loss is higher", not rare_wins, why),
                ],
                hints=["Each place has its own baseline, so work out the other NE too."],
            ),
        ],
        hides=Reveal(
            f"Raw log loss flatters rare events, but NE depends on the base rate too. Take one calibrated signal, "
            f"right on {percent(qualities[1])} of each class. As positives grow rare its log loss looks better and "
            "its NE looks worse, though the signal is the same. Compare models by NE on the same rows.",
            [table(["Base rate", *rates], ["Log loss", *losses], ["NE", *ratios])],
            {
                "log loss falls with the base rate": losses == sorted(losses, reverse=True),
                "NE rises as it falls": ratios == sorted(ratios),
                "the rare surface has the lower log loss": values[rare][LOG_LOSS] < values[common][LOG_LOSS],
            },
        ),
        data={"places": {name: list(values[name].values()) for name in values}, "asked": first},
    )
