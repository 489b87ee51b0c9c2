from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from problems import metrics
from problems.common.rankers import Ranker, by_rank, dcg_working, discount_row, other_gain_slip, ranker
from problems.kit.blocks import Block
from problems.kit.draws import Draw, require
from problems.kit.expressions import Slip, define
from problems.kit.family import family
from problems.kit.figures import listed, number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal, score_table

LENGTH = 4
POOL = [3] * LENGTH + [2] * LENGTH + [1] * LENGTH
SAME_IDEAL = "The correction does not change the ideal list, so IDCG stays the same."


@dataclass(frozen=True)
class Flaw:
    """A fault in the evaluation: the grades as first scored, and as they should be for the list that is asked about."""

    reported: dict[str, list[int]]
    corrected: dict[str, list[int]]
    asked: str
    finding: str
    lesson: str
    unjudged: Sequence[int] = ()


def _flaw(draw: Draw, story: Ranker) -> Flaw:
    old, new = draw.picks("old", (1, 2, 2, 3, 3), LENGTH), draw.picks("new", (1, 2, 2, 3), LENGTH)
    ranks = sorted(draw.sample("ranks", range(1, LENGTH + 1), 2))
    match draw.steady.pick("flaw", ("unjudged", "duplicate", "screen")):
        case "unjudged":
            return Flaw(
                {"Old": old, "New": [0 if rank in ranks else grade for rank, grade in enumerate(new, 1)]},
                {"Old": old, "New": new},
                "New",
                f"The two unjudged {story.items} are now judged. In rank order, their grades are "
                f"{listed(new[rank - 1] for rank in ranks)}.",
                "Scoring unjudged results as 0 is biased against a new ranker, because relevance judgments usually "
                "cover only what earlier rankers returned. Report the share of unjudged results, and judge them before "
                "you decide.",
                ranks,
            )
        case "duplicate":
            first, copy = ranks
            old[copy - 1] = old[first - 1]
            return Flaw(
                {"Old": old, "New": new},
                {"Old": [0 if rank == copy else grade for rank, grade in enumerate(old, 1)], "New": new},
                "Old",
                f"In the old ranker's list, the result at rank {copy} turns out to be a duplicate of the one at rank "
                f"{first}. A duplicate keeps its position, but its gain should be 0.",
                "NDCG scores each result independently, so a duplicate gets its full gain although it adds nothing for "
                "the user. Give duplicates a gain of 0, or use a metric that rewards diversity.",
            )
    old[2:], new[2:] = draw.picks("old tail", (2, 3), 2), draw.picks("new tail", (0, 1), 2)
    return Flaw(
        {"Old": old, "New": new},
        {"Old": old[:2], "New": new[:2]},
        "New",
        "Users see only the top two results, so the metric should be NDCG@2.",
        "NDCG gives credit for every rank up to k, including ranks that users never see. Set k to the number of "
        "results that are shown.",
    )


@cache
def _ndcg(*grades: int) -> float:
    """Remembered, because a fair variant can take hundreds of draws from the same few lists."""
    return metrics.ndcg(grades, len(grades), judged=POOL)


def _working(grades: list[int]) -> list[Block]:
    ideal = metrics.ideal_dcg(POOL, len(grades))
    return [
        *dcg_working(grades),
        f"The ideal list has grade 3 at each of these {len(grades)} ranks, so the ideal DCG (IDCG) is {number(ideal)}.",
    ]


def _slips(grades: list[int]) -> list[Slip]:
    own_ideal = (
        "You computed the ideal DCG from the returned list. The ideal list comes from all the judged items, and here "
        "it has grade 3 at every rank."
    )
    slips = [Slip("ideal-from-list", metrics.ndcg(grades), own_ideal)]
    # With only grades 0 and 3, the two gains give the same NDCG.
    if {1, 2} & set(grades):
        slips.append(other_gain_slip("linear", metrics.ndcg(grades, len(grades), judged=POOL, gain="exponential")))
    return slips


@family(level=3, kinds="number choice")
def ndcg_blind_spots(draw: Draw) -> Problem:
    """NDCG with unjudged, duplicate or unseen results"""
    story = ranker(draw)
    flaw = _flaw(draw, story)
    reported, corrected = (
        {name: _ndcg(*grades) for name, grades in lists.items()} for lists in (flaw.reported, flaw.corrected)
    )
    new_wins = draw.steady.flip("the new ranker wins")
    lead, fair_lead = reported["Old"] - reported["New"], corrected["Old"] - corrected["New"]
    require(fair_lead * (-1 if new_wins else 1) > 0.025, "the other ranker is as good")
    require(lead > max(0.025, fair_lead + 0.02), "the flaw does not flatter the old ranker")
    # A list whose total gain leads at every cutoff wins under any discount, so nothing would need working out.
    gaps = list(accumulate(old - new for old, new in zip(*flaw.corrected.values(), strict=True)))
    require(min(gaps) < 0 < max(gaps), "one ranker is at least as good at every cutoff")
    grades, fair_grades = flaw.reported[flaw.asked], flaw.corrected[flaw.asked]
    require(min(fair_grades) < 3 and min(grades) < 3, "the list is perfect")
    found, ideal = define("DCG", metrics.dcg(grades)), define("IDCG", metrics.ideal_dcg(POOL, LENGTH))
    fair_found, fair_ideal = (
        define("DCG", metrics.dcg(fair_grades)),
        define("IDCG", metrics.ideal_dcg(POOL, len(fair_grades))),
    )
    shown = ["?" if rank in flaw.unjudged else grade for rank, grade in enumerate(flaw.reported["New"], 1)]
    first_score, fair_score, is_shortened = found / ideal, fair_found / fair_ideal, len(fair_grades) < LENGTH
    rival = corrected["New" if flaw.asked == "Old" else "Old"]
    wins_if = {name: [fair_score > rival if name == flaw.asked else fair_score < rival] for name in corrected}
    cut_slip = Slip(
        "ideal-not-cut",
        fair_found / metrics.ideal_dcg(POOL, LENGTH),
        "You shortened the list but not the ideal list. For NDCG@k, both DCG and the ideal DCG stop at rank k.",
    )
    standing = (
        f"After the correction, NDCG is {number(corrected['Old'])} for the old ranker and {number(corrected['New'])} "
        f"for the new one, so the {'new' if new_wins else 'old'} ranker is ahead. The evaluation flaw explains "
        f"{'all' if new_wins else 'only part'} of the old ranker's reported lead."
    )
    verdict = (
        f"the new ranker leads by {number(-fair_lead, 2)}" if new_wins else f"its lead falls to {number(fair_lead, 2)}"
    )
    unjudged = " A question mark is an unjudged result, which is scored as 0." if flaw.unjudged else ""
    return Problem(
        {},
        statement=[
            f"{story.opening} for one {story.query}, and a new ranker is compared with the old one. The table shows "
            f"relevance grades, from 0 to 3, and the gain is the grade. At least {LENGTH} different judged "
            f"{story.items} have grade 3, so the ideal list has only that grade.{unjudged}",
            by_rank({"Old": flaw.reported["Old"], "New": shown, **discount_row(LENGTH)}),
        ],
        parts=[
            Number(
                "reported",
                f"What is NDCG@{LENGTH} for the {flaw.asked.lower()} ranker?",
                first_score,
                _slips(grades),
                hints=["Divide the list's DCG by the DCG of a list with grade 3 at every rank."],
                working=_working(grades),
            ),
            Number(
                "corrected",
                f"{flaw.finding} What is the {flaw.asked.lower()} ranker's corrected NDCG?",
                fair_score,
                [*_slips(fair_grades), *([cut_slip] if is_shortened else [])],
                hints=["Recompute DCG, and check whether the ideal DCG changes too."],
                working=_working(fair_grades) if is_shortened else [*dcg_working(fair_grades), SAME_IDEAL],
                builds_on=None if is_shortened else first_score + (fair_found - found) / ideal,
            ),
            Choice(
                "verdict",
                "After this correction, which ranker has the higher NDCG?",
                [
                    Option(
                        "The old ranker: the evaluation flaw only exaggerated its lead",
                        not new_wins,
                        standing,
                        "reported-ndcg-stands",
                        right_if=wins_if["Old"],
                    ),
                    Option(
                        "The new ranker: the evaluation flaw had reversed the result",
                        new_wins,
                        standing,
                        "flaw-always-reverses",
                        right_if=wins_if["New"],
                    ),
                ],
                hints=["The ideal DCG is the same for both rankers, so compare their corrected DCGs."],
            ),
        ],
        hides=Reveal(
            f"{flaw.lesson} Here the old ranker seemed to lead by {number(lead, 2)} in NDCG. After the correction, "
            f"{verdict}.",
            [score_table({"As reported": reported, "Corrected": corrected})],
            {"the old ranker seemed to lead": lead > 0.025, "the flaw favored it": lead > fair_lead + 0.02},
        ),
        data={"reported": flaw.reported, "corrected": flaw.corrected, "asked": flaw.asked},
    )
