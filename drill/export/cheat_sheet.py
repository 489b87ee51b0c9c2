"""The printable cheat sheet: when to use each metric, and what it hides."""

from pathlib import Path

from drill.errors import UserError
from drill.files import write_files
from drill.render.html import page
from problems.reference import CARDS, GUIDE, GUIDE_QUESTION


def cheat_sheet_html() -> str:
    return page(
        "reference/cheat-sheet.html.j2",
        title="Which metric, and what it hides",
        question=GUIDE_QUESTION,
        guide=GUIDE,
        cards=CARDS,
    )


def write_cheat_sheet(path: Path, *, force: bool = False) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(
            "The cheat sheet is a web page, so choose a name that ends in .html. A browser can print it to PDF."
        )
    write_files({path: cheat_sheet_html()}, force=force)
