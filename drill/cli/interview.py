"""`interview`: a handout and a guide, for interviewing someone else."""

import secrets
from pathlib import Path

import click

from problems import scenarios

_MINUTES = click.IntRange(10, 120)


@click.command(epilog="\n".join(["\b", "Scenarios:", *(f"  {name}" for name in scenarios.names())]))
@click.option(
    "--out", "-o", required=True, type=click.Path(path_type=Path), metavar="FOLDER", help="The folder to write to."
)
@click.option("--scenario", default="card-fraud", show_default=True, metavar="NAME", help="One of the scenarios below.")
@click.option(
    "--level",
    type=click.IntRange(1, 3),
    default=2,
    show_default=True,
    help="1 is a screening call, 2 an on-site and 3 a senior round.",
)
@click.option(
    "--minutes", type=_MINUTES, default=45, show_default=True, help="The length. A shorter interview has fewer stages."
)
@click.option(
    "--seed", type=int, help="Makes the pack repeatable. By default it is random, and only the guide shows it."
)
@click.option("--force", is_flag=True, help="Replace existing files.")
def interview(out: Path, scenario: str, level: int, minutes: int, seed: int | None, force: bool) -> None:
    """Write a candidate's handout and an interviewer's guide.

    Run it again with the same options to get an equivalent interview with new numbers.
    """
    from drill.export.pack import GUIDE, HANDOUT, write_pack
    from drill.practice.mock.plans import Plan

    write_pack(Plan(scenario, minutes, level, secrets.randbits(80) if seed is None else seed), out, force=force)
    click.echo(f"Wrote {click.format_filename(out / HANDOUT)}, to share with the candidate.")
    click.echo(f"Wrote {click.format_filename(out / GUIDE)}, which has the answers. Do not show it on a shared screen.")
