from itertools import pairwise

from problems import metrics
from problems.families.confusion._counts import changes
from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require, steps
from problems.kit.evaluation import evaluate
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, percent
from problems.kit.parts import Choice, Moves, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.metrics.formulas import PRECISION, RECALL

BAR = 0.7
SHOWCASES = (
    ("A restaurant's home page shows the reviews", "reviews", "positive"),
    ("A photo app's highlights show the pictures", "pictures", "sharp"),
    ("A job board's daily mail shows the vacancies", "vacancies", "relevant"),
    ("A help page shows the forum answers", "answers", "correct"),
    ("A shop's front page shows the customer videos", "videos", "favourable"),
)


@family(level=1, kinds="number order choice")
def optimist_pessimist(draw: Draw) -> Problem:
    """Precision and recall along the threshold"""
    showcase, items, good = draw.steady.pick("showcase", SHOWCASES)
    scores = sorted(draw.sample("scores", steps(0.05, 0.95, 0.05), 9), reverse=True)
    truths = [*draw.sample("top", (1, 1, 1, 1, 0), 4), *draw.sample("bottom", (1, 1, 1, 0, 0, 0, 0), 5)]
    last_shown = draw.pick("pessimist", (1, 2, 3, 4))
    strict, loose = scores[last_shown], scores[draw.pick("optimist", (6, 7))]
    at = {score: metrics.confusion_at(truths, scores, score).cells for score in scores}
    pessimist, optimist = at[strict], at[loose]
    step = scores[last_shown + draw.steady.pick("step", (-1, 1))]
    require(evaluate(RECALL, pessimist) < 1, "the pessimist misses nothing")

    wants_precision = draw.steady.flip("wants precision")
    wanted = PRECISION if wants_precision else RECALL
    rule = f"of the {items} shown must be {good}" if wants_precision else f"of the {good} {items} must be shown"

    def option(name: str, manner: str, cut: float) -> Option:
        value = evaluate(wanted, at[cut])
        why = f"The rule is about {wanted.name}, which is {percent(value)} for the {name}."
        return Option(f"The {name}, who {manner}", value >= BAR, why, "precision-recall-swapped")

    rising = scores[::-1]
    precisions, recalls = ([evaluate(rate, at[score]) for score in rising] for rate in (PRECISION, RECALL))
    dips = [
        (low, high) for (low, before), (high, after) in pairwise(zip(rising, precisions, strict=True)) if after < before
    ]
    require(dips, "precision never falls")
    return Problem(
        {},
        statement=[
            f"{showcase} that a model takes to be {good}. A pessimist would show those that score {exact(strict)} or "
            f"more; an optimist, {exact(loose)} or more.",
            table(["Score", *scores], [f"{capitalized(good)}?", *("yes" if truth else "no" for truth in truths)]),
        ],
        parts=[
            Number(
                "precision",
                f"What is the optimist's precision: the share of the {items} shown that are {good}?",
                PRECISION,
                given=optimist,
                hints=[f"Count the {items} at or above the optimist's threshold, then the ones marked yes among them."],
            ),
            Number(
                "recall",
                f"What is the pessimist's recall: the share of the {good} {items} that are shown?",
                RECALL,
                given=pessimist,
                hints=["Count every yes, then those at or above the pessimist's threshold."],
            ),
            Moves(
                "step",
                f"The pessimist's threshold moves to {exact(step)}. Which way does each rate go?",
                changes((PRECISION, RECALL), pessimist, at[step]),
                hints=["Just one row changes sides. Is it a yes or a no?"],
            ),
            Choice(
                "rule",
                f"The product owner insists that at least {percent(BAR)} {rule}. Whose original threshold meets that "
                "rule?",
                [
                    option("pessimist", "is careful about what to show", strict),
                    option("optimist", "is keen not to leave one out", loose),
                ],
                hints=["Which group does the rule take a share of?"],
            ),
        ],
        hides=Reveal(
            "The optimist and the pessimist use one model: this trade is made at scoring time, with no retraining. "
            "As the threshold rises, recall can only fall or stay. Precision tends to rise, but need not: it drops "
            f"between {exact(dips[0][0])} and {exact(dips[0][1])}, where a yes is lost.",
            [Plot("threshold", "rate", [series("precision", rising, precisions), series("recall", rising, recalls)])],
            {
                "recall never rises": all(after <= before for before, after in pairwise(recalls)),
                "precision drops": bool(dips),
            },
        ),
        data={
            "scores": scores,
            "truths": truths,
            "pessimist": strict,
            "optimist": loose,
            "step": step,
            "rule": [wanted.name, BAR],
        },
    )
