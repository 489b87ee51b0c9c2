"""The names that a statement gives to things, for later lines to use."""

from collections.abc import Iterator

from drill.grading.algebra.shapes import length, symbols_of
from drill.grading.derivations.chains import Chain
from drill.grading.derivations.meanings import Side
from drill.grading.derivations.pages import Definition
from drill.grading.derivations.routes import Route
from drill.grading.reading.working import english
from drill.grading.reading.working.notation import Call, Name

_LONGEST = 60


def definitions_in(route: Route, chain: Chain) -> Iterator[Definition]:
    new = (_new_name(route, chain, stranger, equal) for stranger, equal in chain.strangers if equal)
    yield from filter(None, [*new, _known_name(route, chain)])


def _new_name(route: Route, chain: Chain, stranger: Side, equal: Side) -> Definition | None:
    """`u = 1 − q`, `g(q) = …` or `the top is …`."""
    is_subject = stranger.typed == chain.statement.members[0].expression
    # `R = the sum of the ranks` and `a miss is L` are talk, not names for later use.
    is_gloss = " " in str(stranger.typed) and not is_subject
    is_talk = "is" in chain.statement.signs and length(equal.written) < 2
    if is_gloss or is_talk or length(equal.value) > _LONGEST:
        return None
    match stranger.typed:
        case Call(function=Name(name), argument=argument) if argument == route.variable:
            return Definition(name, equal.written, is_function=True)
        case Name(name) | Call(name):
            return Definition(name, equal.written)
    return None


def _known_name(route: Route, chain: Chain) -> Definition | None:
    """After a true `TP = N·p·R`, TP stands for what the user wrote. After `cost(review) = R`, the name is theirs."""
    statement, name = chain.statement, chain.statement.subject
    if name is None or not chain.links or chain.links[0].left.typed != name:
        return None
    link, finding = chain.judged[0]
    subject, given = link.left, link.right
    if given.is_label or length(given.value) > _LONGEST:
        return None
    if finding.holds:
        is_quantity = subject.is_label and subject.order is None and subject.value != route.variable
        certainty = subject.certainty if finding.kind == "equal" else "own"
        return Definition(name.name, given.written, certainty=certainty) if is_quantity else None
    is_declared = statement.role == "definition"
    is_in_passing = statement.role == "loose" or statement.is_qualified or link.sign == "is"
    is_free = subject.certainty != "formal" and not (is_in_passing or english.CONDITIONS.intersection(statement.words))
    is_other_value = finding.kind == "false" or (finding.kind == "assumed" and subject.order is None)
    if (is_declared or is_free) and is_other_value and not subject.order and symbols_of(given.value):
        return Definition(name.name, given.written)
    return None
