"""The stored place in a problem or a mock that is not over. Two copies of the program never overwrite each other's."""

import sqlite3
import time
from dataclasses import dataclass, field

from drill.practice.attempts import digest_of, new_uid


@dataclass(eq=False)
class Bookmark:
    """`given` is the packed problem or interview, and `state` the packed work on it. Both are `None` once it is over.

    `digest` stands for the answers in `state`. When two copies both change the answers, the later one to save moves to
    a bookmark of its own. One that is over keeps its row, so that no backup brings it back.
    """

    uid: str = field(default_factory=new_uid)
    kind: str = ""
    at: float = 0
    digest: str = ""
    state: bytes | None = None
    given: bytes | None = None
    # What the file held when this copy last read or wrote it.
    _stored_digest: str | None = None
    _stored_given: bytes | None = None

    @classmethod
    def as_stored(cls, uid: str, kind: str, at: float, digest: str, state: bytes, given: bytes) -> "Bookmark":
        return cls(uid, kind, at, digest, state, given, digest, given)

    def move(self, state: bytes, answers: object) -> None:
        self.at, self.state, self.digest = time.time(), state, digest_of(answers)

    def finish(self) -> None:
        self.state = self.given = None

    def write(self, connection: sqlite3.Connection) -> None:
        """Call it in a transaction, and then `note_stored` once that has committed."""
        row = connection.execute("SELECT digest, state IS NULL FROM bookmarks WHERE uid = ?", [self.uid]).fetchone()
        is_overtaken = row is not None and (row[1] or row[0] not in (self._stored_digest, self.digest))
        if is_overtaken and (self.state is None or self.digest == self._stored_digest):
            # The other copy has the newer work, and this one has nothing to add.
            return
        if is_overtaken:
            self.uid, row = new_uid(), None
        if row and self.given is self._stored_given:
            change = "UPDATE bookmarks SET at = ?, digest = ?, state = ? WHERE uid = ?"
            connection.execute(change, [self.at, self.digest, self.state, self.uid])
        elif row or self.state:
            connection.execute("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?, ?)", self.row)

    def note_stored(self) -> None:
        self._stored_digest, self._stored_given = self.digest, self.given

    def merge(self, connection: sqlite3.Connection) -> None:
        """Add it from a backup, unless this history has since finished it or taken it further."""
        row = connection.execute("SELECT digest, at, state FROM bookmarks WHERE uid = ?", [self.uid]).fetchone()
        if row and row[2] and row[0] != self.digest and row[1] < self.at:
            self.uid = digest_of(self.uid, self.digest)
        connection.execute("INSERT OR IGNORE INTO bookmarks VALUES (?, ?, ?, ?, ?, ?)", self.row)

    @property
    def row(self) -> tuple[object, ...]:
        return self.uid, self.kind, self.at, self.digest, self.state, self.given
