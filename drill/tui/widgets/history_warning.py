"""The line that says when answers are not being saved."""

from rich.text import Text
from textual.widgets import Static

from drill.practice.history import History


class HistoryWarning(Static):
    def __init__(self) -> None:
        super().__init__(id="warning")
        self.display = False

    def show(self, history: History) -> None:
        if self.display or history.warning:
            self.update(Text(history.warning))
            self.display = bool(history.warning)
