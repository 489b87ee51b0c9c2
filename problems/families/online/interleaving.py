from collections.abc import Mapping

from problems.common.rankers import by_rank
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, define, inputs
from problems.kit.family import family
from problems.kit.figures import exact, listed, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

HOTELS = ("Alba", "Birch", "Cove", "Dune", "Elm", "Fern")
WINS_A, WINS_B, TIES = inputs("wins_A wins_B ties")
PREFERENCE = define(
    "preference",
    WINS_B / (WINS_A + WINS_B),
    Slip(
        "ties-count-as-losses",
        WINS_B / (WINS_A + WINS_B + TIES),
        "That counts the ties against B. They favour neither.",
    ),
    Slip(
        "ties-count-half",
        (WINS_B + TIES / 2) / (WINS_A + WINS_B + TIES),
        "That gives each side half of the ties, which is also in use. Here they are left out.",
        convention=True,
    ),
)

# What the team needs next, whether interleaving can supply it, and why.
NEEDS = (
    (
        "shortlist two of twelve rankers by user preference, on little traffic",
        True,
        "Each user compares both rankers, which removes much of the noise between users.",
    ),
    (
        "learn quickly whether users prefer a small change to the order",
        True,
        "A paired comparison needs far less traffic to find the sign of a small difference.",
    ),
    (
        "rank five retrained models by user preference within a week",
        True,
        "Only an order is needed, and paired comparisons find it with less traffic.",
    ),
    (
        "forecast how much B would add to revenue",
        False,
        "The size of an effect needs one group of users for each ranker, compared side by side.",
    ),
    (
        "learn whether users of B come back more often next month",
        False,
        "A user who saw a mixed list cannot be credited to either ranker for coming back.",
    ),
    (
        "learn whether B's slower response drives users away",
        False,
        "A mixed page has one response time, so its cost falls on both rankers alike.",
    ),
)


def _draft(lists: Mapping[str, list[str]], turns: str) -> dict[str, str]:
    """The page from the top down, with the ranker that picked each result."""
    page: dict[str, str] = {}
    for team in turns:
        page[next(hotel for hotel in lists[team] if hotel not in page)] = team
    return page


@family(level=2, kinds="choice number")
def interleaving(draw: Draw) -> Problem:
    """Team-draft interleaving, and when to A/B test"""
    lists = {team: draw.shuffled(f"list {team}", HOTELS) for team in "AB"}
    rounds = draw.picks("rounds", ("AB", "BA"), len(HOTELS) // 2)
    page = _draft(lists, "".join(rounds))
    prefers = {hotel: min("AB", key=lambda team: lists[team].index(hotel)) for hotel in HOTELS}
    require(sum(prefers[hotel] != team for hotel, team in page.items()) >= 1, "the draft never matters")
    given = draw({WINS_A: range(300, 420, 20), WINS_B: range(440, 580, 20), TIES: range(600, 1300, 100)})
    need, interleave, reason = draw.steady.pick("need", NEEDS)
    preference = evaluate(PREFERENCE, given)
    margins = {"Every win is by one click": 1, "A's wins are by two clicks": 2}
    net = {case: given[WINS_B] - margin * given[WINS_A] for case, margin in margins.items()}
    slots = {hotel: slot for slot, hotel in enumerate(page, 1)}
    return Problem(
        given,
        statement=[
            "A travel site merges two rankings of hotels by team draft. In each round a coin says who picks first, "
            "and each ranker in turn adds its highest hotel that is not yet on the page. A click is credited to the "
            "ranker that added the hotel. Here the first pick in the three rounds goes to "
            f"{listed(turns[0] for turns in rounds)}.",
            by_rank({f"Ranker {team}": ranked for team, ranked in lists.items()}),
        ],
        parts=[
            Choice(
                "credit",
                "A click on which of these hotels is credited to B?",
                [
                    Option(hotel, page[hotel] == "B", f"It fills slot {slots[hotel]}, picked by {page[hotel]}.")
                    for hotel in HOTELS
                ],
                several=True,
                ordered=True,
                hints=["Build the page one pick at a time, crossing each hotel off both lists."],
                working=[by_rank({"Page": list(page), "Added by": list(page.values())})],
            ),
            Number(
                "preference",
                f"The ranker with more credited clicks wins the search. Over a day, A wins {exact(given[WINS_A])}, B "
                f"wins {exact(given[WINS_B])}, and {exact(given[TIES])} are tied. What share of the decided searches "
                "prefer B?",
                PREFERENCE,
                hints=["A tie decides nothing."],
            ),
            Choice(
                "next",
                f"Next, the team must {need}. Which experiment fits better?",
                [
                    Option(
                        "Interleaving, as every user sees both rankers", interleave, reason, "preference-is-effect-size"
                    ),
                    Option(
                        "An A/B test, as every user sees only one ranker",
                        not interleave,
                        reason,
                        "ab-test-is-always-best",
                    ),
                ],
                hints=["Is the question which one is preferred, or what happens when one is used alone?"],
            ),
        ],
        hides=Reveal(
            f"A preference is not an effect size. B wins {percent(preference)} of the decided searches, which says how "
            "often it is ahead and not by how much. If its wins are by one click and A's by two, B gets fewer clicks "
            "in all. Use interleaving to pick a candidate, and an A/B test to measure it.",
            [
                table(
                    ["", "Share won by B", "B's clicks less A's"],
                    *([case, preference, clicks] for case, clicks in net.items()),
                )
            ],
            {
                "B is preferred": preference > 0.5,
                "its net clicks can have either sign": min(net.values()) < 0 < max(net.values()),
            },
        ),
        data={"lists": lists, "first_picks": [turns[0] for turns in rounds], "need": need},
    )
