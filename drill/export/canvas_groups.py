"""A pool as groups of Canvas questions. Canvas draws one question from each group, and each group by itself.

The only question with several typed answers is the one of blanks, which matches text. A numerical question has a true
tolerance, but grades one number. So a pool is either kept whole, in blanks, or split into its parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from drill.export import answers, qti
from drill.export.blanks import as_blanks
from drill.export.elements import element
from drill.export.embedded import Embedder, bullets
from drill.export.pools import Pool
from drill.export.tasks import Band, Changes, Converted, Essay, Numeric, Task, Word, convert, decimal
from drill.export.whole import WholePool, keep_whole, options_html, solutions_html
from drill.render.html import prose_html
from problems.kit.figures import number
from problems.kit.problem import Problem

# A numerical question rounds what is typed to four places.
_FINEST = 1e-4
_LARGEST_SCALE = 10**12
_HOW_TO_TYPE = (
    "<p><em>Blanks are matched as text. Round as asked, and do not type units, fractions or arithmetic.</em></p>"
)


@dataclass(frozen=True)
class _Item:
    task: Task | qti.Blanks
    text: str
    feedback: str


def whole_groups(pool: Pool, ident: str, page: Embedder, changes: Changes) -> Iterator[Element]:
    """A group of whole problems, then the box for their written parts."""
    whole = keep_whole(pool, changes, as_blanks)
    questions = [_whole_question(whole, page, *each) for each in zip(pool.variants, whole.parts, strict=True)]
    yield _group(f"{ident}_{pool.number}", f"Problem {pool.number}", whole.question_points, questions)
    if whole.has_box:
        box = _Item(Essay(""), whole.box_text, whole.box_guide())
        yield _group(f"{ident}_{pool.number}_written", whole.box_title, whole.box_points, [box])


def split_groups(pool: Pool, ident: str, page: Embedder, changes: Changes) -> Iterator[Element]:
    """A group for each part, whose questions repeat the problem's data and its earlier prompts."""
    asked: defaultdict[tuple[int, int], list[_Item]] = defaultdict(list)
    for problem in pool.variants:
        parts = convert(problem, pool.number)
        for position, each in enumerate(parts):
            changes.note(each.change, each.label)
            opening = page.blocks(problem.statement) + "".join(map(page.elsewhere, parts[:position]))
            for index, task in enumerate(each.tasks):
                task, change = _suited(task) if isinstance(task, Numeric) else (task, "")
                changes.note(change, each.label)
                text = f"{opening}{page.prompt(each.label, each.part)}<p><em>{prose_html(task.ask)}</em></p>"
                asked[position + 1, index + 1].append(_Item(task, text, _feedback(page, problem, each, task)))
    tasks_in = Counter(position for position, _ in asked)
    for (position, index), questions in sorted(asked.items()):
        worth = (pool.points or len(tasks_in)) / len(tasks_in) / tasks_in[position]
        which = f" ({index} of {tasks_in[position]})" if tasks_in[position] > 1 else ""
        title = f"Problem {pool.number}.{position}{which}"
        yield _group(f"{ident}_{pool.number}_{position}_{index}", title, round(worth, 4), questions)


def _group(ident: str, title: str, points: float, questions: Sequence[_Item]) -> Element:
    items = (
        qti.item(
            each.task,
            ident=f"{ident}_v{variant}",
            title=f"{title}, variant {variant}" if len(questions) > 1 else title,
            points=points,
            text=each.text,
            feedback=each.feedback,
        )
        for variant, each in enumerate(questions, 1)
    )
    worth = element("selection_extension", element("points_per_item", decimal(points)))
    selection = element("selection_ordering", element("selection", element("selection_number", "1"), worth))
    return element("section", selection, *items, ident=ident, title=title)


def _whole_question(whole: WholePool, page: Embedder, problem: Problem, parts: Sequence[Converted]) -> _Item:
    text = whole.text(page, problem, parts, _blanks_html)
    feedback = solutions_html(page, parts, _blanks_feedback) + page.hides(problem)
    blanks = {name: blank.accepted for each in parts for name, blank in _blanks(each).items()}
    return _Item(blanks, text + _HOW_TO_TYPE, feedback) if blanks else _Item(Essay(""), text, feedback)


def _blanks(converted: Converted) -> dict[str, Word]:
    tasks = enumerate(converted.tasks, 1)
    name = converted.label.replace(".", "_")
    return {f"part_{name}_{index}": task for index, task in tasks if isinstance(task, Word)}


def _blanks_html(converted: Converted) -> str:
    asked = (f"<p><em>{prose_html(blank.ask)}</em> [{name}]</p>" for name, blank in _blanks(converted).items())
    return options_html(converted) + "".join(asked)


def _blanks_feedback(converted: Converted) -> str:
    return bullets("Common mistakes:", [f"{slip}: {message}" for slip, message in answers.known_slips(converted.part)])


def _suited(task: Numeric) -> tuple[Numeric, str]:
    """Scaled up until Canvas's rounding cannot move a right answer out of its band."""
    if abs(task.right.center) <= task.right.margin:
        return task, "Canvas reads any text that is not a number as 0, and 0 is the correct answer in some variants"
    scale = 1
    while scale < _LARGEST_SCALE and not _survives_rounding(_scaled(task.right, scale)):
        scale *= 1000
    if scale == 1:
        return task, ""
    ask = f"{task.ask} Multiply your answer by {scale:,} before you enter it."
    scaled = replace(
        task, ask=ask, right=_scaled(task.right, scale), slips=[_scaled(each, scale) for each in task.slips]
    )
    return scaled, "Canvas keeps four decimal places, so students multiply a small answer by 1,000 or more"


def _survives_rounding(band: Band) -> bool:
    return band.margin >= _FINEST or abs(round(band.center, 4) - band.center) <= band.margin < 1e-9 * abs(band.center)


def _scaled(band: Band, scale: int) -> Band:
    return replace(band, center=band.center * scale, margin=band.margin * scale)


def _feedback(page: Embedder, problem: Problem, asked: Converted, task: Task) -> str:
    html = page.solution(asked.part)
    if isinstance(task, Essay):
        html += page.rubric(asked.part)
    if isinstance(task, Numeric):
        if number(task.right.center) not in answers.full_key(asked.part):
            html += f"<p>The number to enter is {number(task.right.center)}.</p>"
        html += bullets("Common mistakes:", [f"{number(slip.center)}: {slip.feedback}" for slip in task.slips])
    return html + (page.hides(problem) if asked.part is problem.parts[-1] else "")
