"""Moodle is not packaged, so these tests read a file by its importer's rules and mark answers by its grader's."""

import math
import re
from base64 import b64decode
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import parse

import pytest

from drill.export.instances import numeric_instance
from drill.export.request import ExportRequest
from drill.export.run import export
from problems.kit.evaluation import evaluate
from problems.kit.expressions import UNIT, Slip, Symbol, expectation
from problems.kit.parts import Choice, Explain, Formula, Interval, Moves, Number, Option, Order
from problems.kit.tolerance import EXACT
from tests.drill.export.exporting import TITLE, problems_of, secrets_in, set_of, whole_catalog, write

GAP = re.compile(r"\{(\d+):(NUMERICAL|SHORTANSWER|MULTICHOICE|MULTICHOICE_V|MULTIRESPONSE):(.*?)(?<!\\)\}", re.DOTALL)


class Alternative(NamedTuple):
    is_right: bool
    answer: str
    feedback: str


def gaps(html):
    """Each gap's weight, kind and alternatives."""

    def alternative(text):
        answer, *feedback = re.split(r"(?<![\\&])#", text.removeprefix("=").removeprefix("%0%"))
        assert len(feedback) <= 1
        decoded = [unescape(each).replace(r"\#", "#") for each in (answer, "".join(feedback))]
        return Alternative(text.startswith("="), *decoded)

    return [(int(weight), kind, [*map(alternative, body.split("~"))]) for weight, kind, body in GAP.findall(html)]


def first_match(alternatives, value):
    for alternative in alternatives:
        center, _, margin = alternative.answer.partition(":")
        if center == "*" or abs(value - float(center)) <= float(margin):
            return alternative
    return None


def questions(problem_set, folder):
    notices = write(problem_set, folder / "x.xml")
    return list(parse(folder / "x.xml").iter("question")), " ".join(notices)


def gaps_of(parts, folder):
    (*_, question), _ = questions(set_of(parts), folder)
    return gaps(question.findtext("questiontext/text"))


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return questions(whole_catalog(), tmp_path_factory.mktemp("moodle"))


@pytest.fixture(scope="module")
def asked(bank):
    """Each part of the catalog, its label, and the question and HTML in which it is asked."""
    found = []
    for pool in whole_catalog().pools:
        [question] = [each for each in bank[0] if pool.variants[0].id in each.findtext("name/text", "")]
        _, *stretches = question.findtext("questiontext/text").split("<p><strong>")
        for position, (part, html) in enumerate(zip(pool.variants[0].parts, stretches, strict=True), 1):
            found.append((part, f"{pool.number}.{position}", question, html))
    return found


def test_every_part_is_asked_once_and_each_change_is_reported(bank, asked):
    assert len(asked) == sum(len(problem.parts) for problem in problems_of(whole_catalog()))
    for part, label, question, html in asked:
        assert html.startswith(f"{label}</strong>")
        assert f"Part {label}<" in question.findtext("generalfeedback/text")
        assert bool(gaps(html)) != (f"Problem {label[:-2]}, written parts" in html)
        if not isinstance(part, Number | Choice):
            assert re.search(rf"\b{re.escape(label)}\b", bank[1])


def test_a_student_is_shown_no_secret(bank):
    shown = "".join(GAP.sub("", each.findtext("questiontext/text", "")) for each in bank[0])
    assert secrets_in(shown, whole_catalog()) == []


def test_numbers_have_the_products_tolerance_and_each_slip_its_feedback(asked):
    for part, _, _, html in asked:
        if isinstance(part, Number) and math.isfinite(part.value) and not isinstance(part.answer, Interval):
            [(_, kind, alternatives)] = gaps(html)
            assert kind == "NUMERICAL"
            assert [each.is_right for each in alternatives] == [True] + [False] * (len(alternatives) - 1)
            assert alternatives[-1].answer == "*"
            assert all(re.fullmatch(r"-?[\d.]+:[\d.]+", each.answer) for each in alternatives[:-1])
            assert first_match(alternatives, part.value).is_right
            for widths in (-1.01, -0.99, 0.99, 1.01) if part.tolerance != EXACT else ():
                value = part.value + widths * part.tolerance.margin(part.value)
                assert first_match(alternatives, value).is_right == part.accepts(value)
            for trap in (trap for trap in part.traps if math.isfinite(trap.value)):
                match = first_match(alternatives, trap.value)
                assert not match.is_right
                assert re.sub(r"<.*?>|[\W_]", "", trap.slip.message) in re.sub(
                    r"[\W_]", "", unescape(re.sub("<.*?>", "", match.feedback))
                )


def test_choices_and_orders_have_their_keys(asked):
    for part, _, _, html in asked:
        rights = [[each.answer for each in alternatives if each.is_right] for _, _, alternatives in gaps(html)]
        if isinstance(part, Choice):
            [(_, kind, alternatives)] = gaps(html)
            assert [each.is_right for each in alternatives] == [option.right for option in part.options]
            assert (kind == "MULTIRESPONSE") == part.several
        elif isinstance(part, Order):
            values = list(part.items.values())
            assert [int(right[0]) for [right] in rights] == [sorted(values).index(value) + 1 for value in values]
        elif isinstance(part, Moves):
            assert [right for [right] in rights] == part.directions


def test_a_formula_is_marked_at_the_point_that_the_student_is_shown(asked):
    for part, _, _, html in asked:
        if isinstance(part, Formula) and gaps(html):
            stated = unescape(re.sub("<.*?>", "", re.search(r"its value at (.*?)(?:, ignoring .*)?\. Give", html)[1]))
            numbers = [float(each.replace("−", "-").replace(",", "")) for each in re.findall(r"= (\S*\d)", stated)]
            random = " ".join(map(str, part.moments))
            symbols = [each for each in part.symbols if f"{each.name.replace('_', '')} = " in stated or not random]
            [(_, _, alternatives)] = gaps(html)
            assert first_match(alternatives, evaluate(part.answer, dict(zip(symbols, numbers, strict=True)))).is_right


def test_the_file_keeps_the_importers_rules(bank):
    paths = [each.findtext("category/text") for each in bank[0] if each.get("type") == "category"]
    assert len(set(paths)) == len(paths)
    for path in paths:
        assert [unescape(name).replace("//", "/") for name in re.split("(?<!/)/(?!/)", path)][:3] == [
            "$course$",
            "top",
            TITLE,
        ]
    for question in bank[0]:
        # One percentage that is not on Moodle's list would reject the whole file.
        assert question.find(".//*[@fraction]") is None
        for field in question.findall("*[@format='html']"):
            text = field.findtext("text")
            assert {file.get("name") for file in field.iter("file")} == set(re.findall(r'@@PLUGINFILE@@/([^"]+)', text))
            assert all(b64decode(file.text).startswith(b"<svg") for file in field.iter("file"))
            assert text.count(r"\(") == text.count(r"\)")
            assert not re.search(r"\\\([^)]*<|np\.float|\d\.[0-9a-f]{8}<", text)
            assert not re.search(r"~[=%*]|#Incorrect", GAP.sub("", text))


def test_a_slot_is_a_category_of_whole_problems(tmp_path):
    export(ExportRequest(tmp_path / "x.xml", ("mcc-from-counts",), count=2, variants=3))
    bank = list(parse(tmp_path / "x.xml").iter("question"))
    assert [each.get("type") for each in bank] == ["category", *["category", "cloze", "cloze", "cloze"] * 2]
    assert len(gaps(bank[2].findtext("questiontext/text"))) == 3


def test_awkward_text_survives_a_gap(tmp_path):
    text = "a} ~b #c <d> & \\ {1:X}\x1b"
    choice = Choice("c", "Which?", [Option(text, True, text), Option("=no", False, "%50%")])
    [(_, _, (right, wrong))] = gaps_of([choice], tmp_path)
    assert (unescape(right.answer), unescape(right.feedback)) == (f"(a) {text[:-1]}", text[:-1])
    assert "<d>" not in right.answer
    assert wrong == (False, "(b) =no", "%50%")


def test_a_slip_that_overlaps_the_key_is_dropped(tmp_path):
    [(_, _, alternatives)] = gaps_of([Number("n", "", 100, [Slip("near", 101.5, ""), Slip("far", 50, "")])], tmp_path)
    assert [round(float(each.answer.partition(":")[0])) for each in alternatives[:-1]] == [100, 50]


def test_keys_that_are_not_one_decimal(tmp_path):
    keys = [Interval(2, 5), Interval(2, 5, any_point=True), math.nan]
    parts = [*(Number("n", "", key) for key in keys), Number("n", "", 1 / 3, tolerance=EXACT)]
    low, high, anywhere, word, third = gaps_of(parts, tmp_path)
    assert [gap[0] for gap in (low, high, anywhere, word, third)] == [1, 1, 2, 2, 2]
    assert [first_match(gap[2], 5).is_right for gap in (low, high)] == [False, True]
    assert [first_match(anywhere[2], value).is_right for value in (1.97, 1.99, 5.04, 5.06)] == [
        False,
        True,
        True,
        False,
    ]
    assert (word[1], word[2][0].answer) == ("SHORTANSWER", "undefined")
    assert [first_match(third[2], value).is_right for value in (0.3333, 0.33)] == [True, False]


@pytest.mark.parametrize("ideas", [["Alike", "Alike"], ["Seven", "Nine"]])
def test_written_parts_stay_with_their_variant_and_share_one_box(tmp_path, ideas):
    variants = ([Number("n", "", 1), Explain("e", f"Why {idea}?", "Because.", [f"{idea} idea"])] for idea in ideas)
    (_, _, *clozes, category, box), notices = questions(set_of(*variants), tmp_path)
    for idea, cloze in zip(ideas, clozes, strict=True):
        assert re.search(f"Problem 1.*A statement.*Why {idea}.*written parts", cloze.findtext("questiontext/text"))
        assert f"{idea} idea" in cloze.findtext("generalfeedback/text")
    assert category.findtext("category/text").endswith("written (1 point)")
    assert "Problem 1, written parts" in box.findtext("questiontext/text")
    assert ("idea" in box.findtext("graderinfo/text")) == (ideas[0] == ideas[1])
    assert "essay, which you grade with a rubric (part 1.2)" in notices


def test_variants_that_do_not_all_need_a_box_are_whole_essays(tmp_path):
    choice = Choice("c", "Which?", [Option("This one", True, ""), Option("That one", False, "")])
    (_, _, *essays), _ = questions(set_of([choice], [choice, Explain("e", "Why?", "Because.", ["An idea"])]), tmp_path)
    assert [essay.get("type") for essay in essays] == ["essay", "essay"]
    assert all("(b) That one" in essay.findtext("questiontext/text") for essay in essays)
    assert "An idea" in essays[1].findtext("graderinfo/text")


def test_an_instance_keeps_the_storys_numbers_unless_they_hide_a_slip():
    p = Symbol("p", domain=UNIT)
    part = Formula("f", "", 1 - p, [p], [Slip("complement", p, "")])
    assert numeric_instance(part, "x", {p: 0.125}).value == 0.875
    other = numeric_instance(part, "x", {p: 0.5})
    assert other.value != 0.5
    assert "ignoring the numbers above" in other.prompt


def test_a_formula_with_no_telling_value_has_no_instance():
    p, y = Symbol("p", domain=UNIT), Symbol("Y")
    assert 0 < numeric_instance(Formula("f", "", p * (1 - p), [p], [Slip("square", p**2, "")]), "x", {}).value <= 0.25
    assert numeric_instance(Formula("f", "", p, [p], [Slip("alike", p * 1.001, "")]), "x", {}) is None
    assert numeric_instance(Formula("f", "", expectation(y), [p, y], moments={y: p}), "x", {}) is None
