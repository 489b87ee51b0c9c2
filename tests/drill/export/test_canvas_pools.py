"""A pool in Canvas keeps each problem in one question of blanks, which Canvas matches as text."""

import math
import random
import re
from dataclasses import replace

import pytest

from drill.export.blanks import as_blanks
from drill.export.request import ExportRequest
from drill.export.run import export
from drill.export.tasks import convert
from drill.render.html import prose_html
from problems.kit.keys import key_text, slip_texts
from problems.kit.parts import Choice, Explain, Interval, Moves, Number, Option, Order
from problems.kit.tolerance import EXACT, Tolerance
from tests.drill.export.exporting import secrets_in, set_of, whole_catalog, write
from tests.drill.export.test_canvas import kind, text_of, unpacked


def blanks_of(item):
    """Canvas credits every label, whatever the conditions say."""
    return {
        blank.get("ident").removeprefix("response_"): [each.text for each in blank.iterfind("render_choice//mattext")]
        for blank in item.iter("response_lid")
    }


def as_asked(value, ask):
    """As a student who follows the instruction would type it."""
    if figures := re.search(r"(\d+) significant", ask):
        places = int(figures[1]) - 1 - math.floor(math.log10(abs(value) or 1))
    else:
        places = int(stated[1]) if (stated := re.search(r"(\d+) decimal place", ask)) else 4
    return f"{round(value, places) + 0.0:.{max(places, 0)}f}"


def groups_of(problem_set, folder):
    notices = write(problem_set, folder / "x.zip")
    return unpacked(folder / "x.zip")[2].findall("assessment/section/section"), " ".join(notices)


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    """The catalog's one variant, written as a pool is."""
    pooled = replace(whole_catalog(), quiz=replace(whole_catalog().quiz, variants=2))
    groups, notices = groups_of(pooled, tmp_path_factory.mktemp("canvas"))
    return {group.get("title"): group for group in groups}, notices


@pytest.fixture(scope="module")
def asked(quiz):
    """Each part of the catalog, its label, its item, and its first blank's instruction and answers if it has one."""
    found = []
    for pool in whole_catalog().pools:
        [item] = quiz[0][f"Problem {pool.number}"].iter("item")
        asks = {name: ask for ask, name in re.findall(r"<em>((?:(?!<em>).)*)</em> \[(\w+)\]", text_of(item))}
        blanks = blanks_of(item)
        assert list(asks) == list(blanks)
        for position, part in enumerate(pool.variants[0].parts, 1):
            name = f"part_{pool.number}_{position}_1"
            found.append((part, f"{pool.number}.{position}", item, asks.get(name), blanks.get(name)))
    return found


def test_one_question_shows_every_part_and_each_change_is_reported(quiz, asked):
    groups, notices = quiz
    for part, label, item, ask, _ in asked:
        assert str(prose_html(part.prompt)) in text_of(item)
        assert f"Part {label}<" in item.findtext("itemfeedback[@ident='general_fb']//mattext")
        assert ask or kind(groups[f"Problem {label[:-2]}, written parts"].find("item")) == "essay_question"
        assert (isinstance(part, Number) and ask) or re.search(rf"\b{re.escape(label)}\b", notices)
    shown = "".join(text_of(item) for group in groups.values() for item in group.iter("item"))
    assert secrets_in(shown, whole_catalog()) == []


def test_a_blank_takes_the_key_and_nothing_that_the_app_refuses(asked):
    for part, _, _, ask, accepted in asked:
        if ask and isinstance(part, Number) and math.isfinite(part.value) and not isinstance(part.answer, Interval):
            assert as_asked(part.value, ask) in accepted
            values = [float(each.replace(",", "").replace("−", "-")) for each in accepted]
            assert all(map(part.accepts, values)) or "±0.0001" in ask
            assert not any(as_asked(trap.value, ask) in accepted for trap in part.traps if math.isfinite(trap.value))
        elif isinstance(part, Choice | Order | Moves):
            assert key_text(part) in accepted
            assert not set(slip_texts(part).values()) & set(accepted)


@pytest.mark.parametrize("tolerance", [Tolerance(relative=0.01), Tolerance(relative=0.005), Tolerance(absolute=0.002)])
def test_a_number_rounded_as_asked_is_marked_as_in_the_app(tolerance):
    draws = random.Random(1)
    for _ in range(150):
        key = draws.choice([1, -1]) * draws.choice([1.001, 9.99, draws.uniform(1, 10)]) * 10 ** draws.randint(-6, 6)
        part = Number("n", "", key, tolerance=tolerance)
        [blank] = as_blanks(convert(set_of([part]).pools[0].variants[0], 1)[0]).tasks
        assert as_asked(key, blank.ask) in blank.accepted
        for _ in range(10):
            typed = as_asked(key + draws.uniform(-2, 2) * tolerance.margin(key), blank.ask)
            # Rounding up to a power of ten gains a figure, which a student would drop.
            typed = as_asked(float(typed), blank.ask)
            assert (typed in blank.accepted) == part.accepts(float(typed))


def test_the_ways_that_people_type_an_answer(tmp_path):
    options = [Option("x", True, ""), Option("y", False, ""), Option("z", True, "")]
    parts = [
        Number("a", "", 0.25),
        Number("b", "", -11_600, tolerance=EXACT),
        Number("c", "", 0),
        Number("d", "", 2 / 3),
        Choice("e", "", options, several=True),
    ]
    [group], _ = groups_of(set_of(parts, parts), tmp_path)
    quarter, count, zero, thirds, several = map(set, blanks_of(group.find("item")).values())
    assert {"0.25", ".25", "0.250", "0.2500", "0.248"} <= quarter
    assert {"-11600", "−11,600", "-11600.0"} <= count
    assert zero == {"0", "0.0", "0.00", "0.000", "0.0000"}
    assert {"0.67", "0.666", "0.6667", "0.666667"} <= thirds
    assert {"a, c", "c,a", "ac"} <= several
    assert not {"a", "a, b, c"} & several


def test_a_word_is_asked_for_as_a_number_is(tmp_path):
    variants = ([Number("n", "What is it, or is it undefined?", key)] for key in (0.5, math.nan))
    [group], _ = groups_of(set_of(*variants), tmp_path)
    assert len({text_of(item) for item in group.iter("item")}) == 1
    assert ["undefined" in blanks_of(item)["part_1_1_1"] for item in group.iter("item")] == [False, True]


def test_a_part_that_one_variant_cannot_list_is_written_in_all(tmp_path):
    variants = ([Number("a", "", 1), Number("b", "", key)] for key in (2, Interval(-1, 5, any_point=True)))
    (problems, box), notices = groups_of(set_of(*variants), tmp_path)
    assert [list(blanks_of(item)) for item in problems.iter("item")] == [["part_1_1_1"], ["part_1_1_1"]]
    assert kind(box.find("item")) == "essay_question"
    assert "too many correct values to list becomes an essay, which you grade (part 1.2)" in notices


def test_a_problem_with_nothing_to_mark_is_a_pool_of_essays(tmp_path):
    parts = [Explain("e", "Why?", "Because.", ["The first idea"])]
    [group], _ = groups_of(set_of(parts, parts), tmp_path)
    assert [kind(item) for item in group.iter("item")] == ["essay_question"] * 2


def test_a_slot_is_one_draw_and_one_box_and_the_points_add_up(tmp_path):
    (tmp_path / "quiz.toml").write_text('[[slot]]\nfamily = "threshold-from-costs"\npoints = 6')
    export(ExportRequest(tmp_path / "x.zip", (str(tmp_path / "quiz.toml"),), variants=4))
    groups = unpacked(tmp_path / "x.zip")[2].findall("assessment/section/section")
    kinds = [[kind(item) for item in group.iter("item")] for group in groups]
    assert kinds == [["fill_in_multiple_blanks_question"] * 4, ["essay_question"]]
    assert {group.findtext("selection_ordering/selection/selection_number") for group in groups} == {"1"}
    assert sum(float(group.findtext(".//points_per_item")) for group in groups) == 6
    for item in groups[0].iter("item"):
        labels = [each.get("ident") for each in item.iter("response_label")]
        assert len(set(labels)) == len(labels)
        assert sum(float(each.text) for each in item.iter("setvar")) == pytest.approx(100, abs=0.02)
