"""Stories about a ranker, and its lists as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from problems import metrics
from problems.kit.blocks import Block, Table, table
from problems.kit.draws import Draw
from problems.kit.expressions import Slip
from problems.kit.figures import capitalized, number
from problems.metrics.ranking import Discount, Gain

GAINS: dict[Gain, str] = {"linear": "the grade", "exponential": "2^grade − 1"}
DISCOUNTS: dict[Discount, str] = {"log": "1/log₂(rank + 1)", "reciprocal": "1/rank"}


@dataclass(frozen=True)
class Ranker:
    """Reads as: "{system} ranks {items} for one {query}"."""

    system: str
    query: str
    queries: str
    item: str
    items: str

    @property
    def opening(self) -> str:
        return f"{capitalized(self.system)} ranks {self.items}"


RANKERS = (
    Ranker("a store's search engine", "query", "queries", "product", "products"),
    Ranker("a movie recommender", "viewer", "viewers", "movie", "movies"),
    Ranker("a legal research tool", "query", "queries", "document", "documents"),
    Ranker("a job board", "user", "users", "job opening", "job openings"),
    Ranker("a help center", "question", "questions", "guide", "guides"),
    Ranker("a cooking app", "search", "searches", "recipe", "recipes"),
    Ranker("a music service", "listener", "listeners", "song", "songs"),
    Ranker("a travel site", "search", "searches", "hotel", "hotels"),
)


def ranker(draw: Draw) -> Ranker:
    return draw.shared.pick("ranker", RANKERS)


def hits_at(ranks: Sequence[int], length: int) -> list[int]:
    """A list with 1 at these ranks and 0 elsewhere."""
    return [int(rank in ranks) for rank in range(1, length + 1)]


def swapped(ranked: Sequence[int], first: int, second: int) -> list[int]:
    """The list with the items at two ranks exchanged."""
    changed = list(ranked)
    changed[first - 1], changed[second - 1] = changed[second - 1], changed[first - 1]
    return changed


def yes_no(ranked: Sequence[int]) -> list[str]:
    return ["yes" if grade else "no" for grade in ranked]


def by_rank(rows: Mapping[str, Sequence[object]]) -> Table:
    """A column for each rank."""
    length = len(next(iter(rows.values())))
    return table(["Rank", *range(1, length + 1)], *([name, *row] for name, row in rows.items()))


def gain_of(grade: int, gain: Gain) -> float:
    return metrics.dcg([grade], gain=gain)


def discounts(length: int, discount: Discount = "log") -> list[float]:
    return [float(term) for term in metrics.dcg_terms([1] * length, discount=discount)]


def discount_row(length: int) -> dict[str, list[str]]:
    """For a statement, to spare the reader the logarithms."""
    return {DISCOUNTS["log"]: [number(value, 3) for value in discounts(length)]}


def dcg_working(grades: Sequence[int], gain: Gain = "linear", discount: Discount = "log") -> list[Block]:
    terms = metrics.dcg_terms(grades, gain=gain, discount=discount).tolist()
    rows = {
        "Grade": grades,
        "Gain": [gain_of(grade, gain) for grade in grades],
        "Discount": discounts(len(grades), discount),
        "Gain × discount": terms,
    }
    return [by_rank(rows), f"The sum of gain × discount is {number(sum(terms))}."]


def other_gain(gain: Gain) -> Gain:
    return "linear" if gain == "exponential" else "exponential"


def other_gain_slip(gain: Gain, answer: float) -> Slip:
    message = f"You used {GAINS[other_gain(gain)]} as the gain, which is also common. Here the gain is {GAINS[gain]}."
    return Slip("dcg-other-gain", answer, message, convention=True)
