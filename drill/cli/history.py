"""The user's history, as the commands use it."""

from contextlib import AbstractContextManager

import click

from drill.practice.history import History
from drill.practice.opening import opened_history


def user_history(*, for_practice: bool = False) -> AbstractContextManager[History]:
    return opened_history(_warn, for_practice=for_practice)


def echo_news(history: History) -> None:
    """Say what has gone wrong with the history since this was last called."""
    for message in history.news():
        _warn(message)


def _warn(message: str) -> None:
    click.echo(message, err=True)
