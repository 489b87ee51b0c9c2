"""`practice`."""

import click

from drill.cli.console import require_terminal
from drill.cli.history import user_history
from drill.practice.selection import select
from drill.practice.session import Session


@click.command()
@click.argument("names", nargs=-1, metavar="[TOPIC|FAMILY|ID]...")
@click.option("--level", type=click.IntRange(1, 3), help="1 screening call, 2 on-site, 3 senior.")
@click.option("--count", type=click.IntRange(min=1), help="Stop after this many problems.")
@click.option("--seed", type=int, help="Give the same problems every time, whatever the history.")
@click.option("--plain", is_flag=True, help="Run as lines on standard input and output.")
def practice(names: tuple[str, ...], level: int | None, count: int | None, seed: int | None, plain: bool) -> None:
    """Practice everything, or a selection."""
    selection = select(names, level=level, count=count, seed=seed)
    if not plain:
        require_terminal("For pipes, scripts and screen readers, run `metric-drill practice --plain`.")
    with user_history(for_practice=True) as history:
        session = Session(history, selection)
        if plain:
            from drill.cli.plain import run_plain

            run_plain(session)
        else:
            from drill.tui.app import run_app

            run_app(history, session=session)
        for line in session.summary():
            click.echo(line)
