"""A row for each part, safe to open in a spreadsheet."""

import csv
import io
import re

from drill.export.answers import accepted_range, lettered_options
from drill.export.job import Job, Output
from drill.render.text import blocks_text, reveal_text
from problems.kit.keys import answer_format, key_text
from problems.kit.problem import LETTERS, Part
from problems.kit.solutions import solution

COLUMNS = (
    *("slot", "variant", "points", "id", "family", "topic", "level", "statement"),
    *("part", "key", "kind", "prompt", "options", "format", "answer", "lowest", "highest", "solution"),
    *("hides", "quiz", "source"),
)
# What a spreadsheet would run as a formula, or turn into a date.
_ACTED_ON = re.compile(r"\s*[=+\-@]|\d+[/:-]\d+([/:-]\d+)?$")


def write(job: Job) -> Output:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for pool, variant, problem in job.each_problem():
        before = [pool.number, variant, pool.points, problem.id, problem.family, problem.topic, problem.level]
        before.append(_inert(blocks_text(problem.statement)))
        after = [_inert(reveal_text(problem.hides)), _inert(job.title), job.problems.provenance]
        for letter, part in zip(LETTERS, problem.parts, strict=False):
            writer.writerow([*before, letter, *_cells(part), *after])
    # Excel reads UTF-8 only after a byte-order mark.
    return Output({job.request.out: text.getvalue().encode("utf-8-sig")})


def _cells(part: Part) -> list[str]:
    bounds = accepted_range(part)
    options = "\n".join(f"({letter}) {text}" for letter, text in lettered_options(part))
    texts = [part.key, part.kind, blocks_text([*part.context, part.prompt]), options, answer_format(part)]
    return [
        *map(_inert, texts),
        key_text(part) if bounds else _inert(key_text(part)),
        *([f"{bound:.10g}" for bound in bounds] if bounds else ["", ""]),
        _inert(blocks_text(solution(part))),
    ]


def _inert(text: str) -> str:
    return f"'{text}" if _ACTED_ON.match(text) else text
