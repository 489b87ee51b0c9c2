import json
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from drill.grading import grade
from problems.kit.expressions import Slip
from problems.kit.keys import key_text, slip_texts
from problems.kit.parts import Choice, Interval, Moves, Number, Order
from problems.kit.problem import LETTERS
from problems.kit.tolerance import Tolerance
from tests.drill.export.exporting import (
    TITLE,
    catalog_sample,
    problems_of,
    program,
    secrets_in,
    set_of,
    whole_catalog,
    write,
)

# Fills a form as a reader would: text in the box, letters ticked, or a menu entry in each row.
ANSWER = """answers => answers.map(([index, answer]) => {
    const form = document.forms[index];
    form.querySelectorAll("input, select").forEach((field, row) => {
        if (field.type === "text") field.value = answer;
        else if (field.type === "select-one") field.selectedIndex = answer[row] + 1;
        else field.checked = answer.split(", ").includes("abcdefghij"[row]);
    });
    form.requestSubmit();
    return form.querySelector("output").textContent;
})"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium", "chromium-browser", "google-chrome"))


@pytest.fixture
def visit(browser):
    """Opens a file on a phone's screen. Any other request, and anything in the console, fails the test."""
    page, events = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: request.is_navigation_request() or events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error))

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert events == []


def right_answer(part):
    if isinstance(part, Order):
        return [key_text(part).split(", ").index(letter) for letter in LETTERS[: len(part.items)]]
    if isinstance(part, Moves):
        return [["up", "down", "same"].index(way) for way in part.directions]
    return key_text(part)


def test_the_self_study_page_marks_the_catalog(tmp_path, visit, sampled):
    some = catalog_sample(sampled, every=3)
    write(some, tmp_path / "x.html", key="inline")
    page = visit(tmp_path / "x.html")
    parts = [part for problem in problems_of(some) for part in problem.parts]
    marked = list(enumerate(part for part in parts if isinstance(part, Number | Choice | Order | Moves)))
    assert page.title() == page.inner_text("h1") == TITLE

    verdicts = page.evaluate(ANSWER, [(index, right_answer(part)) for index, part in marked])
    assert [part.prompt for (_, part), verdict in zip(marked, verdicts, strict=True) if verdict[0] != "✓"] == []
    slips = page.evaluate(ANSWER, [(index, text) for index, part in marked for text in slip_texts(part).values()])
    assert [verdict for verdict in slips if verdict[0] not in "✗≈" or "answer was read as" in verdict] == []

    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    maths = page.evaluate("[...document.querySelectorAll('math')].map(each => each.textContent).join('')")
    assert "=" in maths
    assert "\\" not in maths


def test_a_typed_answer_is_marked_and_the_solution_unfolds(tmp_path, visit):
    part = Number("n", "What share?", 0.1091, [Slip("recall", 0.8, "That is recall.")], hints=["Count the flags."])
    write(set_of([part]), tmp_path / "x.html", key="inline")
    page = visit(tmp_path / "x.html")
    for typed, said in [
        ("80%", "That is recall"),
        ("0.1", "more digit"),
        ("<img>", "read “<”"),
        ("240/2200", "Correct"),
    ]:
        page.fill("input", typed)
        assert page.inner_text("output") == ""
        page.keyboard.press("Enter")
        assert said in page.inner_text("output")
    assert "0.1091" not in page.inner_text("main")
    page.click("summary:text('Solution')")
    assert "Answer: 0.1091" in page.inner_text("main")


def test_the_page_never_disagrees_with_the_app(tmp_path, visit):
    """It reads fewer ways of writing a number than the app does, but what it cannot read it sends back."""
    lines = (Path(__file__).parents[2] / "data" / "typed-answers.jsonl").read_text("utf-8").splitlines()
    cases = [
        (Number("n", "", case["key"]), case["typed"]) for case in map(json.loads, lines) if case["kind"] == "number"
    ]
    cases += [(Number("n", "", 12.5, unit="%"), typed) for typed in ("12.5", "12.5%", "0.125", "13")]
    cases += [(Number("n", "", Interval(2, 5)), typed) for typed in ("[2, 5]", "2 to 5", "[2,5]", "[2, 6]", "3")]
    cases += [(Number("n", "", 7, tolerance=Tolerance()), typed) for typed in ("7.0", "7.01", "undefined")]
    write(set_of(*([part] for part, _ in cases)), tmp_path / "x.html", key="inline")
    verdicts = visit(tmp_path / "x.html").evaluate(ANSWER, [(index, case[1]) for index, case in enumerate(cases)])
    read = [(part, typed, verdict) for (part, typed), verdict in zip(cases, verdicts, strict=True) if verdict[0] != "?"]
    marks = {"✓": {"correct"}, "✗": {"incorrect"}, "≈": {"incorrect", "unreadable"}}
    assert [(typed, said) for part, typed, said in read if grade(part, typed).verdict not in marks[said[0]]] == []
    assert len(read) > 0.65 * len(cases)


def test_a_students_page_has_no_answer_and_no_script(tmp_path):
    write(whole_catalog(), tmp_path / "x.html")
    source = (tmp_path / "x.html").read_text("utf-8")
    assert secrets_in(source, whole_catalog()) == []
    assert "<script" not in source


def test_a_browser_shows_every_problem_of_the_students_page_and_of_its_key(tmp_path, visit, sampled):
    some = catalog_sample(sampled, every=10)
    write(some, tmp_path / "x.html")
    assert visit(tmp_path / "x.html").locator("article").count() == len(some.pools)
    assert visit(tmp_path / "x-key.html").locator(".callout").count() == len(some.pools)
