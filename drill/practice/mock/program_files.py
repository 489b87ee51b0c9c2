"""The file in which a coding stage is written, where there is no editor on screen."""

import tempfile
from contextlib import suppress
from pathlib import Path

from drill.coding.workspace import new_file, read_source
from drill.errors import UserError
from drill.files import write_files
from drill.practice.attempts import new_uid
from drill.practice.mock.work import Work
from problems import coding


def offer_file(work: Work) -> Path:
    """It is in the data folder or, failing that, the system's temporary one. Raises `UserError` if both fail."""
    assert work.stage.task
    if not (work.file and Path(work.file).is_file()):
        try:
            work.file = str(new_file(coding.find(work.stage.task), work.program))
        except UserError:
            work.file = str(_temporary_file(work))
    return Path(work.file)


def read_file(work: Work) -> None:
    """What was last read is kept while the file is missing, as it may be in the middle of a save."""
    if work.file:
        with suppress(UserError):
            work.source = work.edited(read_source(Path(work.file)))


def _temporary_file(work: Work) -> Path:
    try:
        path = Path(tempfile.gettempdir()) / f"{work.stage.task}-{new_uid()[:8]}.py"
    except OSError as error:
        raise UserError("There is no folder in which a file can be written.") from error
    write_files({path: work.program})
    return path
