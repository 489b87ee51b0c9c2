"""Shadow mode, a canary, interleaving and an A/B test expose users differently, so they answer different questions."""

from dataclasses import dataclass

from problems.kit.blocks import Table, table
from problems.kit.conversations import ask, estimate, thread
from problems.kit.draws import Draw
from problems.kit.figures import number, percent
from problems.kit.parts import FollowUp, Option

USERS, TREATED_SHARES = 100_000, (0.25, 0.05, 0.01)


@dataclass(frozen=True)
class Method:
    """`new_only` and `both` are the shares of users who see only the new model's results, and both models'."""

    name: str
    new_only: float
    both: float
    goal: str
    purpose: str

    @property
    def exposed(self) -> float:
        return self.new_only + self.both


METHODS = (
    Method(
        "Shadow mode",
        0,
        0,
        "check its latency on live requests, before any user sees its results",
        "Shadow mode runs the model on live requests and shows its results to no one.",
    ),
    Method(
        "A 1% canary",
        0.01,
        0,
        "start serving its results, while exposing as few users as possible to a failure",
        "A canary serves a small share of users, so a failure reaches few of them before the rollback.",
    ),
    Method(
        "A 50/50 A/B test",
        0.5,
        0,
        "measure, as precisely as possible, how a launch would change monthly revenue per user",
        "An A/B test gives each user one model, so it measures the effect of a launch. Equal groups are most precise.",
    ),
    Method(
        "Interleaving for all users",
        0,
        1,
        "learn which ranker's results users prefer, from as few searches as possible",
        "Interleaving lets each user compare both rankers in one list, which cancels much of the user-level noise.",
    ),
)


def exposures() -> Table:
    rows = ([each.name, USERS * (1 - each.exposed), USERS * each.new_only, USERS * each.both] for each in METHODS)
    return table([f"Of {number(USERS)} users", "See old only", "See new only", "See both"], *rows)


@thread
def rollout_method(draw: Draw) -> FollowUp:
    needed = draw.steady.pick("goal", METHODS)
    question = ask(
        f"Say we have a new ranker, and we want to {needed.goal}. Which do you run?",
        [
            Option(
                each.name,
                each is needed,
                each.purpose if each is needed else f"{each.purpose} Here the goal is to {needed.goal}.",
                "rollout-method-misjudged",
            )
            for each in METHODS
        ],
        hint="For each method, ask who sees the new model's results.",
    )
    share = draw.steady.pick("treated share", TREATED_SHARES)
    simple = draw.steady.pick("simple", [each for each in METHODS if each is not needed])
    return FollowUp(
        question,
        [exposures()],
        deeper=_small_treatment_group(share),
        easier=_who_sees_it(simple),
        facts={"goal": needed.goal, "share": share, "simple": simple.name},
    )


def _small_treatment_group(share: float) -> FollowUp:
    def users_needed(treated: float) -> float:
        return 1 / (4 * treated * (1 - treated))

    question = estimate(
        f"To be careful, we give the new model to only {percent(share)} of users, and the rest are the control. The "
        "metric has the same variance in both groups. How many users do we need in total, to measure the lift as "
        "precisely as with an even split?",
        users_needed(share),
        (1.3, 5, 25),
        why="With a share h in treatment, the variance of the lift is proportional to 1/h + 1/(1 − h). That is "
        f"{number(4 * users_needed(share), 3)} here and 4 for an even split, a ratio of "
        f"{number(users_needed(share), 2)}.",
        hint="The variance of the difference is proportional to 1/n₁ + 1/n₂, so the smaller group dominates.",
        shown=lambda times: f"{number(times)} times as many",
    )
    rows = ([percent(each), round(USERS * users_needed(each), -3)] for each in (0.5, *TREATED_SHARES))
    return FollowUp(question, [table(["In treatment", "Users for the same precision"], *rows)])


def _who_sees_it(method: Method) -> FollowUp:
    amounts = {0: "None of them", 0.01: "A small share of them", 0.5: "Half of them", 1: "All of them"}
    question = ask(
        f"Take a simpler case. We run {method.name[0].lower()}{method.name[1:]}. How many of our users see results "
        "from the new model?",
        [Option(text, share == method.exposed, method.purpose) for share, text in amounts.items()],
        hint="Running a model on a request is not the same as showing its results.",
    )
    return FollowUp(question, [exposures()])
