from collections.abc import Sequence
from dataclasses import dataclass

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
                f"The two unjudged {story.items} are sent for grading and get "
                f"{listed(new[rank - 1] for rank in ranks)}, from the top down.",
                "Judgements usually come from what earlier rankers returned, so scoring the unjudged as 0 punishes a "
                "ranker for any good result that is new. Report the share unjudged, and grade them before you decide.",
                ranks,
            )
        case "duplicate":
            first, copy = ranks
            old[copy - 1] = old[first - 1]
            return Flaw(
                {"Old": old, "New": new},
                {"Old": [0 if rank == copy else grade for rank, grade in enumerate(old, 1)], "New": new},
                "Old",
                f"In the old list, rank {copy} turns out to be a copy of rank {first}. A copy keeps its place, "
                "but should gain nothing.",
                "NDCG grades each result alone, so a second copy earns its full gain though it gives the reader "
                "nothing. Score a repeat as 0, or use a metric that rewards novelty.",
            )
    old[2:], new[2:] = draw.picks("old tail", (2, 3), 2), draw.picks("new tail", (0, 1), 2)
    return Flaw(
        {"Old": old, "New": new},
        {"Old": old[:2], "New": new[:2]},
        "New",
        "The screen has room for only two results, so NDCG should be cut at rank 2.",
        "The log discount still pays for ranks that never reach the screen. Cut the metric where the list is cut for "
        "the reader.",
    )


def _working(grades: list[int]) -> list[Block]:
    ideal = metrics.ideal_dcg(POOL, len(grades))
    return [*dcg_working(grades), f"With grade 3 at each of these ranks, it would add up to {number(ideal)}."]


def _slips(grades: list[int]) -> list[Slip]:
    own_ideal = "That takes the ideal from the list itself, not from the judged pool."
    slips = [Slip("ideal-from-list", metrics.ndcg(grades), own_ideal)]
    # With only grades 0 and 3, the two gains give the same NDCG.
    if {1, 2} & set(grades):
        slips.append(other_gain_slip("linear", metrics.ndcg(grades, len(grades), judged=POOL, gain="exponential")))
    return slips


@family(level=3, kinds="number choice")
def ndcg_blind_spots(draw: Draw) -> Problem:
    """Unjudged results, duplicates and a short screen"""
    story = ranker(draw)
    flaw = _flaw(draw, story)
    reported, corrected = (
        {name: metrics.ndcg(grades, len(grades), judged=POOL) for name, grades in lists.items()}
        for lists in (flaw.reported, flaw.corrected)
    )
    new_wins = draw.steady.flip("the new ranker wins")
    lead, fair_lead = reported["Old"] - reported["New"], corrected["Old"] - corrected["New"]
    require(fair_lead * (-1 if new_wins else 1) > 0.025, "the other ranker is as good")
    require(lead > max(0.025, fair_lead + 0.02), "the flaw does not flatter the old ranker")
    grades, fair_grades = flaw.reported[flaw.asked], flaw.corrected[flaw.asked]
    require(min(fair_grades) < 3 and min(grades) < 3, "the list is perfect")
    found, ideal = define("DCG", metrics.dcg(grades)), define("IDCG", metrics.ideal_dcg(POOL, LENGTH))
    fair_found, fair_ideal = (
        define("DCG", metrics.dcg(fair_grades)),
        define("IDCG", metrics.ideal_dcg(POOL, len(fair_grades))),
    )
    shown = ["?" if rank in flaw.unjudged else grade for rank, grade in enumerate(flaw.reported["New"], 1)]
    cut_slip = Slip(
        "ideal-not-cut",
        fair_found / metrics.ideal_dcg(POOL, LENGTH),
        "That cuts the list but not the ideal. Both stop at the same rank.",
    )
    standing = {name: f"Its corrected NDCG is {number(score)}." for name, score in corrected.items()}
    verdict = "the new ranker is in fact ahead" if new_wins else f"its lead shrinks to {number(fair_lead, 2)}"
    return Problem(
        {},
        statement=[
            f"{story.opening} for one {story.query}, and a new ranker is tested against the old. Grades run from 0 to "
            f"3, and the gain is the grade. The judged pool has at least {LENGTH} different {story.items} of grade 3, "
            "and these make the ideal "
            f"list.{' A ? marks a result that nobody has judged, which scores 0.' if flaw.unjudged else ''}",
            by_rank({"Old": flaw.reported["Old"], "New": shown, **discount_row(LENGTH)}),
        ],
        parts=[
            Number(
                "reported",
                f"What is NDCG@{LENGTH} for the {flaw.asked.lower()} ranker?",
                found / ideal,
                _slips(grades),
                hints=["The ideal list has grade 3 at every rank."],
                working=_working(grades),
            ),
            Number(
                "corrected",
                f"{flaw.finding} What does the {flaw.asked.lower()} ranker score now?",
                fair_found / fair_ideal,
                [*_slips(fair_grades), *([cut_slip] if len(fair_grades) < LENGTH else [])],
                hints=["Score the list again, and check whether the ideal changes too."],
                working=_working(fair_grades),
            ),
            Choice(
                "verdict",
                "With that put right, which ranker is ahead?",
                [
                    Option(
                        "The old one: the flaw only exaggerated its lead",
                        not new_wins,
                        standing["Old"],
                        "reported-ndcg-stands",
                    ),
                    Option(
                        "The new one: the flaw had reversed the verdict",
                        new_wins,
                        standing["New"],
                        "flaw-always-reverses",
                    ),
                ],
                hints=["The ideal is the same for both, so compare their corrected DCGs."],
            ),
        ],
        hides=Reveal(
            f"{flaw.lesson} Here the old ranker seemed to lead by {number(lead, 2)}; once corrected, {verdict}.",
            [score_table({"As reported": reported, "Corrected": corrected})],
            {"the old ranker seemed to lead": lead > 0.025, "the flaw favoured it": lead > fair_lead + 0.02},
        ),
        data={"reported": flaw.reported, "corrected": flaw.corrected, "asked": flaw.asked},
    )
