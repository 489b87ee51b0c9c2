"""Leaving a problem half answered, and picking it up again as it was."""

from collections.abc import Collection

from drill.practice.history import MISSHAPEN, History
from drill.practice.packing import pack, unpack
from drill.practice.sitting import Sitting
from drill.practice.storage.bookmarks import Bookmark
from problems import catalog
from problems.kit.problem import Problem

SITTING = "sitting"


class Place:
    """A sitting, the text that was typed but not entered, and the bookmark that stores both."""

    def __init__(self, sitting: Sitting, draft: str = "", bookmark: Bookmark | None = None) -> None:
        self.sitting, self.draft = sitting, draft
        self._bookmark = bookmark or Bookmark(sitting.uid, SITTING)
        self._packed: Problem | None = sitting.problem if bookmark else None

    @property
    def is_begun(self) -> bool:
        return bool(self.sitting.entries or self.draft.strip())

    def bookmark(self) -> Bookmark:
        """As things stand now."""
        sitting = self.sitting
        if sitting.turn is None:
            return self.abandoned()
        if self._packed is not sitting.problem:
            self._packed, self._bookmark.given = sitting.problem, pack(sitting.problem)
        state = {"family": sitting.problem.family, "draft": self.draft, "sitting": sitting.stored()}
        self._bookmark.move(pack(state), answers=[sitting.entries, self.draft])
        return self._bookmark

    def abandoned(self) -> Bookmark:
        self._bookmark.finish()
        return self._bookmark


def last_place(history: History, families: Collection[str]) -> Place | None:
    """The latest problem that was left open, among these families or of none in the catalog."""
    for bookmark in history.bookmarks(SITTING):
        try:
            place = _opened(bookmark, families)
        except MISSHAPEN:
            history.report("A half-answered problem in your history is damaged, and cannot be resumed.")
        else:
            if place is None:
                continue
            # Another copy of the program may have finished it.
            if all(attempt.score is None for attempt in history.attempts_in(place.sitting.uid)):
                return place
        bookmark.finish()
        history.save(bookmark=bookmark)
    return None


def _opened(bookmark: Bookmark, families: Collection[str]) -> Place | None:
    state = unpack(bookmark.state)
    if state["family"] in catalog.topic_by_family() and state["family"] not in families:
        return None
    return Place(Sitting.restored(unpack(bookmark.given), state["sitting"]), state["draft"], bookmark)
