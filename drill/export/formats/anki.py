"""An Anki deck with a card for each part."""

import io
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import genanki

from drill.export import answers
from drill.export.embedded import Embedder, bullets, typed_html
from drill.export.job import Job, Output
from drill.render.html import prose_html
from drill.resources import asset
from problems.families import TOPICS
from problems.kit.problem import Problem

# Never change these two. Anki takes a note type with other fields for a conflict, and stops updating its notes.
NOTE_TYPE_ID = 1_846_302_719
FIELDS = ("Id", "Topic", "Problem", "Question", "Hints", "Solution", "Hides", "Spare 1", "Spare 2", "Spare 3")


def write(job: Job) -> Output:
    templates = [{"name": "Part", "qfmt": _read("anki-front.html"), "afmt": _read("anki-back.html")}]
    fields = [{"name": name} for name in FIELDS]
    note_type = genanki.Model(NOTE_TYPE_ID, "metric-drill", fields, templates, _read("anki.css"))
    # Two colons would make a deck within a deck.
    name = job.title.replace("::", "∷")
    deck_id = 2**30 + int.from_bytes(sha256(name.encode()).digest()[:3])
    deck = genanki.Deck(
        deck_id, name, f"{typed_html(job.problems.quiz.instructions)} {job.problems.provenance}".strip()
    )
    page = Embedder()
    for _, _, problem in job.each_problem():
        for guid, values in _notes(problem, page):
            tags = [f"metric-drill::{problem.topic}::{problem.family}", f"metric-drill::level-{problem.level}"]
            deck.add_note(genanki.Note(note_type, values, tags=tags, guid=guid, due=len(deck.notes)))
    advice = "To update these cards later and keep their review history, export again with the same --seed"
    where = "" if job.request.seed is not None else ", which is in the deck's description"
    return Output({job.request.out: _packaged(deck, page.images)}, [f"{advice}{where}."])


def _read(name: str) -> str:
    return asset(f"export/{name}").read_text(encoding="utf-8")


def _notes(problem: Problem, page: Embedder) -> Iterator[tuple[str, list[str]]]:
    """Each note's GUID and fields. A card is seen alone, so it shows the parts before it, for the facts they state."""
    before = page.blocks(problem.statement)
    for position, part in enumerate(problem.parts, 1):
        label = f"{position}."
        options = "".join(f"<p>({mark}) {prose_html(text)}</p>" for mark, text in answers.lettered_options(part))
        values = [
            f"{problem.id} {part.key}",
            TOPICS[problem.topic],
            before,
            page.prompt(label, part, f"({answers.instruction(part)})") + options,
            page.blocks(part.hints),
            page.solution(part) + bullets("A good answer includes:", answers.rubric(part)),
            page.hides(problem) if part is problem.parts[-1] else "",
        ]
        # Anki acts on [sound:…] and [$]…[/$] in a field.
        fields = [value.replace("[", "&#91;") for value in values] + [""] * (len(FIELDS) - len(values))
        # Without the fingerprint, so that a corrected problem replaces the faulty one.
        yield genanki.guid_for("metric-drill", problem.id.rpartition(".")[0], part.key), fields
        before += f'<div class="earlier">{page.prompt(label, part)}</div>'


def _packaged(deck: genanki.Deck, images: dict[str, bytes]) -> bytes:
    package = io.BytesIO()
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in images]
        for path in paths:
            path.write_bytes(images[path.name])
        # Stamped with the real time, since Anki skips a note that is no newer than its own copy.
        genanki.Package(deck, paths).write_to_file(package)
    return package.getvalue()
