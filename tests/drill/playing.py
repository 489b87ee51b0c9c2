"""Ways for tests to act as a user."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from drill.cli import cli
from drill.practice.attempts import Attempt, new_uid
from problems import catalog
from problems.kit.keys import key_text
from problems.kit.parts import Explain

COMMAND = [sys.executable, "-P", "-m", "drill"]


def run(*arguments, stdin="", **options):
    """The real program, in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options
    )


def call(*arguments, stdin=""):
    """The same command line in this process, which is far quicker."""
    return CliRunner().invoke(cli, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def start(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], encoding="utf-8", env=environment, **pipes, **options)


def stored_answers():
    return json.loads(call("stats", "--json").stdout)["attempts"]


def right_entries(part):
    if not isinstance(part, Explain):
        return key_text(part).splitlines()
    keys = [key_text(follow_up.part) for follow_up in part.route()]
    return [part.model_answer, *keys, "all"]


def right_lines(family, seeds):
    """Every line that solves these variants, as `practice --seed` gives them."""
    problems = [catalog.find(family).issue(seed) for seed in seeds]
    return [entry for problem in problems for part in problem.parts for entry in right_entries(part)]


def solve(session):
    while session.sitting.turn:
        part = session.sitting.turn.part
        for entry in right_entries(part):
            session.enter(entry)
        assert session.sitting.turn is None or session.sitting.turn.part is not part


def result(family, score, **details):
    """The one attempt that stands for a whole problem."""
    found = catalog.find(family)
    outcome = "correct" if score else "incorrect"
    facts = {"part": "a", "kind": "number", "outcome": outcome, "credit": score, "score": score, **details}
    return Attempt(new_uid(), f"{family}.0.{new_uid()[:8]}", family, found.topic, found.level, **facts)


def fill_disk(history, pages=1):
    """SQLite never sets its limit below the file's size."""
    history._file.read(lambda connection: connection.execute(f"PRAGMA max_page_count = {pages}"))
