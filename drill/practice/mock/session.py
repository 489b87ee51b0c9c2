"""A mock in progress: the clock, the question in hand, and the work, which is saved as it goes."""

import time
from collections.abc import Callable
from datetime import date
from typing import Any

from drill.errors import UserError
from drill.practice.attempts import new_uid
from drill.practice.history import History
from drill.practice.learner import MISSED
from drill.practice.mock import rapid_fire
from drill.practice.mock.debriefs import Debrief, Ending, debrief_record, mean_credit, past_debriefs
from drill.practice.mock.marking import Marker, line_grades
from drill.practice.mock.plans import Plan, Request, interview_for
from drill.practice.mock.results import history_items, stage_result
from drill.practice.mock.work import Answer, Form, Work
from drill.practice.prompts import read_ideas
from drill.practice.sitting import BACK, HINT, HINT_COST, QUIT, SHOW, SKIP, SOLUTION, Feedback
from drill.render.verdicts import tone_of
from problems.kit.blocks import Block
from problems.kit.derivations import Derivation
from problems.kit.parts import Explain
from problems.kit.problem import Part
from problems.names import UnknownNameError

PREVIOUS, STAGES, CLOCK, FINISH = ":previous", ":stages", ":clock", ":finish"

COMMANDS = f"The commands are {HINT}, {SKIP}, {PREVIOUS}, {BACK}, {STAGES}, {CLOCK}, {FINISH} and {QUIT}."
RULES = (
    "Each stage has a pace, but only the whole is timed.",
    "There are no verdicts until the end. What cannot be read is sent back.",
    "You may skip a question, come back, and change an answer.",
    f"A hint costs {HINT_COST:.0%} of its question.",
    "When time is up, whatever you have typed is marked.",
    "Leaving pauses the clock. The debrief counts the pauses.",
)

Clock = Callable[[], float]

_NOTE = "mock"
_SAVE_EVERY_SECONDS = 3
_LONGEST_ENTRY = 5000
_RECENT_SCENARIOS = 4
# A stage that is right but for one hint still earns the harder follow-up.
_GOOD = 0.75


class Mock:
    """`place` is the stage and the part in hand. The clock runs from `start` until `pause` or `stop`.

    `at_end` is set when there is nothing left to move on to, so that a view can offer to hand in.
    """

    def __init__(self, history: History, plan: Plan, clock: Clock = time.monotonic) -> None:
        self.history, self.plan, self.uid = history, plan, new_uid()
        self.interview = interview_for(plan)
        stages = self.interview.stages
        seconds_per_weight = 60 * plan.minutes / sum(stage.weight for stage in stages)
        self.works = [Work(stage, stage.weight * seconds_per_weight) for stage in stages]
        self.works[0].open("standard")
        self.place = (0, 0)
        self.ending: Ending | None = None
        self.feedback: Feedback | None = None
        self.at_end = False
        self.shows_clock = True
        self.starts = 0
        self._clock = clock
        self._read_at: float | None = None
        self._saved_at = clock()

    @property
    def work(self) -> Work:
        return self.works[self.place[0]]

    @property
    def part(self) -> Part | None:
        """`None` in a coding stage."""
        return None if self.work.stage.task else self.work.problem.parts[self.place[1]]

    @property
    def answer(self) -> Answer:
        return self.work.answers[self.place[1]]

    @property
    def is_story(self) -> bool:
        return self.plan.scenario != rapid_fire.NAME

    @property
    def story_so_far(self) -> list[Block]:
        """The briefing and what earlier stages have stated, since the stage in hand may use any of it."""
        earlier = self.works[: self.place[0]]
        if earlier and not self.is_story:
            return []
        told = [*self.interview.briefing, *(block for work in earlier for block in work.problem.statement)]
        return [block for place, block in enumerate(told) if block not in (*told[:place], *self.work.problem.statement)]

    @property
    def seconds_left(self) -> float:
        return max(60 * self.plan.minutes - sum(work.seconds for work in self.works), 0)

    @property
    def unrated(self) -> list[tuple[Work, Explain, Answer]]:
        return [
            (work, part, answer)
            for work in self.works
            for part, answer in zip(work.problem.parts, work.answers, strict=False)
            if isinstance(part, Explain) and answer.is_given and answer.ideas is None
        ]

    def start(self) -> None:
        if not self.ending:
            self.starts += 1
            self._read_at = self._clock()
            self.save()

    def tick(self) -> None:
        """Charge the time since the last tick to the stage in hand. A view calls this about once a second."""
        if self._read_at is None:
            return
        now, left = self._clock(), self.seconds_left
        passed, self._read_at = now - self._read_at, now
        self.work.seconds += min(passed, left)
        if passed >= left:
            self._end("time ran out")
        elif now - self._saved_at >= _SAVE_EVERY_SECONDS:
            self.save()

    def pause(self) -> None:
        self.tick()
        self._read_at = None
        self.save()

    def stop(self, ending: Ending = "handed in") -> None:
        self.tick()
        self._end(self.ending or ending)

    def set_aside(self) -> bool:
        """Mark it as it stands, to make way for another. Returns whether there was anything to mark."""
        # Another copy of the program may still be sitting it, and must be able to store its own result.
        self.uid += "-aside"
        self.stop("set aside")
        return any(stage.is_answered for stage in self.finish().stages)

    def enter(self, typed: str) -> None:
        """Act on an answer or a command. An answer that the bell overtook is kept, as a draft would be."""
        command = typed.strip().lower()
        self.tick()
        self.feedback, self.at_end = None, False
        if self.ending:
            if self.part and command and not command.startswith(":"):
                self.answer.draft = typed[:_LONGEST_ENTRY]
        elif command.startswith(":"):
            self._obey(command)
        elif command and self.part:
            self._accept(self.part, typed[:_LONGEST_ENTRY])
        elif self.work.syntax_error:
            self.feedback = Feedback("unreadable", f"The program has {self.work.syntax_error}.")
        elif not self.part or self.answer.lines:
            self._move_on()
        self.save()

    def go_to(self, stage: int) -> None:
        """To the first question there that has no answer."""
        self.tick()
        if not self.ending:
            answers = self.works[stage].answers
            self._go((stage, next((place for place, answer in enumerate(answers) if not answer.is_given), 0)))
            self.feedback, self.at_end = None, False
            self.save()

    def rate(self, typed: str) -> None:
        """Tick off the ideas of the first explanation that is `unrated`."""
        _, part, answer = self.unrated[0]
        answer.ideas = sorted(read_ideas(typed, len(part.ideas)))
        self.save()

    def finish(self) -> Debrief:
        """Mark everything, and store it all at once. A mock with no answer at all is not stored."""
        assert self.ending
        marker = Marker()
        results = [stage_result(work, marker, is_whole=self.is_story) for work in self.works]
        plan, interview = self.plan, self.interview
        about = (interview.title, plan.scenario, plan.level, plan.minutes, plan.command, self.ending)
        pauses = max(self.starts - 1, 0)
        debrief = Debrief(self.uid, date.today().isoformat(), *about, pauses, list(interview.briefing), results)
        items = [
            item
            for place, (work, result) in enumerate(zip(self.works, results, strict=True))
            for item in history_items(work, result, f"{self.uid}-{place}")
        ]
        self.history.save([*items, debrief_record(debrief)] if items else [], {_NOTE: None})
        return debrief

    def save(self) -> None:
        self._saved_at = self._clock()
        state = {name: getattr(self, name) for name in _SAVED}
        facts = {"plan": vars(self.plan), "id": self.interview.id, "works": [work.stored() for work in self.works]}
        self.history.save(notes={_NOTE: {**state, **facts}})

    def _end(self, ending: Ending) -> None:
        self.ending, self._read_at = ending, None
        self.save()

    def _obey(self, command: str) -> None:
        stage, part = self.place
        if command == SKIP:
            self._move_on(is_skip=True)
        elif command == PREVIOUS and self.place != (0, 0):
            self._go((stage, part - 1) if part else (stage - 1, self._opened(stage - 1).size - 1))
        elif command == CLOCK:
            self.shows_clock = not self.shows_clock
        elif command == FINISH:
            self._end("handed in")
        elif command == HINT and self.part and self.answer.hints < len(self.part.hints):
            self.answer.hints += 1
        elif command == BACK and self.part and self.answer.lines:
            self.answer.draft = self.answer.lines.pop()
        else:
            self.feedback = Feedback("note", _REFUSALS.get(command, COMMANDS))

    def _accept(self, part: Part, typed: str) -> None:
        """Only what would cost nothing in practice is sent back. Right and wrong are taken alike."""
        answer = self.answer
        if not isinstance(part, Explain):
            if isinstance(part, Derivation):
                *_, (grade, _) = line_grades(part, [*answer.lines, typed])
            else:
                grade = Marker.before(self.works, answer).grade(part, typed, self.work.stage.stand_ins)
            if grade.free_retry:
                self.feedback = Feedback(tone_of(grade.verdict, free_retry=True), grade.message, typed, grade.position)
                return
        answer.draft = ""
        if isinstance(part, Derivation | Explain):
            answer.lines.append(typed.strip())
        else:
            answer.lines = [typed.strip()]
            self._move_on()

    def _move_on(self, *, is_skip: bool = False) -> None:
        """After an answer, to the next question that has none. A skip goes to the very next."""
        stage, part = self.place
        for later, work in enumerate(self.works[stage:], stage):
            for position in range(part + 1 if later == stage else 0, work.size):
                is_given = work.answers[position].is_given if work.answers else work.source
                if is_skip or not is_given:
                    self._go((later, position))
                    return
        self.at_end = True

    def _go(self, place: tuple[int, int]) -> None:
        self._opened(place[0])
        self.place = place

    def _opened(self, stage: int) -> Work:
        work = self.works[stage]
        if work.form is None:
            work.open(self._form(work, self.works[stage - 1]))
        return work

    def _form(self, work: Work, before: Work) -> Form:
        """A follow-up to a stage that was skipped, or is not machine-marked, is the standard one."""
        stage = work.stage
        if not (stage.easier or stage.harder) or not before.given or before.stage.task:
            return "standard"
        results = Marker.before(self.works, before.answers[0]).stage(before)
        score = mean_credit(result for result in results if result.is_checked)
        if score is not None and score >= _GOOD and stage.harder:
            return "harder"
        return "easier" if score is not None and score < MISSED and stage.easier else "standard"


_SAVED = ("uid", "place", "ending", "shows_clock", "starts")
_NOT_YET = "Answers are shown in the debrief, once you have handed in."
_REFUSALS = {
    HINT: "There are no more hints for this question.",
    BACK: "There is nothing to take back.",
    PREVIOUS: "This is the first question.",
    SHOW: _NOT_YET,
    SOLUTION: _NOT_YET,
}


def new_mock(history: History, request: Request, clock: Clock = time.monotonic) -> Mock:
    recent = [debrief.scenario for debrief in past_debriefs(history, limit=_RECENT_SCENARIOS)]
    return Mock(history, request.plan(recent), clock)


def paused_mock(history: History, clock: Clock = time.monotonic) -> Mock | None:
    """The mock that was left, or cut short by a crash. One whose questions have since changed is an error, once."""
    note: dict[str, Any] | None = history.note(_NOTE)
    if not note or note["uid"] in [debrief.uid for debrief in past_debriefs(history, limit=1)]:
        return None
    try:
        mock: Mock | None = Mock(history, Plan(**note["plan"]), clock)
    except UnknownNameError:
        mock = None
    if mock is None or mock.interview.id != note["id"] or len(mock.works) != len(note["works"]):
        history.save(notes={_NOTE: None})
        raise UserError("The paused mock cannot be resumed, as its questions have changed since. Start a new one.")
    vars(mock).update({name: note[name] for name in _SAVED}, place=tuple(note["place"]))
    for work, stored in zip(mock.works, note["works"], strict=True):
        work.restore(stored)
    return mock
