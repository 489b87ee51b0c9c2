"""Finding the statements in a line, and how firmly each is meant."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from drill.grading.reading.clauses import split
from drill.grading.reading.lexer import Token, text_of
from drill.grading.reading.working import english
from drill.grading.reading.working.lines import Role, Sign, Statement, Working
from drill.grading.reading.working.members import Member, Tokens, member_of, name_token
from drill.grading.reading.working.notation import Call, Derivative, Name, Opaque, Setting
from drill.grading.reading.working.scanner import scan
from drill.grading.reading.working.sentences import OPERATORS, Clause, Sentence, sentences_of
from drill.grading.reading.working.spans import Span, is_verb, leads_in, spans_of
from drill.grading.reading.working.typos import refuse_typos
from drill.grading.verdicts import UnreadableError
from problems.kit.expressions import Symbol

_MOST_SIGNS = 12
_ROUGHLY = ("≈", "~", "~=", "=~")
_FOLLOWING = ("⇒", "so", "then", "thus", "hence", "therefore", "implies", "giving")


def read_working(typed: str, setting: Setting) -> Working:
    """Raises `UnreadableError` for math with a typo in it. Anything else can be kept, if only as a remark."""
    tokens, statements = _found(typed, setting)
    subjects = [each.subject.name for each in statements if each.subject and not setting.knows(each.subject.name)]
    if subjects and len(statements) > 1:
        # A name may be used in the line that defines it.
        setting = setting.with_names(subjects)
        tokens, statements = _found(typed, setting)
    refuse_typos(statements, tokens, setting)
    return Working(typed, tuple(statements), setting)


def _found(typed: str, setting: Setting) -> tuple[Tokens, list[Statement]]:
    tokens = scan(typed, setting)
    if not tokens:
        raise UnreadableError(f"Type the next line of your derivation, using {setting.listed_symbols}.")
    if sum(token.kind == "LINK" for token in tokens) > _MOST_SIGNS:
        raise UnreadableError("That line has too many steps. Split it into shorter lines.", 0)
    finder = _Finder(typed, setting, {token.position: following.position for token, following in pairwise(tokens)})
    sentences = sentences_of(tokens, setting)
    statements = []
    for number, (sentence, following) in enumerate(zip(sentences, [*sentences[1:], None], strict=False)):
        if not (following and _is_retraction(following)):
            statements += finder.statements(sentence, number)
    return tokens, statements


def _lowered(tokens: Tokens) -> list[str]:
    return [token.text.lower().rstrip(".") for token in tokens if token.kind == "WORD"]


def _is_retraction(sentence: Sentence) -> bool:
    """`q = 1 − p. No, that is wrong.`"""
    words = [word for clause in sentence.clauses for word in _lowered(clause.tokens)]
    has_math = any(token.kind == "LINK" for clause in sentence.clauses for token in clause.tokens)
    return bool(set(words) & english.DENIALS and not has_math) or words[:2] in (["no"], ["no", "wait"], ["wait", "no"])


class _Finder:
    def __init__(self, typed: str, setting: Setting, ends: dict[int, int]) -> None:
        self.typed, self.setting, self.ends = typed, setting, ends

    def statements(self, sentence: Sentence, number: int) -> list[Statement]:
        found: list[Statement] = []
        nothing = Clause([], "")
        clauses = [nothing, *sentence.clauses, nothing]
        for previous, clause, following in zip(clauses, clauses[1:], clauses[2:], strict=False):
            caption = [] if _lies_in(found, previous.tokens) else previous.tokens
            for span in spans_of(clause.tokens, self.setting, text_of(caption)):
                if statement := self._statement(span, clause, caption, is_alone=len(sentence.clauses) == 1):
                    role = _joined_role(statement, span, clause, previous, found[-1:])
                    if role == "claim" and not span.after and _goes_on(following):
                        role = "loose"
                    is_led = len(_lowered(span.before)) > 1
                    nearby = span.before if is_led else [*span.before, *span.after, *following.tokens]
                    found.append(replace(statement, role=role, nearby=tuple(_lowered(nearby))))
        prose = [token for clause in sentence.clauses for token in clause.tokens if not _lies_in(found, [token])]
        words = tuple(_lowered(prose))
        if sentence.is_question or set(words) & (english.SUPPOSING | english.DENIALS):
            return list(self._despite_doubt(sentence, found, prose))
        is_loose = sentence.is_aside or bool(set(words) & english.LOOSENERS) or "up to" in " ".join(words)
        return [
            replace(
                each, words=words, sentence=number, role="loose" if is_loose and each.role == "claim" else each.role
            )
            for each in found
        ]

    def _despite_doubt(self, sentence: Sentence, found: list[Statement], prose: Tokens) -> Iterator[Statement]:
        """In `q = p, so a hedge would cost more`, the doubt comes too late to touch the statement."""
        doubts = [token.position for token in prose if token.text.lower() in english.SUPPOSING | english.DENIALS]
        if sentence.is_question or set(_lowered(prose)) & english.DENIALS:
            return
        starts = [clause.tokens[0].position for clause in sentence.clauses]
        doubted = max(start for start in starts if start <= min(doubts))
        yield from (each for each in found if each.end <= doubted and each.role in ("claim", "definition"))

    def _statement(self, span: Span, clause: Clause, caption: Tokens, *, is_alone: bool) -> Statement | None:
        if _is_negated(span, clause):
            return None
        tokens, role = self._with_subject(span, clause, caption), _role(span)
        pieces, links = split(tokens, ["LINK"])
        if len(pieces) > 1 and not pieces[-1]:
            pieces, links = pieces[:-1], links[:-1]
        opening = _sign(links.pop(0)) if links and not pieces[0] else None
        pieces = pieces[1:] if opening else pieces
        if not any(pieces) or (not links and not opening and not _is_offered(span, clause, is_alone=is_alone)):
            return None
        if opening and (span.before or opening in ("is", "+=", "-=")):
            role = "loose"
        members = [self._member(piece, is_firm=role != "loose" and self._is_plain(span)) for piece in pieces]
        end = self.ends.get(self._last_position(tokens[-1], clause), len(self.typed))
        follows, is_presented = clause.joint in _FOLLOWING, _is_presented(span, clause) and not _has_own_subject(span)
        return Statement(
            tuple(members),
            tuple(map(_sign, links)),
            opening,
            role,
            tokens[0].position,
            end,
            follows=follows,
            is_presented=is_presented,
        )

    def _is_plain(self, span: Span) -> bool:
        """Whether no prose runs into the math, which could be why it does not parse."""
        edges = [(span.before, span.tokens[0]), (span.after, span.tokens[-1])]
        return not any(prose and token.kind in {*OPERATORS, "SUPERSCRIPT", "FUNCTION"} for prose, token in edges)

    def _last_position(self, token: Token, clause: Clause) -> int:
        """A name made of several words ends where its last word does."""
        words = [each for each in clause.tokens if each.position >= token.position]
        return next(
            (each.position for count, each in enumerate(words, 1) if text_of(words[:count]) == token.text),
            token.position,
        )

    def _with_subject(self, span: Span, clause: Clause, caption: Tokens) -> Tokens:
        """A caption before a colon is the subject, if it names something. "It is" has no subject worth keeping."""
        tokens = span.tokens
        verb = next((index for index, token in enumerate(tokens[:2]) if is_verb(token)), None)
        words = tokens[0].text.lower().split() if verb else []
        is_about_last_line = verb is not None and set(words) <= english.PRONOUNS | english.FILLERS - {"everything"}
        if is_about_last_line and verb is not None and not any(token.kind == "LINK" for token in tokens[2:]):
            if tokens[verb].value == "→" and not span.before:
                return tokens[verb:]
            if tokens[verb].text in english.REWRITING and not (caption or span.before):
                return [tokens[verb]._replace(value="="), *tokens[verb + 1 :]]
        if verb is not None and tokens[verb].value == "is":
            subject = tokens[0].text.lower().split()[-1] if verb else "it"
            is_unknown = verb and isinstance(tokens[0].value, Name) and not self.setting.knows(tokens[0].text)
            has_own_sign = any(token.kind == "LINK" for token in tokens[2:])
            if subject in english.PRONOUNS or (is_unknown and has_own_sign):
                return tokens[verb + 1 :]
        if clause.joint in (":", "⇒") and caption and not span.before and tokens[0].kind != "LINK":
            is_labeled = len(tokens) > 1 and tokens[0].kind == "NAME" and tokens[1].kind == "LINK"
            colon = tokens[0]._replace(kind="LINK", text=":", value=":")
            if is_labeled:
                return tokens
            if [token.kind for token in caption] == ["PREFIX"] or isinstance(caption[0].value, Derivative | Call):
                return [caption[0], colon, *tokens] if len(caption) == 1 else tokens
            if self.setting.knows(text_of(caption)):
                return [name_token(caption), colon, *tokens]
        return tokens

    def _member(self, tokens: Tokens, *, is_firm: bool) -> Member:
        if not tokens:
            raise UnreadableError("An expression is missing between two signs.", 0)
        try:
            if any(token.text in ("±", "+-", "+/-") for token in tokens):
                plus, minus = (member_of(_with_sign(tokens, kind)).expression for kind in ("PLUS", "MINUS"))
                return Member(plus, minus)
            return self._as_lookalike(tokens) or member_of(tokens)
        except UnreadableError:
            has_prose = any(
                token.kind in ("WORD", "COMMA") or (isinstance(token.value, Name) and " " in token.text)
                for token in tokens
            )
            if is_firm and not has_prose:
                raise
            return Member(Opaque(text_of(tokens)), Opaque(text_of(tokens)))

    def _as_lookalike(self, tokens: Tokens) -> Member | None:
        """`N` alone may be the symbol n, or a new name."""
        match tokens:
            case [Token("NAME", text, value=Symbol() as symbol)] if len(text) == 1 and type(symbol) is Symbol:
                if not self.setting.vocabulary.declares(text) and text.isalpha():
                    return Member(Name(text, lookalike=symbol), Name(text, lookalike=symbol))
        return None


def _lies_in(statements: list[Statement], tokens: Tokens) -> bool:
    return any(each.start <= token.position < each.end for each in statements for token in tokens)


def _with_sign(tokens: Tokens, kind: str) -> Tokens:
    return [token._replace(kind=kind) if token.kind == "HEDGE" else token for token in tokens]


def _sign(link: Token) -> Sign:
    sign: Sign = "≈" if link.text in _ROUGHLY else link.value
    return sign


def _is_negated(span: Span, clause: Clause) -> bool:
    earlier = _lowered([token for token in clause.tokens if token.position < span.tokens[0].position])
    later = _lowered(span.after)
    is_denied = later[:2] in (["is", "not"], ["does", "not"]) or bool(set(later[:1]) & english.NEGATIONS - {"not"})
    return bool(set(earlier) & english.NEGATIONS) or is_denied


def _role(span: Span) -> Role:
    before, after = _lowered(span.before), _lowered(span.after)
    lead = next((word for word in reversed(before) if word not in english.FILLERS), "")
    if tuple(before[-2:]) in english.ARRIVING:
        lead = "get"
    if lead in english.CONDITIONS or before[-2:] == ["long", "as"]:
        return "condition"
    if lead in english.DEFINING:
        return "definition"
    is_symbol = type(span.tokens[0].value) is Symbol and [token.kind for token in span.tokens[1:2]] == ["LINK"]
    is_modified = lead in english.MODIFIERS or (is_symbol and bool(lead) and not leads_in(lead))
    is_trailed = bool(after) and after[0] not in english.TRAILS and not after[0].endswith("ing")
    return "loose" if is_modified or is_trailed else "claim"


def _joined_role(statement: Statement, span: Span, clause: Clause, previous: Clause, last: list[Statement]) -> Role:
    """The word before a clause may make it a contrast, a second condition, or the end of `the mean of P and R = …`."""
    if clause.joint in ("whereas", "while") and statement.role == "claim":
        return "loose"
    if clause.joint != "and" or span.before:
        return statement.role
    if last and last[0].role == "condition":
        return "condition"
    ends_in_list = [token.kind for token in previous.tokens[-2:]] in (["WORD", "NAME"], ["NAME"])
    is_listed = ends_in_list and previous.tokens[-2:][0].text.lower() not in english.VERBAL_LINKS
    return "loose" if is_listed and type(span.tokens[0].value) is Symbol else statement.role


def _goes_on(following: Clause) -> bool:
    """As in `R = P(P + 1)/2, plus the pairs won`."""
    return any(token.text.lower() in english.OPERATORS or token.kind == "TIMES" for token in following.tokens[:1])


def _is_presented(span: Span, clause: Clause) -> bool:
    before = [clause.joint, *(word for word in _lowered(span.before) if word not in english.FILLERS)]
    return before[-1] in english.PRESENTING or tuple(before[-2:]) in english.ARRIVING


def _has_own_subject(span: Span) -> bool:
    """`the last two terms give …` is about those terms, but `expanding gives …` is about the whole line."""
    first = next(iter(_lowered(span.before)), "it")
    return not (first in english.PRONOUNS | english.PRESENTING or first.endswith("ing") or first.startswith("we'"))


def _is_offered(span: Span, clause: Clause, *, is_alone: bool) -> bool:
    """Whether an expression with no sign is put forward as a line, and not just mentioned."""
    if any(token.kind == "LINK" for token in span.tokens):
        return True
    before = [word for word in _lowered(span.before) if word not in english.FILLERS]
    is_presented = _is_presented(span, clause)
    if span.after and _lowered(span.after)[0] not in english.TRAILS - {"is", "the", "it", "to", "from"}:
        return False
    if len(span.tokens) == 1 and span.tokens[0].kind != "PREFIX":
        return bool(is_presented or (not before and not span.after and (is_alone or clause.joint == ":")))
    return bool(is_presented or not span.before)
