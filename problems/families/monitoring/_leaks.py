"""A pipeline with one leak. Each step is sound in some settings and leaks in others, so it must be read in context."""

from problems.kit.draws import Draw
from problems.kit.parts import Choice, Option

MOMENTS = ("checkout", "shipping", "delivery")
# Each feature, and the moment at which it becomes known.
FEATURES = {"the time spent packing the order": 1, "the time that the order spent in transit": 2}
FITTINGS = (
    "Features are selected by their correlation with the label in set {}",
    "The threshold is tuned for the best F1 on set {}",
    "Training stops at the epoch with the lowest loss on set {}",
    "Each city is encoded as its mean label in set {}",
    "Copies of the minority-class examples in set {} are added to the training data",
    "The learning rate is the best of twenty tried on set {}",
)


def _feature(draw: Draw, *, leaks: bool) -> tuple[Option, str]:
    cases = [(name, now) for name, known in FEATURES.items() for now in range(3) if (known > now) == leaks]
    name, now = draw.pick("feature", cases)
    verdict = "The feature leaks future information" if leaks else "The feature does not leak"
    why = f"{verdict}: it is known at {MOMENTS[FEATURES[name]]}, and the prediction is made at {MOMENTS[now]}."
    return Option(f"One feature is {name}", leaks, why), MOMENTS[now]


def _split(draw: Draw, *, leaks: bool) -> tuple[Option, str]:
    sound = [("orders", "existing"), ("orders", "existing"), ("customers", "new")]
    unit, served = ("orders", "new") if leaks else draw.pick("split", sound)
    seen = "can put the same customer in several sets" if unit == "orders" else "keeps each customer in one set"
    verdict = "This is leakage" if leaks else "This is appropriate"
    why = f"Splitting by {unit} {seen}. {verdict}, because the model will be used for {served} customers."
    return Option(f"The sets are made by splitting {unit} at random", leaks, why), served


def _fitting(draw: Draw, wording: str, reported: str, *, leaks: bool) -> Option:
    used = reported if leaks else draw.pick(f"set {FITTINGS.index(wording)}", [s for s in "XYZ" if s != reported])
    if leaks:
        why = f"This step uses the labels in set {used} to build or tune the model, which inflates its score there."
    else:
        why = f"This step uses only set {used}, so it does not leak into a score that is reported on set {reported}."
    return Option(wording.format(used), leaks, why)


def leak_part(draw: Draw) -> tuple[Choice, dict[str, object]]:
    """The question, and the facts that it states."""
    place, reported = draw.steady.pick("leak", range(4)), draw.pick("reported", "XYZ")
    (feature, moment), (split, served) = _feature(draw, leaks=place == 0), _split(draw, leaks=place == 1)
    fittings = enumerate(draw.sample("fittings", FITTINGS, 2), 2)
    options = [feature, split, *(_fitting(draw, text, reported, leaks=place == at) for at, text in fittings)]
    prompt = (
        f"Another team predicts, at {moment} time, whether an order will be returned. The model will be used for "
        f"{served} customers, and each customer's habits are stable over time. The team splits its data into sets X, Y "
        f"and Z, and reports its score on set {reported}. Which step causes data leakage into that score?"
    )
    hints = ["For each step, check when the prediction is made, which customers it is for, and which set is reported."]
    facts = {"moment": moment, "served": served, "reported": reported, "steps": [option.text for option in options]}
    return Choice("leak", prompt, options, hints=hints), dict(facts)
