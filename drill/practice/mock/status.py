"""How a mock in progress stands, in the words that every view uses."""

import math

from drill.practice.mock.session import Mock
from drill.practice.mock.work import Work
from problems.kit.figures import counted, listed


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def time_left(mock: Mock) -> str:
    return f"{clock_text(math.ceil(mock.seconds_left))} left"


def pace_text(work: Work) -> str:
    if work.seconds > work.pace:
        return f"{clock_text(work.seconds - work.pace)} over target"
    return f"{clock_text(work.seconds)} of {clock_text(work.pace)} target"


def unanswered(mock: Mock) -> str:
    blank = sum(work.size - work.given for work in mock.works)
    faults = [work.syntax_error for work in mock.works if work.syntax_error]
    faults += [f"{counted(blank, 'question')} unanswered"] if blank else []
    return f"with {listed(faults) if faults else 'every question answered'}"


def standing(mock: Mock) -> str:
    where = "ended, but not graded yet" if mock.ending else time_left(mock)
    return f"{mock.interview.title}, level {mock.plan.level}, {where}"
