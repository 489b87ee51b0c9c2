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
    "win rate",
    WINS_B / (WINS_A + WINS_B),
    Slip(
        "ties-count-as-losses",
        WINS_B / (WINS_A + WINS_B + TIES),
        "You counted the ties as losses for Ranker B. A tie favors neither ranker, so leave ties out of the "
        "denominator.",
    ),
    Slip(
        "ties-count-half",
        (WINS_B + TIES / 2) / (WINS_A + WINS_B + TIES),
        "You gave each ranker half of the ties, which is also a common convention. Here ties are left out.",
        convention=True,
    ),
)

# What the team needs next, whether interleaving can supply it, and why.
NEEDS = (
    (
        "use little traffic to find which two of twelve rankers users prefer",
        True,
        "Interleaving fits better. Each user sees results from both rankers in a pair, which removes much of the "
        "variance between users, so it needs less traffic than an A/B test.",
    ),
    (
        "learn quickly whether users prefer a small change to the ranking",
        True,
        "Interleaving fits better. It is a paired comparison, so it usually detects a small preference with far less "
        "traffic than an A/B test.",
    ),
    (
        "order five retrained rankers by user preference within a week",
        True,
        "Interleaving fits better. The team needs only the order of the rankers, and paired comparisons usually find "
        "it with less traffic than an A/B test.",
    ),
    (
        "estimate how much revenue Ranker B would add",
        False,
        "An A/B test fits better. Interleaving shows only which ranker is preferred. Measuring the effect on revenue "
        "needs a separate group of users for each ranker.",
    ),
    (
        "learn whether Ranker B makes users more likely to return next month",
        False,
        "An A/B test fits better. With interleaving, each user sees results from both rankers, so a return visit "
        "cannot be attributed to either one.",
    ),
    (
        "learn whether Ranker B's higher latency drives users away",
        False,
        "An A/B test fits better. An interleaved page has a single load time, so it cannot show the effect of one "
        "ranker's latency.",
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
    """Team-draft interleaving versus A/B testing"""
    lists = {team: draw.shuffled(f"list {team}", HOTELS) for team in "AB"}
    rounds = draw.picks("rounds", ("AB", "BA"), len(HOTELS) // 2)
    page = _draft(lists, "".join(rounds))
    prefers = {hotel: min("AB", key=lambda team: lists[team].index(hotel)) for hotel in HOTELS}
    require(sum(prefers[hotel] != team for hotel, team in page.items()) >= 1, "the draft never matters")
    given = draw({WINS_A: range(300, 420, 20), WINS_B: range(440, 580, 20), TIES: range(600, 1300, 100)})
    need, interleave, reason = draw.steady.pick("need", NEEDS)
    preference = evaluate(PREFERENCE, given)
    margins = {"Every win is by one click": 1, "Ranker A wins by two clicks": 2}
    net = {case: given[WINS_B] - margin * given[WINS_A] for case, margin in margins.items()}
    slots = {hotel: slot for slot, hotel in enumerate(page, 1)}
    return Problem(
        given,
        statement=[
            "A travel site compares two hotel rankers by team-draft interleaving. In each round, a coin flip decides "
            "which ranker picks first. Each ranker adds its top hotel that is not yet on the page, and gets credit for "
            f"clicks on it. In rounds 1, 2 and 3, the first pick goes to {listed(turns[0] for turns in rounds)}.",
            by_rank({f"Ranker {team}": ranked for team, ranked in lists.items()}),
        ],
        parts=[
            Choice(
                "credit",
                "Which hotels are credited to Ranker B?",
                [
                    Option(
                        hotel,
                        page[hotel] == "B",
                        f"The credit for {hotel} goes to Ranker {page[hotel]}, which picked it for rank {slots[hotel]} "
                        "of the page.",
                    )
                    for hotel in HOTELS
                ],
                several=True,
                ordered=True,
                hints=["Build the page one pick at a time, and cross each picked hotel off both lists."],
                working=[by_rank({"Page": list(page), "Added by": list(page.values())})],
            ),
            Number(
                "preference",
                f"The ranker with more credited clicks wins a search. In one day, Ranker A wins {exact(given[WINS_A])} "
                f"searches, Ranker B wins {exact(given[WINS_B])}, and {exact(given[TIES])} are ties. Of the searches "
                "that have a winner, what share does Ranker B win?",
                PREFERENCE,
                hints=["Leave the ties out of both the numerator and the denominator."],
            ),
            Choice(
                "next",
                f"Next, the team must {need}. Which experiment fits better?",
                [
                    Option(
                        "Interleaving, in which each user gets results from two rankers",
                        interleave,
                        reason,
                        "preference-is-effect-size",
                    ),
                    Option(
                        "An A/B test, in which each user gets results from one ranker",
                        not interleave,
                        reason,
                        "ab-test-is-always-best",
                    ),
                ],
                hints=[
                    "Decide whether the team needs only a preference between rankers, or the effect of launching one "
                    "of them."
                ],
            ),
        ],
        hides=Reveal(
            f"An interleaving win rate is not an effect size. Ranker B wins {percent(preference)} of the searches that "
            "have a winner, which shows how often it is ahead but not by how much. If each of Ranker B's wins is by "
            "one click and each of Ranker A's is by two, Ranker B gets fewer clicks in total. Use interleaving to "
            "choose a candidate, and an A/B test to measure its impact.",
            [
                table(
                    ["", "Win rate of B", "Clicks, B minus A"],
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
