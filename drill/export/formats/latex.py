"""One self-contained file for pdflatex."""

from drill.export.job import Job, Output
from drill.export.sheets import paper_notices, sheets, typed_up
from drill.render.latex import MISSING, blocks_latex, escape_latex, prose_latex


def write(job: Job) -> Output:
    files = {
        sheet.path: typed_up(sheet, "sheet.tex.j2", text=escape_latex, prose=prose_latex, blocks=blocks_latex)
        for sheet in sheets(job, on_paper=True)
    }
    if any(MISSING in source for source in files.values()):
        notice = "Some characters are not in pdflatex's fonts, and print as codes like [U+8A55]. HTML can show them."
        return Output(files, [notice, *paper_notices(job)])
    return Output(files, paper_notices(job))
