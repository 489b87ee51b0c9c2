"""An interview: one story and one set of numbers, explored over five or six stages."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeAlias

from problems.kit.blocks import Block
from problems.kit.expressions import Values
from problems.kit.problem import Problem

Skill: TypeAlias = Literal["clarify", "compute", "derive", "adapt", "judge", "explain", "code"]


@dataclass(frozen=True)
class Stage:
    """Each `Problem` here is vetted and issued, and its `family` and `topic` name the family that practices it.

    A stage with `easier` and `harder` is a follow-up: one of them replaces `problem` after a bad or a good answer to
    the stage before. `stand_ins` holds values for the earlier results that its parts build on, and each problem's
    `stand_in_note` offers them. They are not the keys, so they give nothing away, and an answer that follows from them
    is right.

    A coding stage has a `task` and a problem with no parts. `weight` is the stage's share of the time and the score.
    `anchors` describe answers worth 1, 2, 3 and 4 to an interviewer. `probes` maps follow-up questions to answers.
    """

    key: str
    title: str
    skill: Skill
    problem: Problem
    _: KW_ONLY
    weight: float = 1
    easier: Problem | None = None
    harder: Problem | None = None
    stand_ins: Values = field(default_factory=dict)
    task: str | None = None
    anchors: Sequence[str] = ()
    probes: Mapping[str, str] = field(default_factory=dict)

    @property
    def branches(self) -> dict[str, Problem]:
        """Each problem that this stage may ask: `standard` and, for a follow-up, `easier` and `harder`."""
        named = {"standard": self.problem, "easier": self.easier, "harder": self.harder}
        return {name: problem for name, problem in named.items() if problem}


@dataclass(frozen=True)
class Interview:
    """`briefing` sets the scene and stays at hand through every stage. `id` changes if any stage's numbers do."""

    scenario: str
    title: str
    level: int
    seed: int
    id: str
    briefing: Sequence[Block]
    stages: Sequence[Stage]
