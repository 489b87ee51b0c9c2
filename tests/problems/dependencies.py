"""Which parts build on which: as the product carries errors, and as the keys themselves show over many variants."""

import math
import operator
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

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


def marked_errors(part):
    """Each of those, with its verdict and what a marker remembers of it."""
    for typed in wrong_answers(part):
        marker = Marker()
        marker.remember(part, typed, result := grade(part, typed))
        yield typed, result.verdict, marker.results


def wrong_results(part):
    if isinstance(part, Derivation):
        for result in carrying.formula_results(part, None):
            yield from (carrying.formula_results(part, factor * result.key) for factor in FACTORS)
    yield from (results for _, _, results in marked_errors(part))


def carries(earlier, later):
    """Whether some error in the earlier part changes the key of the later one."""
    return any(carrying.following(later, results) for results in wrong_results(earlier))


def followed_errors(parts):
    """Each earlier and later part, with a wrong answer to the first and the different answer that follows from it."""
    for place, earlier in enumerate(parts[:-1]):
        errors = [(typed, results) for typed, verdict, results in marked_errors(earlier) if verdict == "incorrect"]
        for later in parts[place + 1 :]:
            for typed, results in errors:
                followed = carrying.following(later, results)
                if followed and grade(later, key_text(followed)).verdict == "incorrect":
                    yield earlier, later, (typed, key_text(followed))
                    break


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
        for place, (later_name, later) in enumerate(parts):
            given = {symbol.name: value for symbol, value in later.given.items()}
            results = {name: _value(earlier, later) for name, earlier in parts[:place]}
            for name, value in results.items():
                if math.isfinite(value):
                    others = {key: other for key, other in results.items() if key != name}
                    samples[name, later_name, type(later)].append((value, {**given, **others, "0": 0, "1": 1}, later))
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
        try:
            for value, figures, later in rows:
                if not math.isclose(step(value, figures[name]), later.value):
                    return False
        except (ArithmeticError, ValueError):
            return False
        return True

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
