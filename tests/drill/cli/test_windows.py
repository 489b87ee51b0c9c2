"""What differs on Windows. Where it can be, it is simulated so that every system checks it."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import rich.console
from click.testing import CliRunner

from drill.cli import cli
from drill.coding.editor import editor_command, open_editor


def test_an_argument_is_not_expanded_as_a_path(tmp_path):
    (tmp_path / "pinball").touch()
    as_on_windows = (
        "import click.core, os, types; click.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'})\n"
        "from drill.cli import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-P", "-c", as_on_windows, "code", "p*"], cwd=tmp_path, capture_output=True
    )
    assert b"named 'p*'" in result.stderr


@pytest.mark.parametrize("command", [["list"], ["show", "mcc-from-counts"]])
@pytest.mark.parametrize("is_classic", [True, False])
def test_bold_is_left_out_in_the_classic_console(command, is_classic, monkeypatch):
    monkeypatch.setattr("drill.cli.console.sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_classic)
    assert ("\x1b[1m" in CliRunner().invoke(cli, command, color=True).stdout) != is_classic


def test_an_editor_that_is_a_script_is_found_on_the_path(tmp_path, monkeypatch):
    name, script = ("code.cmd", "@echo %1>%2") if sys.platform == "win32" else ("code", '#!/bin/sh\necho "$1" >"$2"')
    (tmp_path / name).write_text(script)
    (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("VISUAL", "code --wait")
    assert Path(editor_command()[0]).samefile(tmp_path / name)
    open_editor(editor_command(), tmp_path / "my file.py")
    assert (tmp_path / "my file.py").read_text().strip() == "--wait"
