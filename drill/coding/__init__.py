"""Testing the user's solution to a coding task. It runs in a child Python, which is no sandbox."""

from drill.coding.report import TestReport
from drill.coding.testing import run_example, run_tests

__all__ = ["TestReport", "run_example", "run_tests"]
