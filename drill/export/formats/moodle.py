"""Moodle XML: a category of variants for each slot. A variant is one cloze question."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import lcm
from typing import assert_never
from xml.etree.ElementTree import Element

from drill.export.elements import document, element
from drill.export.embedded import Embedder, typed_html
from drill.export.job import Job, Output
from drill.export.shapes import Menus
from drill.export.tasks import Band, Changes, Converted, Essay, Numeric, Pick, Task, Word, decimal
from drill.export.whole import WholePool, keep_whole, solutions_html
from drill.render.html import prose_html
from problems.kit.figures import counted
from problems.kit.problem import LETTERS, Problem

_NEXT = (
    "Import this file into Moodle's question bank. Then create a quiz, and add one random question from each numbered "
    "category. Importing the file twice creates duplicates."
)
_BOXES = (
    "Moodle cannot put an essay inside a cloze question. The cloze question shows every part, and written answers go "
    "in an essay question, which is in the next category. Put the two on one page, do not shuffle the quiz, and use "
    "deferred feedback. Grade essays from the review of an attempt, where the cloze question's feedback has the rubric."
)


def write(job: Job) -> Output:
    changes = Changes()
    instructions = typed_html(job.problems.quiz.instructions)
    quiz = element("quiz", _category([job.title], instructions))
    has_boxes = False
    for pool in job.problems.pools:
        whole = keep_whole(pool, changes)
        has_boxes |= whole.has_box
        # A list, since `extend` would turn any error in a generator, even an interrupt, into a TypeError.
        quiz.extend(list(_pool(job, whole)))
    notices = [*changes.notices(), *([_BOXES] if has_boxes else []), _NEXT]
    return Output({job.request.out: document(quiz, job.problems.provenance)}, notices)


def _pool(job: Job, whole: WholePool) -> Iterator[Element]:
    pool = whole.pool
    name = f"{str(pool.number).zfill(len(str(len(job.problems.pools))))} {pool.family.name}"
    yield _category([job.title, f"{name} ({counted(whole.question_points, 'point')})"])
    for (variant, problem), parts in zip(job.variants_of(pool), whole.parts, strict=True):
        yield _question(whole, f"Problem {pool.number}, variant {variant}: {problem.id}", problem, parts)
    if whole.has_box:
        yield _category([job.title, f"{name}, written ({counted(whole.box_points, 'point')})"])
        yield element(
            "question",
            element("name", element("text", whole.box_title)),
            _html("questiontext", whole.box_text, _embedder()),
            *_essay_fields(whole.box_points, _html("graderinfo", whole.box_guide(), _embedder())),
            type="essay",
        )


def _category(names: Sequence[str], information: str = "") -> Element:
    # A doubled slash is a literal one, once spaced from a separator. Moodle would strip what looks like a tag.
    escaped = (name.replace("/", "//").replace("<", "&lt;").replace(">", "&gt;") for name in names)
    path = "/".join(f"{' ' * name.startswith('/')}{name}{' ' * name.endswith('/')}" for name in escaped)
    return element(
        "question",
        element("category", element("text", f"$course$/top/{path}")),
        element("info", element("text", information), format="html"),
        type="category",
    )


def _question(whole: WholePool, name: str, problem: Problem, parts: Sequence[Converted]) -> Element:
    # Weights must be whole numbers, and each part is worth the same however many gaps it has.
    weight = lcm(*map(_gap_count, parts))
    page, feedback, guide = _embedder(), _embedder(), _embedder()
    fields = [
        _html("questiontext", whole.text(page, problem, parts, partial(_asked, weight)), page),
        _html("generalfeedback", solutions_html(feedback, parts) + feedback.hides(problem), feedback),
    ]
    if whole.is_all_written:
        fields += _essay_fields(whole.question_points, _html("graderinfo", solutions_html(guide, parts), guide))
    return element(
        "question",
        element("name", element("text", name)),
        *fields,
        element("tags", element("tag", element("text", problem.topic))),
        type="essay" if whole.is_all_written else "cloze",
    )


def _essay_fields(points: float, guide: Element) -> list[Element]:
    settings = {
        "defaultgrade": decimal(points),
        "responseformat": "editor",
        "responserequired": "1",
        "responsefieldlines": "15",
        "attachments": "0",
        "attachmentsrequired": "0",
    }
    return [*(element(tag, value) for tag, value in settings.items()), guide]


def _embedder() -> Embedder:
    """Each field of a question carries its own images."""
    return Embedder("@@PLUGINFILE@@/")


def _html(tag: str, text: str, page: Embedder) -> Element:
    files = (
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in page.images.items()
    )
    return element(tag, element("text", text), *files, format="html")


def _gap_count(converted: Converted) -> int:
    return sum(len(task.rows) if isinstance(task, Menus) else 1 for task in converted.tasks)


def _asked(weight: int, converted: Converted) -> str:
    each = weight // _gap_count(converted)
    return "".join(f"<p><em>{prose_html(task.ask)}</em></p>{_gaps(task, each)}" for task in converted.tasks)


def _gaps(task: Task, weight: int) -> str:
    def gap(kind: str, alternatives: Iterable[str]) -> str:
        return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"

    match task:
        case Numeric(_, right, slips):
            # The first match wins, so the right answer leads and the catch-all ends.
            traps = (f"%0%{_band(slip)}#{_in_gap(slip.feedback)}" for slip in slips)
            return f"<p>{gap('NUMERICAL', [f'={_band(right)}#Correct.', *traps, '*#Incorrect.'])}</p>"
        case Word(_, accepted):
            return f"<p>{gap('SHORTANSWER', (f'={word}' for word in accepted))}</p>"
        case Pick(_, choice):
            options = (
                f"{'=' * bool(option.right)}({letter}) {_in_gap(option.text)}#{_in_gap(option.why)}"
                for letter, option in zip(LETTERS, choice.options, strict=False)
            )
            return f"<div>{gap('MULTIRESPONSE' if choice.several else 'MULTICHOICE_V', options)}</div>"
        case Menus(_, rows, places):
            menus = ((row, ("=" * (place == right) + place for place in places)) for row, right in rows)
            return "".join(f"<p>{prose_html(row)}: {gap('MULTICHOICE', menu)}</p>" for row, menu in menus)
        case Essay():
            return ""
        case _:
            assert_never(task)


def _band(band: Band) -> str:
    return f"{decimal(band.center)}:{decimal(band.margin, 10)}"


def _in_gap(text: str) -> str:
    """Moodle decodes entities in a gap once, after it has cut the gap up at `}`, `~` and `#`."""
    escaped = str(prose_html(text)).replace("\\", "&#92;").replace("&", "&amp;").replace("#", r"\#")
    return escaped.replace("{", "&#123;").replace("}", "&#125;").replace("~", "&#126;")
