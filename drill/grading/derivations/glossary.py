"""What the names in a line stand for: the question's own quantities, and those that the user has defined.

A name is matched as a set of word stems, so `cost(review)`, `E[cost | review]` and "cost of reviewing" are one name.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from drill.grading.derivations.pages import Certainty, Definition
from drill.grading.reading.characters import GREEK, plain
from drill.grading.reading.working.english import words
from drill.grading.reading.working.notation import Setting
from problems.kit.derivations import Derivation
from problems.kit.expressions import Relation
from problems.kit.worlds import Continuous, Quantity

Key: TypeAlias = frozenset[str]

_SMALL_WORDS = words(
    "the a an of our my its their we i is if when for to on in at by e expected expectation total overall average avg "
    "number num count # it this that you function respect wrt so"
)
_SYNONYMS = {"2nd": "second", "1st": "first", "w/o": "without", "w/": "with", "don't": "not", "dont": "not"}
_WORD = re.compile(r"w/o|w/(?= )|w\.r\.t|don't|[12](?:st|nd)|[A-Z]+\d*(?![a-z])|[^\W_][^\W_A-Z]*|[′″'*+−-](?!\w)|#")

_LOSS = "loss|risk|score|nll|objective|cost|error|penalty|charge|el|es|j"
_OF_LOSS = f"{_LOSS}|l|with|take|differentiate?"


class Entry(NamedTuple):
    """`subject` is the quantity, the order of a derivative of the main one, or the name of a special one."""

    subject: Quantity | int | Literal["unknown", "limit", "density", "row loss"]
    certainty: Certainty


def _stem(word: str) -> str:
    word = _SYNONYMS.get(word.lower(), GREEK.get(word, word).lower())
    if len(word) > 3:
        word = re.sub(r"(?:ation|ion|ing|ed|al|es|(?<!s)s)$", "", word) if len(word) > 4 else word
        word = re.sub(r"(.)\1$", r"\1", word).removesuffix("e")
    return word.replace("'", "′").replace("minimis", "minimiz")


@lru_cache(maxsize=2048)
def key_of(name: str) -> Key:
    """A lone letter keeps its case, since p and P may differ."""
    name = unicodedata.normalize("NFD", name).replace("\u0302", " hat").replace("Δ", "delta ")
    if len(name) == 1:
        return frozenset([name])
    pieces = [word for word in _WORD.findall(name) if word != "w.r.t"]
    is_subscripted = len(pieces) == 2 and "_" in name
    kept = [word for word in pieces if word.lower() not in _SMALL_WORDS or (is_subscripted and word.lower() != "e")]
    return frozenset(map(_stem, kept or pieces))


@lru_cache(maxsize=1024)
def _slots(names: str) -> list[list[tuple[Key, bool]]]:
    """For each name, the stems that may fill each of its places, and whether the place may stay empty."""
    return [
        [
            (
                frozenset(_stem(word) if len(name.strip()) > 1 else word for word in place.rstrip("?").split("|")),
                place.endswith("?"),
            )
            for place in name.split()
        ]
        for name in names.split(",")
        if name.strip()
    ]


def is_named(names: str, key: Key) -> bool:
    return any(
        all(is_optional or stems & key for stems, is_optional in places)
        and key <= frozenset().union(*(stems for stems, _ in places))
        for places in _slots(names)
    ) and bool(key)


class Glossary:
    def __init__(self, part: Derivation, definitions: Sequence[Definition] = ()) -> None:
        self.part = part
        self.definitions = {key_of(each.name): each for each in definitions}
        outcome = part.world.outcome
        self.variable = outcome.split if isinstance(outcome, Continuous) else part.unknown
        self.has_derivatives = any(step.by == "derivative" or "′" in step.label for step in part.steps)
        self.has_limit = any(step.by == "limit" for step in part.steps)
        self.is_solving = any(step.form == "solved" for step in part.steps)
        self.is_threshold = isinstance(part.result.line, Relation) and part.result.line.comparison != "="

    def defined(self, name: str) -> Definition | None:
        return self.definitions.get(key_of(name))

    def entry(self, name: str, context: str = "") -> Entry | None:
        """What the question means by the name, perhaps with the words before it."""
        keys = [key_of(f"{context} {name}")] * bool(context) + [key_of(name)]
        return next((entry for key in keys for names, entry in self._entries if is_named(names, key)), None)

    def knows(self, name: str) -> bool:
        return self.defined(name) is not None or self.entry(name) is not None

    @cached_property
    def _labels(self) -> list[str]:
        """The question's names for its main quantity, such as L and F1."""
        labels = (re.split(r"[′″(]", step.label)[0] for step in self.part.steps if step.label)
        return list(dict.fromkeys(labels))

    @cached_property
    def _entries(self) -> list[tuple[str, Entry]]:
        world = self.part.world
        quantities = [(each.names, Entry(each, "informal" if each.is_strict else "own")) for each in world.quantities]
        formal = [(label, Entry(0, "formal")) for label in self._labels]
        called = (world.called, Entry("unknown" if self.is_solving and not self.has_derivatives else 0, "informal"))
        return [*formal, *quantities, called, *self._usual_entries()]

    def _usual_entries(self) -> Iterator[tuple[str, Entry]]:
        letter = self.variable.name if self.variable else ""
        if self.has_derivatives:
            variable = f"{letter}?"
            yield f"row|per|single|one|pointwise {_LOSS}|l, l", Entry("row loss", "own")
            yield f"{_LOSS} l? {variable}, J, S, R, E", Entry(0, "informal")
            slope = "derivative|deriv|slope|gradient|grad"
            yield (
                f"second {slope} {_OF_LOSS} {variable}, hessian|curvature|hess {_OF_LOSS} {variable}",
                Entry(2, "informal"),
            )
            yield f"first? {slope} {_OF_LOSS} {variable}", Entry(1, "informal")
        if self.part.moments or isinstance(self.part.world.outcome, Continuous):
            yield "density|pdf, f y", Entry("density", "own")
        if self.has_limit:
            yield f"limit|lim|inf|infty|infinity|∞ {'|'.join(self._labels)}?", Entry("limit", "formal")
        if self.is_solving:
            best = "best|optimal|optimum|opt|hat|star|min|*"
            yield f"{letter} {best}, {letter}hat, {letter}star, {letter}opt", Entry("unknown", "formal")
            said = f"{letter}|prediction|report|constant|value|forecast"
            yield (
                f"argmin|minimizer|optimum|solution|answer {said}|l?, best|optimal {said}",
                Entry("unknown", "informal"),
            )
        if self.is_threshold:
            names = "t|threshold|thresh|cutoff|cut|breakeven|τ|θ"
            yield (
                f"{names} {letter}|best|optimal|opt|star|*?, t, τ, break even {letter}|point?",
                Entry("unknown", "informal"),
            )
        if not self.is_solving and not self.has_derivatives:
            yield "answer|result", Entry(0, "informal")

    def setting(self, mentioned: frozenset[str] = frozenset()) -> Setting:
        part, outcome = self.part, self.part.world.outcome
        symbols = [*part.symbols, *part.world.symbols]
        symbols += [outcome.variable] if outcome else []
        symbols += [outcome.split] if isinstance(outcome, Continuous) else []
        symbols += [each for each in part.given if each.definition is None and len(each.name) <= 3]
        symbols = list({symbol.name: symbol for symbol in reversed(symbols)}.values())[::-1]
        lone = [name.strip() for each in part.world.quantities for name in each.names.split(",")]
        own = [each.name for each in self.definitions.values()]
        names = [name for name in (*self._labels, *lone, *own) if re.fullmatch(r"[^\W\d]\w*", name)]
        names += ["t"] * self.is_threshold
        functions = {each.name for each in self.definitions.values() if each.is_function}
        if self.has_derivatives:
            functions |= {"L", *(name for name in names if name in ("σ", "sigma"))}
        return Setting(
            tuple(sorted(symbols, key=lambda symbol: symbol not in part.symbols)),
            tuple(dict.fromkeys(spelling for name in names for spelling in {plain(name), GREEK.get(name, name)})),
            frozenset(functions),
            self.knows,
            mentioned,
            self.variable,
            self.has_derivatives,
            self.has_limit,
            bool(part.moments or outcome),
        )
