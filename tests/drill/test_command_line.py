import subprocess
import sys
from pathlib import Path

import pytest

from drill.commands import command_line


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_shell_reads_back_the_same_words():
    words = ["plain", "Application Support/a.json", "it's", '"', "$HOME", "a&b;c", "*", "~", "", "β\\"]
    printed = subprocess.run(command_line("printf", "%s\\n", *words), shell=True, capture_output=True, check=True)
    assert printed.stdout.decode().splitlines() == words


def test_plain_words_and_paths_are_left_bare():
    assert command_line("metric-drill", "code", "roc-auc", Path("mine.py")) == "metric-drill code roc-auc mine.py"


@pytest.mark.parametrize(
    ("word", "spelled"),
    [
        (r"C:\Users\ann\a.json", r"C:\Users\ann\a.json"),
        (r"C:\Users\Ann Lee\a.json", r'"C:\Users\Ann Lee\a.json"'),
        (r"R&D\a(1).py", r'"R&D\a(1).py"'),
        ("My Folder\\", r'"My Folder\\"'),
        ("", '""'),
    ],
)
def test_words_are_quoted_for_windows(word, spelled, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = command_line("metric-drill", word)
    assert line == f"metric-drill {spelled}"
