"""How far the user has got with each coding task."""

from dataclasses import replace

from drill.practice.attempts import CODING, Attempt, Record, digest_of, new_uid
from drill.practice.history import History, Item
from drill.practice.learner import caught_up


def best_credits(history: History) -> dict[str, float]:
    """For each task that has been tested, the largest share of its levels that a solution has passed."""
    return dict(sorted(history.read_records(read_result, CODING)))


def read_result(record: Record) -> tuple[str, float]:
    return str(record.body["task"]), float(record.body["credit"])


def result_record(task: str, credit: float) -> Record:
    return Record(CODING, {"task": task, "credit": credit}, uid=digest_of(CODING, task, float(credit)))


def keep_result(history: History, task: str, credit: float) -> None:
    items: list[Item] = [result_record(task, credit)] if credit else []
    if credit == 1:
        items += _avoided_slips(history, task)
    history.save(items)


def _avoided_slips(history: History, task: str) -> list[Attempt]:
    """A solution that passes has avoided the slips that a mock found in this task."""
    habits = {slip: habit for slip, habit in caught_up(history).habits.items() if habit.task == task and habit.open}
    if not habits:
        return []
    attempt = Attempt(new_uid(), task, "", "", 0, task, "code", "correct", credit=1, source=CODING)
    return [replace(attempt, traps=" ".join(habits))]
