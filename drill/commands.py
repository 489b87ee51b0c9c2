"""Spelling a command so that the user can paste it into their shell."""

import os
import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\-]+")


def command_line(*words: str | os.PathLike[str]) -> str:
    """Join the words of a command, the program's name first, quoting those that the shell would split or expand."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(os.fspath(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    """Double quotes work in both cmd and PowerShell. `subprocess.list2cmdline` would leave `&` and `(` bare."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes before a quote, including the closing one, would escape it.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
