"""Reads typed text and gives verdicts. docs/answers.md says what may be typed."""

from drill.grading.checks import check_formula, check_number, check_step, warm_up
from drill.grading.derivations.pages import Progress
from drill.grading.derivations.progress import add_line, credit, show_next, take_back, unmarked
from drill.grading.parts import grade, preview
from drill.grading.verdicts import Grade, Preview

__all__ = [
    "Grade",
    "Preview",
    "Progress",
    "add_line",
    "check_formula",
    "check_number",
    "check_step",
    "credit",
    "grade",
    "preview",
    "show_next",
    "take_back",
    "unmarked",
    "warm_up",
]
