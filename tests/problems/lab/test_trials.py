import random
import re
import textwrap
from dataclasses import replace

import pytest

from problems import catalog, lab
from problems.lab.experiment import Change, Figure
from problems.lab.links import FAMILIES, experiment_for
from problems.lab.trial import Trial


def walk(trial, moves):
    """To the ends of each control, then at random."""
    chance, controls = random.Random(1), trial.experiment.controls
    ends = [(control, control.values[end]) for end in (0, -1) for control in controls]
    for control, value in [*ends, *((each, chance.choice(each.values)) for each in chance.choices(controls, k=moves))]:
        trial.move(control.key, value)
        yield trial.outcome


@pytest.mark.parametrize("name", lab.NAMES)
def test_axes_stay_still_and_each_sentence_fits_and_agrees_with_the_numbers(name):
    trial = Trial(lab.find(name))
    scales = [(panel.x, panel.y) for panel in trial.at_start.panels]
    verbs = 0
    for outcome in walk(trial, 25):
        assert [(panel.x, panel.y) for panel in outcome.reading.panels] == scales
        assert len(textwrap.wrap(outcome.sentence, 76)) <= 2, outcome.sentence
        assert not re.search(r"\b(nan|inf)\b", outcome.sentence)
        for label, figure in outcome.reading.figures.items():
            said = re.search(rf"(?i)\b{re.escape(label)} (rose to|fell to|stayed at) ([^ ]*[\d%])", outcome.sentence)
            if said:
                gap = round(figure.value - outcome.before.figures[label].value, 9)
                assert said.groups() == ("rose to" if gap > 0 else "fell to" if gap < 0 else "stayed at", str(figure))
                verbs += 1
    assert verbs > 20


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (0.5, 0.5001, "x is still about 0.500"),
        (0.5, float("nan"), "x is undefined"),
        (float("nan"), -0.25, "x is now −0.250"),
        (1, -1e-12, "x fell to 0.000"),
    ],
)
def test_a_change_too_small_or_too_odd_for_a_plain_verb(old, new, said):
    assert Change("", 0, {}, {"x": Figure(old)}, {"x": Figure(new)}).went("x") == said


def test_a_run_of_moves_costs_one_reading_and_is_told_as_one():
    experiment, asked = lab.find("ranking"), []

    def set_up(random):
        read = experiment.set_up(random)
        return lambda **settings: asked.append(settings["rank"]) or read(**settings)

    trial = Trial(replace(experiment, set_up=set_up))
    for rank in range(2, 11):
        trial.move("rank", rank)
    assert "MRR fell to 0.500. The rank of the first relevant result changed" in trial.outcome.sentence
    assert asked == [1, 10]


def test_links_name_real_families_once_each():
    linked = [family for families in FAMILIES.values() for family in families]
    assert list(FAMILIES) == list(lab.NAMES)
    assert len(set(linked)) == len(linked)
    assert set(linked) <= {family.name for family in catalog.families()}
    assert (experiment_for("mape-near-zero"), experiment_for("perplexity")) == ("near-zero", None)
