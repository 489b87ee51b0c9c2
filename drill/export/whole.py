"""Keeps a problem together on a platform that draws each question of a quiz by itself.

A variant is one question, which shows every part. No platform can put an essay inside such a question, so written
answers go in a box after it. The box is the same for every variant, so it cannot be drawn to disagree.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from drill.export import answers
from drill.export.embedded import Embedder, bullets
from drill.export.pools import Pool
from drill.export.tasks import Changes, Converted, Essay, convert
from drill.render.html import prose_html
from problems.kit.problem import Problem

_WITH_OTHERS = "A part that cannot be graded automatically in every variant becomes an essay, which you grade"


@dataclass(frozen=True)
class WholePool:
    """`parts` has each variant's. Either all the variants have an essay among them or none has, and likewise a gap."""

    pool: Pool
    parts: Sequence[Sequence[Converted]]

    @property
    def is_all_written(self) -> bool:
        return all(each.is_essay for each in self.parts[0])

    @property
    def has_box(self) -> bool:
        return any(each.is_essay for each in self.parts[0]) and not self.is_all_written

    @property
    def box_title(self) -> str:
        return f"Problem {self.pool.number}, written parts"

    @property
    def box_text(self) -> str:
        ask = f"Type your written answers to Problem {self.pool.number} here. Start each one with its part number."
        return f"<h4>{self.box_title}</h4><p>{ask}</p>"

    @property
    def box_points(self) -> float:
        share = fmean(fmean(each.is_essay for each in parts) for parts in self.parts) if self.has_box else 0
        return round(share * self._points, 2)

    @property
    def question_points(self) -> float:
        return round(self._points - self.box_points, 6)

    @property
    def _points(self) -> float:
        return self.pool.points or len(self.parts[0])

    def box_guide(self) -> str:
        """For the grader. A rubric is repeated here only if it is that of every variant."""
        rubrics = {
            tuple((each.label, tuple(answers.rubric(each.part))) for each in parts if each.is_essay)
            for parts in self.parts
        }
        where = f"See Problem {self.pool.number} for this student's questions. Its feedback has the rubrics."
        shared = rubrics.pop() if len(rubrics) == 1 else ()
        return f"<p>{where}</p>" + "".join(bullets(f"In part {label}, look for:", lines) for label, lines in shared)

    def text(
        self, page: Embedder, problem: Problem, parts: Sequence[Converted], gaps: Callable[[Converted], str]
    ) -> str:
        """`gaps` asks a part that the platform grades."""
        asked = (
            page.prompt(each.label, each.part) + (self._written(each) if each.is_essay else gaps(each))
            for each in parts
        )
        return f"<h4>Problem {self.pool.number}</h4>{page.blocks(problem.statement)}{''.join(asked)}"

    def _written(self, converted: Converted) -> str:
        where = f" Type your answer in the question titled “{self.box_title}”." if self.has_box else ""
        return f"{options_html(converted)}<p><em>{prose_html(converted.tasks[0].ask + where)}</em></p>"


def keep_whole(pool: Pool, changes: Changes, suit: Callable[[Converted], Converted] = lambda each: each) -> WholePool:
    """`suit` fits a part to the platform."""
    variants = [[suit(each) for each in convert(problem, pool.number)] for problem in pool.variants]
    written = {each.part.key for parts in variants for each in parts if each.is_essay}
    if len({frozenset(each.part.key in written for each in parts) for parts in variants}) > 1:
        # Only some variants would need the box, so there is no fair way to share out the points.
        written = {each.part.key for parts in variants for each in parts}
    alike = [[_as_essay(each) if each.part.key in written else each for each in parts] for parts in variants]
    for parts in alike:
        for each in parts:
            changes.note(each.change, each.label)
    return WholePool(pool, alike)


def _as_essay(converted: Converted) -> Converted:
    if converted.is_essay:
        return converted
    return replace(converted, tasks=[Essay.of(converted.part)], change=_WITH_OTHERS)


def options_html(converted: Converted) -> str:
    """For an answer that is typed rather than picked."""
    return "".join(f"<p>({mark}) {prose_html(text)}</p>" for mark, text in answers.lettered_options(converted.part))


def solutions_html(page: Embedder, parts: Sequence[Converted], more: Callable[[Converted], str] = lambda _: "") -> str:
    """`more` follows each part's solution."""
    return "".join(
        f"<p><strong>Part {each.label}</strong></p>{page.solution(each.part)}"
        f"{page.rubric(each.part) if each.is_essay else ''}{more(each)}"
        for each in parts
    )
