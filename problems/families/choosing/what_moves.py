import numpy as np

from problems.families.choosing._changes import CHANGES, Change
from problems.families.choosing._settings import SCORES, SETTINGS, Case, Setting
from problems.families.choosing._workings import named_value, working
from problems.kit.draws import Draw, require
from problems.kit.family import family
from problems.kit.figures import capitalized, number
from problems.kit.parts import Choice, Moves, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot
from problems.kit.tolerance import ONE_PERCENT

OPENINGS = {
    "scores": "A classifier gives each of eight examples a score strictly between 0 and 1.",
    "forecasts": "A model forecasts demand for five products.",
    "list": "A search engine returns seven results, and a rater grades their relevance.",
}
# The first three of each are quick to work out.
WATCHED = {
    "scores": (
        "precision",
        "FPR",
        "ROC-AUC",
        "recall",
        "accuracy",
        "F1",
        "MCC",
        "average precision",
        "the Brier score",
    ),
    "forecasts": ("MAE", "RMSE", "WAPE", "MAPE", "R²", "the mean residual"),
    "list": ("recall@3", "reciprocal rank", "average precision", "precision@3", "DCG", "NDCG"),
}


def _effects(setting: Setting, change: Change, case: Case) -> dict[str, tuple[float, float]]:
    after = change.apply(case)
    return {name: (setting.measure(name, case), setting.measure(name, after)) for name in WATCHED[setting.name]}


def _invariance(name: str, change: Change, effect: tuple[float, float], *, asks_for_fixed: bool) -> Option:
    if name in change.keeps:
        return Option(
            capitalized(name),
            asks_for_fixed,
            f"{capitalized(name)} is never affected by {change.text}. {change.keeps[name]}",
            "invariance-missed",
        )
    why = f"After {change.text}, {name} changes from {number(effect[0])} to {number(effect[1])} on this data."
    return Option(capitalized(name), not asks_for_fixed, why, "invariance-assumed")


@family(level=2, kinds="number order choice")
def what_moves(draw: Draw) -> Problem:
    """Metric invariance: which metrics change, and why"""
    setting = draw.steady.pick("setting", (SCORES, *SETTINGS))
    changes, case = CHANGES[setting.name], setting.case(draw, "case")
    first = draw.steady.pick("first change", list(changes))
    second = draw.pick("second change", [key for key in changes if key != first and changes[key].keeps])
    change, other = changes[first], changes[second]
    effects, other_effects = _effects(setting, change, case), _effects(setting, other, case)

    require(not np.isnan([*other_effects.values()]).any(), "a metric is undefined")

    asked = draw.steady.pick("asked", WATCHED[setting.name][:3])
    require(0 < effects[asked][0] != 1, "the first answer is trivial")
    # A metric that merely happens to stay put here has neither a proof nor a witness, so it is not offered.
    moving = [name for name, effect in other_effects.items() if not ONE_PERCENT.accepts(*effect)]
    require(moving and len(moving) + len(other.keeps) >= 4, "too few metrics are settled")
    offered = draw.sample("offered", [*other.keeps, *moving], 4)
    require(set(offered) & set(moving) and set(offered) & set(other.keeps), "the options are all alike")
    asks_for_fixed = draw.steady.flip("asks for fixed")
    question = "always stay the same, on this data and" if asks_for_fixed else "can change, on this data or"
    blind, seeing = (next(name for name in offered if name in names) for names in (other.keeps, moving))
    before, watched = named_value(asked, effects[asked][0]), draw.sample("watched", list(effects), 4)
    is_compared = asked in watched and asked not in change.keeps
    conventions = setting.conventions_for(*watched, *offered, change.text)
    return Problem(
        {},
        statement=[" ".join([OPENINGS[setting.name], *conventions]), setting.alone(case)],
        parts=[
            Number(
                "before",
                f"What is {asked} here{', as a fraction' if asked == 'WAPE' else ''}?",
                before,
                hints=[setting.definition(asked)],
                working=working(setting, asked, case),
            ),
            Moves(
                "moves",
                f"How does each metric change after {change.text}?",
                {capitalized(name): effects[name] for name in watched},
                builds_on={capitalized(asked): (before, effects[asked][1])} if is_compared else {},
                hints=["List the quantities that each metric depends on, and check which of them change.", change.why],
                working=[change.why],
            ),
            Choice(
                "invariant",
                f"Go back to the original data, and consider {other.text}. Which of these metrics {question} on any "
                "other data of the same size?",
                [_invariance(name, other, other_effects[name], asks_for_fixed=asks_for_fixed) for name in offered],
                several=True,
                hints=["Write down each metric's definition, and check whether any part of it is affected."],
            ),
        ],
        hides=blind_spot(
            f"If a metric is invariant to a change, it cannot detect that change. After {other.text}, {blind} is still "
            f"{number(other_effects[blind][0], 3)}, while {seeing} goes from {number(other_effects[seeing][0], 3)} to "
            f"{number(other_effects[seeing][1], 3)}. Choose a metric that responds to the changes that matter to you.",
            {
                when: {capitalized(name): other_effects[name][index] for name in offered}
                for index, when in enumerate(["Before", "After"])
            },
            same=capitalized(blind),
            moves=capitalized(seeing),
        ),
        data={
            "setting": setting.name,
            "case": case.facts,
            "asked": asked,
            "changes": [first, second],
            "offered": offered,
            "asks_for_fixed": asks_for_fixed,
        },
    )
