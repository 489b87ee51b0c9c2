"""Every family, over a few seeds; `--seeds 1000` is the long run."""

import math
from collections import Counter, defaultdict

from drill.render.text import problem_text
from problems import catalog
from problems.kit.keys import slip_texts
from problems.kit.parts import Choice, Moves, Order
from tests.problems import contract
from tests.problems.agreement import assert_agrees
from tests.problems.guessing import blind_scores, number_scores
from tests.problems.oracles.registry import oracle_for
from tests.problems.variants import variant

SURVEY = range(100)
# A two-way judgement, such as undefined against a number, sits at a half.
MOST_NUMBERS_GUESSED = 0.6


def test_is_well_formed_and_reads_well(family_name, seeds):
    for seed in range(max(len(seeds), 15)):
        contract.assert_well_formed(variant(family_name, seed))
        contract.assert_reads_well(variant(family_name, seed))


def test_keys_are_right_and_slips_are_named(family_name, seeds):
    for seed in seeds:
        contract.assert_grades_fairly(variant(family_name, seed))


def test_reference_derivations_hold(family_name, seeds):
    for seed in seeds:
        contract.assert_derivations_hold(variant(family_name, seed))


def test_keys_agree_with_an_independent_oracle(family_name, seeds):
    for seed in seeds:
        problem = variant(family_name, seed)
        assert_agrees(problem, oracle_for(problem)(problem.facts))


def test_an_id_rebuilds_its_problem(family_name, seeds):
    for seed in seeds:
        problem = variant(family_name, seed)
        assert problem_text(catalog.rebuild(problem.id)) == problem_text(problem)


def test_is_declared_truly(family_name):
    family, problems = catalog.find(family_name), [variant(family_name, seed) for seed in SURVEY]
    assert (family.name, family.topic) == (family_name, catalog.topic_by_family()[family_name])
    assert family.level in (1, 2, 3)
    assert 0 < len(family.title) <= 56
    assert set(family.kinds) == {part.kind for problem in problems for part in problem.parts}
    assert any(slip_texts(part) for problem in problems for part in problem.parts), "it names no slip"


def test_varies(family_name):
    assert len({problem_text(variant(family_name, seed)).split("\n   (a)")[0] for seed in SURVEY}) >= 50


def test_guessing_does_not_pay(family_name):
    runs = defaultdict(list)
    for seed in SURVEY:
        for part in variant(family_name, seed).parts:
            runs[part.key, type(part)].append(part)
    for (key, kind), parts in runs.items():
        if kind is Choice:
            scores, chance = blind_scores(parts)
            # Four standard errors: a fair part passes a dozen strategies, in any of hundreds of parts.
            limit = chance + 4 * math.sqrt(chance * (1 - chance) / len(parts))
            assert max(scores.values()) <= limit, f"{key}: chance is {chance:.2f}, but {scores}"
        elif kind in (Order, Moves):
            answers = Counter(map(verdicts, parts))
            assert max(answers.values()) <= 0.7 * len(parts), f"{key} is a flashcard: {answers.most_common(1)}"
    for key, scores in number_scores(variant(family_name, seed) for seed in SURVEY).items():
        assert max(scores.values()) <= MOST_NUMBERS_GUESSED, f"{key} passes without working: {scores}"


def verdicts(part):
    names = list(part.items)
    if isinstance(part, Order):
        return tuple(names[position] for position in part.ranking)
    return frozenset(zip(names, part.directions, strict=True))
