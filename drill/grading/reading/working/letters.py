"""Letters that may not be the question's symbol, such as `N` for the number of negatives where the question has n."""

from drill.grading.reading.lexer import Token
from drill.grading.reading.working.members import Tokens
from drill.grading.reading.working.notation import Name, Setting
from problems.kit.expressions import Symbol

_USUAL_MEANINGS = {"P": "positives", "N": "negatives"}
# These stand for the outcome and the sample size in either case.
_ALIKE_IN_EITHER_CASE = ("y", "Y", "n")


def with_letters_apart(tokens: Tokens, setting: Setting) -> Tokens | None:
    """The same statement with each such letter as a name of its own, or None if it has none."""
    names = {letter: letter for letter in _doubtful_letters(tokens, setting)}
    declared = {symbol.name for symbol in setting.symbols}
    names |= {
        letter: noun for letter, noun in _USUAL_MEANINGS.items() if letter not in declared and setting.knows(noun)
    }
    apart = [
        token._replace(value=Name(names[token.text])) if token.kind == "NAME" and token.text in names else token
        for token in tokens
    ]
    return apart if any(new is not old for new, old in zip(apart, tokens, strict=True)) else None


def _doubtful_letters(tokens: Tokens, setting: Setting) -> set[str]:
    """A letter typed in both cases is two things. Several in the other case are only a habit of typing."""
    letters = {token.text for token in tokens if _matches_only_by_case(token, setting)}
    in_both_cases = letters & {token.text.swapcase() for token in tokens if token.kind == "NAME"}
    if in_both_cases or len(letters) > 1:
        return in_both_cases
    unknown = setting.variable.name.swapcase() if setting.variable else ""
    return letters - {*_ALIKE_IN_EITHER_CASE, unknown}


def _matches_only_by_case(token: Token, setting: Setting) -> bool:
    is_letter = token.kind == "NAME" and type(token.value) is Symbol and len(token.text) == 1
    return (
        is_letter and setting.vocabulary.declares(token.text.swapcase()) and not setting.vocabulary.declares(token.text)
    )
