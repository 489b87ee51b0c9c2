"""Which parts build on which: as the product carries errors, and as the keys themselves show over many variants."""

import math
import operator
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from drill.grading import grade
from drill.practice.marking import Marker
from problems.kit import carrying
from problems.kit.derivations import Derivation
from problems.kit.evaluation import evaluate
from problems.kit.keys import key_text, slip_texts, typed_number
from problems.kit.parts import Choice, Formula, Interval, Moves, Number, Order, compares
from problems.kit.problem import LETTERS

FACTORS = (1.3, 0.7, 2, 0.4, 5, 0.1, -1)
LEAST_VARIANTS = 12


def wrong_answers(part):
    """Named slips, and then other plausible errors."""
    match part:
        case Number():
            return [*slip_texts(part).values(), *(typed_number(part.value * factor) for factor in FACTORS)]
        case Formula():
            return [*slip_texts(part).values(), *(f"{factor}*({part.answer})" for factor in FACTORS)]
        case Choice():
            return [letter for letter, option in zip(LETTERS, part.options, strict=False) if not option.right]
    return []


def wrong_results(part):
    """For each of those, what a marker remembers."""
    if isinstance(part, Derivation):
        for result in carrying.formula_results(part, None):
            yield from (carrying.formula_results(part, factor * result.key) for factor in FACTORS)
    for typed in wrong_answers(part):
        marker = Marker()
        marker.remember(part, typed, grade(part, typed))
        yield marker.results


def carried_pairs(parts):
    """The positions of each earlier and later part such that an error in the first changes the key of the second."""
    pairs = set()
    for place, part in enumerate(parts[:-1]):
        waiting = set(range(place + 1, len(parts)))
        for results in wrong_results(part):
            reached = {later for later in waiting if carrying.following(parts[later], results)}
            pairs |= {(place, later) for later in reached}
            waiting -= reached
    return pairs


def followed_answers(earlier, later):
    """A wrong answer to the earlier part, and the different answer to the later one that follows from it."""
    for typed in wrong_answers(earlier):
        marker = Marker()
        marker.remember(earlier, typed, first := grade(earlier, typed))
        followed = carrying.following(later, marker.results)
        if followed and first.verdict == "incorrect" and grade(later, key_text(followed)).verdict == "incorrect":
            return typed, key_text(followed)
    return None


def assert_declarations_are_true(part):
    """On the true values, what a part says that it builds on gives its own key."""

    def same(formula, value):
        return math.isclose(evaluate(formula, part.given), value, rel_tol=1e-6, abs_tol=1e-9)

    def holds(relation):
        return compares(evaluate(relation.left, part.given), relation.comparison, evaluate(relation.right, part.given))

    match part:
        case Number(builds_on=(low, high)):
            assert same(low, part.answer.low), part.key
            assert same(high, part.answer.high), part.key
        case Number() if part.builds_on is not None:
            assert same(part.builds_on, part.value), part.key
        case Formula() if part.builds_on is not None:
            assert grade(replace(part, answer=part.builds_on), str(part.answer)).verdict == "correct", part.key
        case Choice():
            assert all(all(map(holds, each.right_if)) == each.right for each in part.options if each.right_if), part.key
        case Order():
            assert all(same(formula, part.items[name]) for name, formula in part.builds_on.items()), part.key
        case Moves():
            assert all(all(map(same, pair, part.items[name])) for name, pair in part.builds_on.items()), part.key


def evident_pairs(variants):
    """The names of each earlier and later part whose keys go together in every variant. It reads no declaration.

    A variant is a list of named parts. A later number is evident if one step of arithmetic gives it from the earlier
    result, and a later choice if comparing the earlier result with one other figure always decides it.
    """
    samples = defaultdict(list)
    for parts in variants:
        for (first, (name, earlier)), (second, (later_name, later)) in combinations(enumerate(parts), 2):
            others = {key: _value(part, later) for key, part in parts[:first] + parts[first + 1 : second]}
            figures = {**{symbol.name: value for symbol, value in later.given.items()}, **others, "0": 0, "1": 1}
            if math.isfinite(value := _value(earlier, later)):
                samples[name, later_name, type(later)].append((value, figures, later))
    tests = {Number: _gives_number, Choice: _decides_choice}
    return {
        (name, later_name)
        for (name, later_name, kind), rows in samples.items()
        if kind in tests and len(rows) >= LEAST_VARIANTS and len({row[0] for row in rows}) > 2 and tests[kind](rows)
    }


def _value(part, later):
    """A number's key, or a formula's on the later part's values."""
    if isinstance(part, Number) and not isinstance(part.answer, Interval):
        return part.value
    if isinstance(part, Formula | Derivation):
        with suppress(LookupError):
            return evaluate(carrying.formula_results(part, None)[0].key, later.given)
    return math.nan


def _shared_figures(rows):
    return set.intersection(*(set(figures) for _, figures, _ in rows))


def _gives_number(rows):
    steps = [operator.add, operator.sub, operator.mul, operator.truediv]
    steps += [lambda x, y: y - x, lambda x, y: y / x, lambda x, _: x * x, lambda x, _: math.sqrt(x)]
    steps += [lambda x, _: math.exp(x), lambda x, _: 2**x, lambda x, _: 2 * x - 1, lambda x, _: x / (1 + x)]

    def always(step, name):
        with suppress(ArithmeticError, ValueError):
            return all(math.isclose(step(value, figures[name]), later.value) for value, figures, later in rows)
        return False

    varies = len({later.value for _, _, later in rows}) > 2
    return varies and any(always(step, name) for name in _shared_figures(rows) for step in steps)


def _decides_choice(rows):
    # Where options are shuffled, the right one is known by the slips of the others or by its words.
    for label in (key_text, _wrong_slips, _right_words):
        answers = [label(later) for _, _, later in rows]
        if min(map(answers.count, answers)) >= LEAST_VARIANTS // 2:
            for name in _shared_figures(rows):
                sides = [value > figures[name] for value, figures, _ in rows]
                if len(set(sides)) == len(set(answers)) == len(set(zip(sides, answers, strict=True))) == 2:
                    return True
    return False


def _wrong_slips(part):
    return frozenset(option.slip for option in part.options if not option.right)


def _right_words(part):
    return frozenset(" ".join(option.text.split()[:2]) for option in part.options if option.right)
