import numpy as np

from problems import metrics
from problems.common.rankers import ranker
from problems.kit.blocks import table
from problems.kit.derivations import Derivation, Step
from problems.kit.draws import Draw, steps
from problems.kit.expressions import UNIT, Constant, Slip, Symbol, equation, total
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Choice, Explain, Number, Option, direction
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

R, THETA, W = Symbol("r", domain=UNIT), Symbol("θ", domain=UNIT, aliases=("theta",)), Symbol("w")

UNBIASED = Derivation(
    "weight",
    "An impression in a slot of propensity θ scores w if it is clicked, and 0 if not. Write the equation that makes "
    "this score an unbiased estimate of r, then solve it for w.",
    [
        Step(
            THETA * R * W,
            "A click needs a look and a liking, so it has probability θ·r. Times w, that is the expected score.",
            "setup",
            slips=[Slip("click-without-look", R * W, "That has everyone look at the slot. Only a share θ does.")],
        ),
        Step(
            equation(THETA * R * W, R),
            "Unbiased means that the expected score is the thing estimated.",
            "setup",
            milestone="equation",
        ),
        Step(
            equation(W, 1 / THETA),
            "Divide by θ·r. The unknown r cancels, so one weight serves every item.",
            milestone="weight",
            form="solved",
        ),
    ],
    symbols=[THETA, R, W],
    unknown=W,
    hints=["What is the probability of a click on this impression?", "Set the expected score equal to r."],
)

# How each doubt changes the last slot: its true propensity, and its impressions, as multiples of those in the table.
DOUBTS = (
    ("People really look at slot {slot} twice as often as the table says.", 2, 1),
    ("People really look at slot {slot} half as often as the table says.", 0.5, 1),
    ("The propensities are right, but next week's log has far more impressions in slot {slot}.", 1, 10),
)


@family(level=2, kinds="derivation number choice explain")
def ips_estimate(draw: Draw) -> Problem:
    """Inverse propensity scoring, and why it is unbiased"""
    story, slots = ranker(draw), [1, draw.pick("middle", (2, 3)), draw.pick("last", (6, 8, 10))]
    looks = [1, draw.pick("middle looks", (0.4, 0.5)), draw.pick("last looks", (0.1, 0.2, 0.25))]
    views = [draw.pick("top views", (100, 200)), draw.pick("middle views", (200, 300, 400))]
    views.append(1000 - sum(views))
    appeal, noises = draw.pick("appeal", steps(0.1, 0.4, 0.05)), draw.picks("noise", steps(0.7, 1.3, 0.1), 3)
    clicks = [
        2 * round(count * look * appeal * noise / 2) for count, look, noise in zip(views, looks, noises, strict=True)
    ]
    estimate = metrics.ips(np.divide(clicks, views), looks, sample_weight=views)
    weighted = total(*(Constant(count) / look for count, look in zip(clicks, looks, strict=True)))
    raw = sum(clicks) / sum(views)

    doubt, more_looks, more_views = draw.steady.pick("doubt", DOUBTS)
    true_looks, new_views = [*looks[:2], looks[2] * more_looks], [*views[:2], views[2] * more_views]
    # Where r is 1, each slot's click rate is its true propensity.
    ratio = metrics.ips(true_looks, looks, sample_weight=new_views)
    why = f"On average the estimate is {number(ratio)}·r."
    lean = direction(1, ratio)
    return Problem(
        {},
        statement=[
            f"{story.opening}. A person looks at a slot with probability θ, its propensity, and having looked, clicks "
            f"one particular {story.item} with probability r. Nobody clicks without looking. This is the log for that "
            f"{story.item}.",
            table(["Slot", *slots], ["Propensity θ", *looks], ["Impressions", *views], ["Clicks", *clicks]),
        ],
        parts=[
            UNBIASED,
            Number(
                "estimate",
                "The inverse propensity (IPS) estimate of r is the mean of that score over all impressions. What is "
                "it?",
                weighted / sum(views),
                [
                    Slip("ips-is-raw-ctr", raw, "That is the raw click rate, with no weights."),
                    Slip(
                        "ips-weights-impressions",
                        weighted / float(np.divide(views, looks).sum()),
                        "That weights the impressions too, which undoes the correction. Weight only the clicks.",
                    ),
                    Slip(
                        "ips-multiplies",
                        float(np.dot(clicks, looks)) / sum(views),
                        "That multiplies by the propensity. A click in a slot that few see should count for more.",
                    ),
                    Slip(
                        "clicks-over-looks",
                        sum(clicks) / float(np.dot(views, looks)),
                        "That is clicks over expected looks, which is also unbiased under this model. IPS weights "
                        "each click.",
                        convention=True,
                    ),
                ],
                hints=["Weight each slot's clicks, and add them.", "Divide by the plain number of impressions."],
            ),
            Choice(
                "doubt",
                f"{doubt.format(slot=slots[-1])} With the same weights, where does the estimate land on average?",
                [
                    Option("Above the true r", lean == "up", why),
                    Option("Below the true r", lean == "down", why),
                    Option("Right on the true r", lean == "same", why, "ips-is-always-unbiased"),
                ],
                ordered=True,
                hints=["Clicks follow the true propensity, and weights the assumed one."],
                working=["The expected score of an impression is r times its true propensity over the one assumed."],
            ),
            Explain(
                "explain",
                "What must be true of the log for IPS to be unbiased, and what does unbiased not promise?",
                "The click model must hold: a click is a look and a liking, and the look depends on the slot alone. "
                "That fails if people trust the top slot, or stop once they are satisfied. The propensities must be "
                "right, and above zero for everything that is to be scored. Even then, unbiased means right on "
                "average over many logs. One estimate can be far off, above all when some propensities are small.",
                [
                    "The click model must describe how people behave",
                    "The propensities must be correct",
                    "Every propensity must be above zero",
                    "Unbiased is not the same as accurate: the variance can be large",
                ],
            ),
        ],
        hides=Reveal(
            f"The raw click rate is {number(raw, 3)} and IPS says {number(estimate, 3)}. All of that gap comes from "
            "the propensities, and an everyday log cannot vouch for them: a slot that few look at and a slot that "
            "is given poor matches can leave the same clicks. Measure them with a randomised swap.",
            [
                table(
                    [f"Propensity assumed for slot {slots[-1]}", "Estimate"],
                    *(
                        [look, metrics.ips(np.divide(clicks, views), [*looks[:2], look], sample_weight=views)]
                        for look in (looks[2] / 2, looks[2], looks[2] * 2)
                    ),
                )
            ],
            {
                "the correction is large": estimate > 1.5 * raw,
            },
        ),
        data={"propensities": looks, "views": views, "clicks": clicks, "more_looks": more_looks},
    )
