"""A derivation: a reference route whose milestones carry the marks. The user may reach them by any route."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from problems.kit.expressions import Expr, Line, Operand, Slip, Symbol
from problems.kit.parts import Question
from problems.kit.worlds import World


@dataclass(frozen=True)
class Step:
    """One line of the reference route, and `why` it follows, in words.

    `by` is what the tests verify about the line:

    - `setup`: nothing, as it comes from the story; the family's oracle answers for it.
    - `algebra`: it equals the line before or, as a relation, has the same solutions in the unknown.
    - `derivative`: it is the derivative, in the unknown, of the latest line that is an expression.
    - `zero`: it has the same solutions as setting the latest expression to zero.
    - `limit`: it is the limit of the latest expression as the unknown grows without bound.

    A step with a `milestone` earns a mark when the user writes an equivalent line in the right `form`:

    - `any`: any, except the derivation's `start` again, or a form that a later, equivalent milestone asks for.
    - `solved`: the unknown stands alone on one side and is absent from the other.
    - `simplified`: it uses no symbol that this line lacks, has no `E[…]` that this line lacks, and is not much longer.

    `label` is printed before an expression, as in `L′(q) = …`. `sign` claims that an expression has that sign all over
    the domain; the user may add it, as in `L″ = 2 > 0`. A slip's answer is a wrong version of this line.
    """

    line: Line
    why: str
    by: Literal["setup", "algebra", "derivative", "zero", "limit"] = "algebra"
    _: KW_ONLY
    milestone: str | None = None
    form: Literal["any", "solved", "simplified"] = "any"
    label: str = ""
    sign: Literal[">", "≥", "<", "≤"] | None = None
    slips: Sequence[Slip] = ()

    def __str__(self) -> str:
        label = f"{self.label} = " if self.label else ""
        sign = f" {self.sign} 0" if self.sign else ""
        return f"{label}{self.line}{sign}"


@dataclass(frozen=True)
class Derivation(Question):
    """`start` is a line that the problem gives; it comes before the first step and earns nothing.

    `unknown` is what is solved for or differentiated in, and may be absent from a chain of identities. `symbols` and
    `moments` are as in a `Formula`, and `world` holds what else the user may write about. The prompt names
    every milestone, since the user is graded on them.
    """

    kind = "derivation"

    steps: Sequence[Step]
    symbols: Sequence[Symbol]
    unknown: Symbol | None = None
    _: KW_ONLY
    start: Line | None = None
    moments: Mapping[Expr, Operand] = field(default_factory=dict)
    world: World = field(default_factory=World)

    @property
    def milestones(self) -> list[str]:
        return [step.milestone for step in self.steps if step.milestone]

    @property
    def result(self) -> Step:
        """The step that answers the question, which a second-order check may follow."""
        return next((step for step in reversed(self.steps) if step.form != "any"), self.steps[-1])
