"""An error is charged once, in every part that builds on another."""

from dataclasses import replace
from functools import lru_cache

import pytest

from drill.practice.history import History
from drill.practice.mock.plans import Plan
from drill.practice.mock.session import Mock
from drill.practice.sitting import Sitting
from drill.practice.typed_commands import SHOW
from problems import catalog, scenarios
from problems.kit.interviews import Interview, Stage
from tests.problems import dependencies
from tests.problems.independent import INDEPENDENT

NAMES = [name for name in catalog.names() if not catalog.is_talk(name)]
NAMES += [f"{name}:{level}" for name in scenarios.names() for level in scenarios.LEVELS]
FAMILY_SURVEY, SCENARIO_SURVEY = 40, 14


@pytest.fixture(scope="module", params=NAMES)
def name(request):
    return request.param


@lru_cache(maxsize=FAMILY_SURVEY)
def variant(name, seed):
    """Its parts in the order asked, each with a name. A scenario takes its easier and harder branches last."""
    if ":" not in name:
        return [(part.key, part) for part in catalog.find(name).issue(seed).parts]
    scenario, level = name.split(":")
    return [
        (f"{stage.key}.{branch}.{part.key}", part)
        for stage in scenarios.issue(scenario, seed, int(level)).stages
        for branch, problem in stage.branches.items()
        for part in problem.parts
    ]


def carried_names(parts):
    pairs = dependencies.carried_pairs([part for _, part in parts])
    return {(parts[earlier][0], parts[later][0]) for earlier, later in pairs}


def are_rival_branches(first, second):
    return "." in first and first.split(".")[0] == second.split(".")[0] and first.split(".")[1] != second.split(".")[1]


def test_a_part_that_evidently_builds_on_another_carries_its_error(name):
    variants = [variant(name, seed) for seed in range(SCENARIO_SURVEY if ":" in name else FAMILY_SURVEY)]
    for parts in variants:
        for _, part in parts:
            dependencies.assert_declarations_are_true(part)
    evident = {pair for pair in dependencies.evident_pairs(variants) if not are_rival_branches(*pair)}
    missing = {pair for pair in evident if (name, *pair) not in INDEPENDENT}
    for parts in variants:
        missing -= carried_names(parts) if missing else set()
    assert not missing


def test_one_error_followed_consistently_costs_one_part(name, seeds):
    problem = catalog.find("mcc-from-counts").issue(0)
    for seed in seeds[:1] if ":" in name else seeds:
        parts = [part for _, part in variant(name, seed)]
        for first, second in dependencies.carried_pairs(parts):
            if answers := dependencies.followed_answers(parts[first], parts[second]):
                pair = replace(problem, parts=[replace(parts[first], key="first"), parts[second]])
                assert credit_in_practice(pair, *answers) == credit_in_a_mock(pair, *answers) == 1, (seed, answers)


def credit_in_practice(problem, error, follows):
    sitting = Sitting(problem)
    sitting.enter(error)
    if sitting.turn is sitting.turns[0]:
        sitting.enter(SHOW)
    sitting.enter(follows)
    return sitting.turns[1].credit


def credit_in_a_mock(problem, error, follows):
    interview = Interview("pair", "Pair", 1, 0, "pair", [], [Stage("pair", "Pair", "compute", problem)])
    mock = Mock(History(None), Plan("pair", 10, 1, 0), interview=interview)
    mock.enter(error)
    mock.enter(follows)
    mock.stop()
    return mock.finish().stages[0].parts[1].credit
