"""A reference card: plain data about one metric, and an example that is computed only when it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from problems.kit.expressions import Symbol
from problems.kit.reveals import Reveal


@dataclass(frozen=True)
class Card:
    """Prose holds no figure beyond those of a definition: results belong in `example`, where they are computed.

    `formula` holds definitions, and text for what no expression can say. `instead` maps other cards' names to when they
    serve better. `chance` is shown as the baseline, and `pulls` as what optimizes the metric. `sklearn` holds calls, in
    `sklearn.metrics` unless they name a module. `families` begins with the family that drills the metric most directly.
    """

    name: str
    title: str
    _: KW_ONLY
    aliases: Sequence[str]
    question: str
    formula: Sequence[Symbol | str]
    where: str
    range: str
    chance: str
    pulls: str
    assumes: str
    hides: str
    example: Callable[[], Reveal]
    instead: Mapping[str, str]
    conventions: str
    sklearn: Sequence[str] = ()
    functions: Sequence[Callable[..., object]]
    answer: str
    families: Sequence[str]

    @property
    def names(self) -> list[str]:
        """All that it is looked up by. A scikit-learn call with arguments is another metric's function, borrowed."""
        own_calls = [call.rpartition(".")[2] for call in self.sklearn if "(" not in call]
        return [self.name, self.title, *self.aliases, *own_calls, *(function.__name__ for function in self.functions)]

    def checked_example(self) -> Reveal:
        example = self.example()
        if false_claims := [claim for claim, holds in example.claims.items() if not holds]:
            raise RuntimeError(f"The example of {self.name} claims what is false: {false_claims}")
        return example
