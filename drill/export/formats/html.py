"""One offline page. With the key inline it is for self-study, and grades answers in the browser."""

import math
from typing import assert_never

from drill.export.answers import slip_message
from drill.export.job import Job, Output
from drill.export.shapes import Ends, Menus, Quantity, Selection, Written, shape_of
from drill.export.sheets import PART_VIEWS, sheets
from drill.grading.reading.arithmetic import in_percent
from drill.render.html import page, prose_html
from problems.kit.parts import Number
from problems.kit.problem import Part


def write(job: Job) -> Output:
    views = {**PART_VIEWS, "marking": _marking}
    return Output(
        {each.path: page("export/sheet.html.j2", sheet=each, title=each.title, **views) for each in sheets(job)}
    )


def _marking(part: Part) -> dict[str, object] | None:
    """What `study.js` needs to grade the part; `None` if the reader has to compare it with the solution."""
    shape = shape_of(part)
    match shape:
        case Quantity(number):
            slips = [
                {
                    "band": _band(number, trap.value),
                    "message": prose_html(slip_message(trap.slip)),
                    "convention": trap.slip.convention,
                }
                for trap in number.traps
            ]
            return {"kind": "numbers", "right": [_right_band(shape)], "slips": slips, **_scale(number)}
        case Ends(lower, upper):
            ends = [_right_band(lower), _right_band(upper)]
            return {"kind": "numbers", "right": ends, "slips": [], **_scale(lower.number)}
        case Selection(choice):
            whys = [prose_html(option.why) for option in choice.options]
            return {"kind": "choice", "right": [bool(option.right) for option in choice.options], "whys": whys}
        case Menus(_, rows, menu):
            return {"kind": "menus", "right": [entry for _, entry in rows], "menu": menu}
        case Written():
            return None
        case _:
            assert_never(shape)


def _right_band(quantity: Quantity) -> tuple[float, float] | str:
    return quantity.bounds or _band(quantity.number, quantity.number.value)


def _scale(part: Number) -> dict[str, object]:
    return {
        "unit": "%" if in_percent(part.unit) else part.unit,
        "exact": not (part.tolerance.relative or part.tolerance.absolute),
    }


def _band(part: Number, value: float) -> tuple[float, float] | str:
    """JSON has no `nan` or infinity, so those go as JavaScript prints them."""
    if not math.isfinite(value):
        return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}[str(value)]
    return value - part.tolerance.margin(value), value + part.tolerance.margin(value)
