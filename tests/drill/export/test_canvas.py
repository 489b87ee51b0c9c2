"""No Canvas is at hand, so these tests read a package by its importer's rules and mark answers by its grader's."""

import math
import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from drill.export.request import ExportRequest
from drill.export.run import export
from drill.render.html import prose_html
from problems.kit.expressions import Slip
from problems.kit.parts import Choice, Interval, Moves, Number, Order
from problems.kit.tolerance import EXACT
from tests.drill.export.exporting import TITLE, secrets_in, set_of, whole_catalog, write


def unpacked(path):
    """The files, the manifest, and the quiz that it points to."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = fromstring(files["imsmanifest.xml"])
    [quiz] = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    return files, manifest, fromstring(re.sub(b' xmlns="[^"]+"', b"", files[quiz.get("href")], count=1))


def kind(item):
    return item.findtext(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")


def text_of(item):
    return item.findtext("presentation/material/mattext")


def credits(item, value):
    """Canvas rounds what is typed to four places, and credits any numeric condition whatever its score."""
    scale = re.search(r"Multiply your answer by ([\d,]+)", text_of(item))
    typed = round(value * (int(scale[1].replace(",", "")) if scale else 1), 4)
    bands = [(float(each.findtext("vargte")), float(each.findtext("varlte"))) for each in item.iter("and")]
    return any(low <= typed <= high for low, high in bands)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    path = tmp_path_factory.mktemp("canvas") / "x.zip"
    notices = write(whole_catalog(), path)
    return *unpacked(path), " ".join(notices)


@pytest.fixture(scope="module")
def asked(package):
    """Each part of the catalog, with its label and its items."""
    items = list(package[2].iter("item"))
    return [
        (part, label, [item for item in items if item.get("title").split()[1] == label])
        for pool in whole_catalog().pools
        for position, part in enumerate(pool.variants[0].parts, 1)
        for label in [f"{pool.number}.{position}"]
    ]


def test_every_part_is_asked_and_each_change_is_reported(package, asked):
    for part, label, items in asked:
        assert items
        assert all(str(prose_html(part.prompt)) in text_of(item) for item in items)
        assert isinstance(part, Number | Choice) or re.search(rf"\b{re.escape(label)}\b", package[3])
    assert secrets_in("".join(map(text_of, package[2].iter("item"))), whole_catalog()) == []


def test_a_numerical_item_has_one_symmetric_condition(package):
    for item in (item for item in package[2].iter("item") if kind(item) == "numerical_question"):
        assert item.find("presentation/response_str/render_fib").get("fibtype") == "Decimal"
        [center], [low], [high] = (list(item.iter(tag)) for tag in ("varequal", "vargte", "varlte"))
        assert item.find(".//conditionvar/or/varequal") is center
        assert item.find(".//conditionvar/or/and/vargte") is low
        assert Decimal(high.text) - Decimal(center.text) == Decimal(center.text) - Decimal(low.text) >= 0
        assert float(center.text) == 0 or abs(float(center.text)) >= 1e-4


def test_numbers_have_the_products_tolerance_and_slips_only_feedback(asked):
    for part, _, (item, *_) in asked:
        if isinstance(part, Number) and math.isfinite(part.value) and not isinstance(part.answer, Interval):
            assert credits(item, part.value)
            for widths in (-1.6, -0.4, 0.4, 1.6) if part.tolerance != EXACT and part.value else ():
                value = part.value + widths * part.tolerance.margin(part.value)
                assert credits(item, value) == part.accepts(value)
            for trap in (trap for trap in part.traps if math.isfinite(trap.value)):
                assert not credits(item, trap.value)
                assert str(prose_html(trap.slip.message)) in item.findtext("itemfeedback[@ident='general_fb']//mattext")


def test_choices_and_orders_have_their_keys(asked):
    for part, _, (item, *_) in asked:
        labels = {each.get("ident"): each.findtext(".//mattext") for each in item.iter("response_label")}
        scoring = item.findall(".//respcondition[setvar]/conditionvar")
        right = [test.text for each in scoring for test in (*each.findall("varequal"), *each.findall("and/varequal"))]
        if isinstance(part, Choice):
            assert [ident in right for ident in labels] == [option.right for option in part.options]
            assert kind(item) == ("multiple_answers_question" if part.several else "multiple_choice_question")
        elif isinstance(part, Order):
            values = list(part.items.values())
            assert [int(labels[ident][0]) for ident in right] == [sorted(values).index(value) + 1 for value in values]
        elif isinstance(part, Moves):
            assert [labels[ident] for ident in right] == part.directions


def test_the_package_keeps_the_importers_rules(package):
    files, manifest, quiz, _ = package
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == set(files) - {"imsmanifest.xml"}
    assert [assessment.get("title") for assessment in quiz.iter("assessment")] == [TITLE]
    idents = [each.get("ident") for tag in ("item", "section") for each in quiz.iter(tag)]
    assert len(set(idents)) == len(idents)
    for item in quiz.iter("item"):
        offered = {each.get("ident") for each in item.iter("itemfeedback")}
        assert {each.get("linkrefid") for each in item.iter("displayfeedback")} == offered >= {"general_fb"}
    html = "".join(each.text or "" for each in quiz.iter("mattext"))
    assert "<svg" not in html
    assert html.count(r"\(") == html.count(r"\)") > 0
    sources = set(re.findall(r'<img src="([^"]+)"', html))
    assert sources == {f"%24IMS-CC-FILEBASE%24/{name}" for name in files if files[name].startswith(b"\x89PNG")}


def test_split_parts_are_a_group_each_and_the_points_add_up(tmp_path):
    (tmp_path / "quiz.toml").write_text('[[slot]]\nfamily = "mcc-from-counts"\npoints = 6')
    export(ExportRequest(tmp_path / "x.zip", (str(tmp_path / "quiz.toml"),), variants=4, split_parts=True))
    groups = unpacked(tmp_path / "x.zip")[2].findall("assessment/section/section")
    assert [len(group.findall("item")) for group in groups] == [4, 4, 4]
    assert {group.findtext("selection_ordering/selection/selection_number") for group in groups} == {"1"}
    assert sum(float(group.findtext(".//selection_extension/points_per_item")) for group in groups) == 6
    assert all("<table" in text_of(item) for group in groups for item in group.iter("item"))


def test_a_rare_rate_is_scaled_up_and_a_key_of_zero_is_reported(tmp_path):
    parts = [Number("rare", "", 3e-6, [Slip("twice", 6e-6, "")]), Number("zero", "", 0)]
    notices = " ".join(write(set_of(parts), tmp_path / "x.zip"))
    rare, _ = unpacked(tmp_path / "x.zip")[2].iter("item")
    assert [credits(rare, value) for value in (3e-6, 3.02e-6, 3.04e-6, 6e-6, 0)] == [True, True, False, False, False]
    assert re.search(r"1,000 or more \(part 1\.1\).* as 0.*\(part 1\.2\)", notices)
