"""The coding task that ends an interview, and the check that ties it to the interview's numbers."""

import math
from dataclasses import dataclass

from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.scenarios._parts import asking, figures


@dataclass(frozen=True)
class Exercise:
    """A coding task, and a check on it: the library's result on this interview's data, and the same found by hand."""

    task: str
    family: str
    lead_in: str
    measure: str
    from_rows: float
    by_hand: float

    @property
    def problem(self) -> Problem:
        hides = Reveal(
            "Test the code first on a case that you can compute by hand. On this interview's data, both methods must "
            f"give the same value for {self.measure}.",
            [figures({"By code": self.from_rows, "By hand": self.by_hand})],
            {"the two agree": math.isclose(self.from_rows, self.by_hand)},
        )
        return asking(self.family, {}, [self.lead_in], [], hides)
