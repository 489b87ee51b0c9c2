"""Opening the user's history for one command, and closing it with nothing lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from drill.errors import UserError
from drill.practice.history import History
from drill.practice.storage.errors import StorageError

# Where release 0.1.0 kept coding results, the half-answered problem and the paused mock.
_RELEASED_NOTES = ("coding", "resume", "mock")


@contextmanager
def opened_history(tell: Callable[[str], object], *, for_practice: bool = False) -> Iterator[History]:
    """At the end, `tell` is given whatever news of the history no view has taken."""
    history = History.open_for_practice() if for_practice else History.open()
    try:
        upgrade(history)
        yield history
    finally:
        history.close()
        if history.waiting:
            _rescue(history)
        for message in history.news():
            tell(message)


def upgrade(history: History) -> None:
    for name in filter(history.has_note, _RELEASED_NOTES):
        from drill.practice.upgrading import upgrade_note

        # The note stays until a launch that can write.
        with suppress(StorageError):
            upgrade_note(history, name)


def _rescue(history: History) -> None:
    """Answers that the history never took may still fit in a file of their own."""
    from drill.commands import command_line
    from drill.practice.backups import back_up_unsaved

    with suppress(UserError):
        command = command_line("metric-drill", "restore", back_up_unsaved(history))
        history.report(f"The unsaved answers are in a backup. To add them to your history later: {command}")
