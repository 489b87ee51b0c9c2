"""One offline page. With the key inline it is for self-study, and marks answers in the browser."""

import math

from drill.export.answers import accepted_range, row_menus, slip_message
from drill.export.job import Job, Output
from drill.export.sheets import PART_VIEWS, sheets
from drill.grading.reading.arithmetic import in_percent
from drill.render.html import page, prose_html
from problems.kit.parts import Choice, Interval, Moves, Number, Order
from problems.kit.problem import Part


def write(job: Job) -> Output:
    views = {**PART_VIEWS, "marking": _marking}
    return Output(
        {each.path: page("export/sheet.html.j2", sheet=each, title=each.title, **views) for each in sheets(job)}
    )


def _marking(part: Part) -> dict[str, object] | None:
    """What `study.js` needs to mark the part; `None` if the reader has to compare it with the solution."""
    match part:
        case Number(answer=Interval(low, high, any_point=False)):
            return {"kind": "numbers", "right": [_band(part, low), _band(part, high)], "slips": [], **_scale(part)}
        case Number():
            slips = [
                {
                    "band": _band(part, trap.value),
                    "message": prose_html(slip_message(trap.slip)),
                    "convention": trap.slip.convention,
                }
                for trap in part.traps
            ]
            right = accepted_range(part) or _band(part, part.value)
            return {"kind": "numbers", "right": [right], "slips": slips, **_scale(part)}
        case Choice():
            whys = [prose_html(option.why) for option in part.options]
            return {"kind": "choice", "right": [bool(option.right) for option in part.options], "whys": whys}
        case Order() | Moves():
            menu, entries = row_menus(part)
            return {"kind": "menus", "right": entries, "menu": menu}
    return None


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
