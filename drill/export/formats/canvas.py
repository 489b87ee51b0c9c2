"""A Canvas quiz as a QTI 1.2 package."""

import io
from collections.abc import Sequence
from hashlib import sha256
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from drill.export import qti
from drill.export.canvas_groups import split_groups, whole_groups
from drill.export.elements import document, element
from drill.export.embedded import Embedder, typed_html
from drill.export.job import Job, Output
from drill.export.tasks import Changes
from drill.render.png import plot_png

_WHOLE = (
    "Each variant is one question with a blank for each part, so a student sees the same numbers in every part. "
    "Canvas matches a blank as text, so each numeric part says how to round. Its blank accepts every value that is "
    "rounded that way and is within the tolerance, and the exact answer to as many as ten significant figures. "
    "To use numerical questions instead, which accept any rounding but are drawn separately, add --split-parts."
)
_BOXES = (
    "Written parts are shown with their problem, and answered in an essay question that follows it. In SpeedGrader, "
    "the rubric for a student's variant is in the feedback of the question above the essay."
)
_SPLIT = "Each part is a separate question, which repeats the problem's data and its earlier parts."
_APART = (
    "Canvas draws each question separately, so a student may get different numbers in two parts of one problem, and "
    "have to redo an earlier part. Leave out --split-parts to keep each problem together."
)
_FEEDBACK = (
    "Common mistakes and rubrics are in the general feedback, because Canvas gives credit for any number that has its "
    "own feedback. The quiz is set to hide results from students. Show them after it closes."
)


def write(job: Job) -> Output:
    # Canvas updates a quiz whose ident it has seen, so that depends on what was drawn.
    drawn = [problem.id for pool in job.problems.pools for problem in pool.variants]
    ident = "quiz" + sha256(repr((job.title, drawn, job.request.split_parts)).encode()).hexdigest()[:20]
    page, changes = Embedder("%24IMS-CC-FILEBASE%24/images/", "png", plot_png), Changes()
    # With one variant nothing is drawn, so a problem stays together even in numerical questions.
    is_drawn = job.problems.quiz.variants > 1
    is_whole = is_drawn and not job.request.split_parts
    groups: list[Element] = []
    for pool in job.problems.pools:
        groups += (whole_groups if is_whole else split_groups)(pool, ident, page, changes)
        job.progress("Writing", pool.number * len(pool.variants), job.problems.size)
    sections = element("section", *groups, ident="root_section")
    assessment = element("assessment", qti.metadata(cc_maxattempts="1"), sections, ident=ident, title=job.title)
    quiz = element("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    images = {f"images/{name}": content for name, content in page.images.items()}
    files = {
        "imsmanifest.xml": document(_manifest(ident, list(images))),
        f"{ident}/{ident}.xml": document(quiz, job.problems.provenance),
        f"{ident}/assessment_meta.xml": document(_settings(job, ident)),
        **images,
    }
    layout = [_WHOLE] if is_whole else [f"{_SPLIT} {_APART}" if is_drawn else _SPLIT]
    boxes = [_BOXES] if is_whole and len(groups) > len(job.problems.pools) else []
    return Output({job.request.out: _zipped(files)}, [*layout, *changes.notices(), *boxes, _FEEDBACK])


def _settings(job: Job, ident: str) -> Element:
    settings = {
        "title": job.title,
        "description": typed_html(job.problems.quiz.instructions),
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "hide_results": "always",
        "quiz_type": "assignment",
        "allowed_attempts": "1",
        "available": "false",
    }
    fields = (element(tag, value) for tag, value in settings.items())
    return element("quiz", *fields, identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")


def _manifest(ident: str, images: Sequence[str]) -> Element:
    def resource(name: str, kind: str, path: str, *more: Element) -> Element:
        return element("resource", element("file", href=path), *more, identifier=name, type=kind, href=path)

    settings = f"{ident}_settings"
    application = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element(
            "resources",
            resource(ident, "imsqti_xmlv1p2", f"{ident}/{ident}.xml", element("dependency", identifierref=settings)),
            resource(settings, application, f"{ident}/assessment_meta.xml"),
            *(resource(f"{ident}_image{index}", "webcontent", path) for index, path in enumerate(images)),
        ),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same seed gives the same bytes.
            archive.writestr(ZipInfo(name), content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED)
    return package.getvalue()
