from collections.abc import Sequence

from problems import metrics
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.figures import percent
from problems.scenarios._exercises import Exercise
from problems.scenarios._issuing import Script, StandIn
from problems.scenarios._stages import staged
from problems.scenarios.rag_retrieval.closing import more_passages, new_prompt
from problems.scenarios.rag_retrieval.conversations import CONVERSATIONS
from problems.scenarios.rag_retrieval.facts import END_TO_END, FETCHED, HIT, QUESTIONS, READ, WITH, WITHOUT, hit_rate
from problems.scenarios.rag_retrieval.opening import bigger_model, bottleneck, retriever
from problems.scenarios.rag_retrieval.rubrics import RUBRICS


def _lists(ranks: Sequence[int]) -> list[list[int]]:
    """One ranked list for each question."""
    places = [place for place, count in enumerate(ranks) for _ in range(count)]
    return [[int(place == rank) for rank in range(FETCHED)] for place in places]


def rag_retrieval(draw: Draw, level: int) -> Script:
    """Retrieval-augmented answers"""
    top = draw.pick("hits in the top three", (100, 110, 120, 130))
    second, third = draw.pick("second", (24, 30, 36)), draw.pick("third", (12, 15, 18))
    ranks = [top - second - third, second, third, draw.pick("fourth", (12, 16)), draw.pick("fifth", (8, 10))]
    ranks.append(QUESTIONS - sum(ranks))
    given = {HIT: top / QUESTIONS, **draw({WITH: (0.8, 0.85, 0.9), WITHOUT: (0.15, 0.2, 0.25)})}
    accuracy = round(evaluate(END_TO_END, given), 10)
    require(round(accuracy * QUESTIONS, 6).is_integer(), "the accuracy is no count of right answers")
    briefing = (
        "A customer support assistant retrieves passages from the help center, and a language model writes an answer "
        f"from the top {READ}. The test set has {QUESTIONS} questions, each with exactly one relevant passage. The "
        f"assistant answers {percent(accuracy)} of them correctly."
    )
    end_to_end = bottleneck(draw, level, given, hit_rate(ranks, READ))
    problems = {
        "A bigger model?": bigger_model(accuracy),
        "Retrieval metrics": retriever(level, ranks),
        "End-to-end accuracy": end_to_end,
        "More passages": more_passages(draw, {**given, **end_to_end.given}, ranks),
        "A new prompt": new_prompt(draw, level),
    }
    stages = staged(level, problems, _exercise(ranks), RUBRICS)
    recall = StandIn("recall@3", f"the retriever's mean recall@{READ}", (0.35, 0.4, 0.45))
    return Script([briefing], stages, CONVERSATIONS, {hit_rate(ranks, READ): recall})


def _exercise(ranks: Sequence[int]) -> Exercise:
    lead_in = (
        "In the next test set, a question may have several relevant passages. Reciprocal rank counts only the first "
        "one, so you need a different metric."
    )
    from_rows = metrics.mean_average_precision(_lists(ranks), n_relevant=[1] * QUESTIONS)
    by_hand = sum(count / rank for rank, count in enumerate(ranks[:FETCHED], 1)) / QUESTIONS
    measure = f"MAP@{FETCHED}, which equals MRR over the top {FETCHED} when each question has one relevant passage"
    return Exercise("map", "map", lead_in, measure, from_rows, by_hand)
