"""Clauses that give a known quantity its value with no sign, such as "publishing gives G − L"."""

from itertools import takewhile

from drill.grading.reading.lexer import Token, text_of
from drill.grading.reading.working import english
from drill.grading.reading.working.members import Tokens, name_token
from drill.grading.reading.working.notation import Setting
from drill.grading.reading.working.sentences import has_link

_CHANCES = ("with prob", "with chance", "has prob")


def with_value_linked(clause: Tokens, setting: Setting) -> Tokens | None:
    """The clause as `name is value`, if it is worded in one of these ways and its name is the question's."""
    if has_link(clause):
        return None
    words = list(takewhile(_is_word, clause))
    rest = clause[len(words) :]
    if not (words and rest):
        return None
    return _yield(words, rest, setting) or _chance(words, rest, setting) or _count(words, rest, setting)


def _yield(words: Tokens, rest: Tokens, setting: Setting) -> Tokens | None:
    """`without a review we lose p·L`."""
    *lead, verb = words
    subject = [word for word in lead if word.text.lower() not in english.PRONOUNS]
    if verb.text.lower() in english.YIELDING and subject and setting.knows(text_of(subject)):
        return [name_token(subject), _as_link(verb), *rest]
    return None


def _chance(words: Tokens, rest: Tokens, setting: Setting) -> Tokens | None:
    """`the impression is clicked with probability θ·r`."""
    if text_of(words[-2:]).lower().startswith(_CHANCES) and setting.knows(text_of(words)):
        return [name_token(words), _as_link(words[-1]), *rest]
    return None


def _count(words: Tokens, rest: Tokens, setting: Setting) -> Tokens | None:
    """`there are N·p positives`."""
    if tuple(word.text.lower() for word in words) not in english.COUNTING or rest[-1].text not in english.COUNTED:
        return None
    size = 1 + len(list(takewhile(_is_word, reversed(rest[:-1]))))
    value, noun = rest[:-size], rest[-size:]
    if not value or any(map(_is_word, value)) or not setting.knows(text_of(noun)):
        return None
    # The statement covers the whole clause, though its parts have changed places.
    name = name_token(noun)._replace(position=words[0].position)
    return [name, _as_link(words[-1]), *value[:-1], value[-1]._replace(position=noun[-1].position)]


def _is_word(token: Token) -> bool:
    return token.kind == "WORD"


def _as_link(word: Token) -> Token:
    return word._replace(kind="LINK", text="is", value="is")
