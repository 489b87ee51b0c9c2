"""The line that says when answers are not being saved."""

from weakref import WeakKeyDictionary

from rich.text import Text
from textual.widgets import Static

from drill.practice.history import History

_NOTICE_SECONDS = 20
# Each notice pops up once, on whichever screen is open.
_notices_shown: WeakKeyDictionary[History, int] = WeakKeyDictionary()


class HistoryWarning(Static):
    def __init__(self) -> None:
        super().__init__(id="warning")
        self.display = False

    def show(self, history: History) -> None:
        if self.display or history.warning:
            self.update(Text(history.warning))
            self.display = bool(history.warning)
        if fresh := history.notices[_notices_shown.get(history, 0) :]:
            _notices_shown[history] = len(history.notices)
            self.notify("\n".join(fresh[:3]), severity="warning", markup=False, timeout=_NOTICE_SECONDS)
