"""What the cards are written with. Most examples score two cases, and say which way each metric moves between them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from problems.kit.expressions import REAL, Symbol, inputs
from problems.kit.parts import direction
from problems.kit.reveals import Reveal, Scores, score_table
from problems.metrics import Confusion

Measures: TypeAlias = Mapping[str, Callable[..., float]]

# One example's actual value, prediction and predicted probability, for formulas that are means over examples.
Y, Y_HAT, P = inputs("y ŷ p", REAL)


def scored(cases: Mapping[str, Sequence[Any]], measures: Measures) -> Scores:
    """Each case is the arguments that every measure is called with."""
    return {case: {name: measure(*given) for name, measure in measures.items()} for case, given in cases.items()}


def scored_against(truth: Any, predictions: Mapping[str, Any], measures: Measures) -> Scores:
    return scored({case: (truth, predicted) for case, predicted in predictions.items()}, measures)


def scored_cells(cases: Mapping[str, Confusion], *formulas: Symbol) -> Scores:
    """The four counts, then each formula on them."""
    return {
        case: {each.name: counts.evaluate(each) for each in (*counts.cells, *formulas)}
        for case, counts in cases.items()
    }


def scored_rankings(rankings: Mapping[str, Sequence[int]], measures: Measures) -> Scores:
    """Each ranking is its labels from the highest score down. The measures take labels and scores."""
    return scored({case: (labels, range(len(labels), 0, -1)) for case, labels in rankings.items()}, measures)


def spelled(grades: Sequence[int]) -> str:
    return " ".join(map(str, grades))


def contrast(
    text: str,
    scores: Scores,
    moves: Mapping[str, Literal["up", "down", "same"]],
    also: Mapping[str, bool] | None = None,
) -> Reveal:
    """`moves` says how each metric goes from the first case to the second, and `also` holds the text's other claims."""
    first, second = scores.values()
    claims = {f"{name}: {way}": direction(first[name], second[name]) == way for name, way in moves.items()}
    return Reveal(text, [score_table(scores)], {**claims, **(also or {})})
