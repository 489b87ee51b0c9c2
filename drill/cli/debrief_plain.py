"""A mock's debrief as lines of text."""

import textwrap
from collections.abc import Iterable, Sequence

import click

from drill.cli.console import text_width
from drill.practice.mock import report
from drill.practice.mock.debriefs import Debrief
from drill.practice.mock.report import Aside, Heading, Item, Prompt, Remark, Verbatim
from drill.render.prose import printable
from drill.render.text import blocks_text
from problems.kit.problem import LETTERS


def echo_debrief(debrief: Debrief, past: Sequence[Debrief]) -> None:
    """The summary comes last, where a terminal leaves it in view."""
    summary, *stages = report.chapters(debrief, past)
    click.echo(f"Debrief · {debrief.title} · {report.caption(debrief)}")
    for chapter in (*stages, summary):
        click.echo(f"\n{chapter.title}\n{'=' * len(chapter.title)}\n")
        click.echo(items_text([*chapter.first, *chapter.second], text_width()))
    click.echo(f"\nThe same interview again: {debrief.again}")


def items_text(items: Iterable[Item], width: int | None) -> str:
    gaps = {Verbatim: "\n", Remark: "\n"}
    return "".join(gaps.get(type(item), "\n\n") + _item_text(item, width) for item in items).strip("\n")


def _item_text(item: Item, width: int | None) -> str:
    inner = width and max(width - 3, 1)
    match item:
        case Heading(text):
            return blocks_text([text], width)
        case Prompt(text, options):
            rows = (f"({letter}) {option}" for letter, option in zip(LETTERS, options, strict=False))
            return "\n".join([blocks_text([text], width), *(_indented(blocks_text([row], inner)) for row in rows)])
        case Verbatim(text):
            return _indented(printable(text).rstrip())
        case Remark(_, text):
            return _indented(blocks_text([text], inner))
        case Aside(title, items):
            return _indented(f"{title}:\n{items_text(items, inner)}")
    return blocks_text([item], width)


def _indented(text: str) -> str:
    return textwrap.indent(text, "   ")
