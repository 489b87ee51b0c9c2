"""Reading a line in the light of the lines before it, without judging it."""

from drill.grading.derivations.glossary import Glossary
from drill.grading.derivations.pages import Definition, KeptLine, Progress
from drill.grading.reading.working.finder import read_working
from drill.grading.reading.working.lines import Working
from drill.grading.reading.working.notation import Call, Name
from problems.kit.derivations import Derivation
from problems.kit.expressions import Constant


def read(part: Derivation, progress: Progress, typed: str) -> Working:
    return read_working(typed, Glossary(part, progress.definitions).setting(progress.mentioned))


def as_read(progress: Progress, working: Working) -> Progress:
    """The page with one more line, of which only the names are known."""
    names = []
    for statement in working.statements:
        match statement.members[0].expression if statement.signs else None:
            case Call(function=Name(name), argument=argument) if argument == working.setting.variable:
                names.append(Definition(name, Constant(0), is_function=True))
            case Name(name) | Call(name):
                names.append(Definition(name, Constant(0)))
    entry = KeptLine(working.preview(), definitions=tuple(names), mentioned=working.mentioned)
    return Progress((*progress.entries, entry))
