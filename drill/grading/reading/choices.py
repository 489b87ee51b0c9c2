"""Reading one option from a list. The first rule that applies decides, by reading the answer or by sending it back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from drill.grading.reading.options import (
    Options,
    ambiguous,
    confusable,
    hedged,
    lettered,
    may_be_article,
    negated,
    unknown,
)
from drill.grading.reading.terms import CONCLUSIONS, Term, Terms, clauses_of, meaningful, stem, terms_of
from drill.grading.verdicts import UnreadableError

# Around an option's words these add nothing, as in `use MAE` and `the old model`.
_GENERIC = frozenset(map(stem, ["choice", "choose", "get", "metric", "model", "pick", "prefer", "say", "use", "="]))
_VERBS = frozenset(["is", "has", "was", "does", "will", "would", "should"])


@dataclass(frozen=True)
class Rule:
    """`example` is an answer that this rule reads as the last of `example_options`."""

    read: Callable[[Terms, Options], int | None]
    example: str
    example_options: tuple[str, ...]


def read_option(typed: str, options: Options) -> int:
    """The position of the one option that the answer means."""
    return _read(terms_of(typed), options)


def _read(terms: Terms, options: Options) -> int:
    for rule in RULES:
        if (index := rule.read(terms, options)) is not None:
            return index
    raise _refusal(terms, options)


def _whole_text(terms: Terms, options: Options) -> int | None:
    """An option's text is that option, whatever negations or hedges it holds."""
    match options.quoted_at(terms, 0):
        case index, end if not meaningful(terms[end:]) and not (end == 1 and options.is_confusable(terms[0].key)):
            return index
    return None


def _letter(terms: Terms, options: Options) -> int | None:
    """A letter, alone or followed by a remark that agrees with it."""
    said = _without_generic(meaningful(terms), options)
    if not said or said[0].key not in options.letters or said[0].role != "asserted":
        return None
    letter, place = said[0], terms.index(said[0])
    index, remark = options.letters.index(letter.key), terms[place + 1 :]
    if not _is_marked_as_letter(terms, place):
        if may_be_article(terms, place) or _starts_a_sentence(remark) or _follows_a_noun(terms, place):
            return None
        if options.is_confusable(letter.key) and (letter.text.isupper() or _as_name(terms, options) - {index}):
            return _confusable_letter(letter, terms, options)
    if quote := options.quoted_at(remark, _first_word(remark)):
        if quote[0] != index:
            raise _disagreement(index, [quote[0]], remark[0])
        remark = remark[quote[1] :]
    _check_remarks(clauses_of(remark), index, options, was_letter=not options.named(letter.key))
    return index


def _is_marked_as_letter(terms: Terms, place: int) -> bool:
    """`(B)`, `B)` and `option B` are not Model B."""
    before, after = terms[:place][-1:], terms[place + 1 :][:1]
    return any(term.key == "option" for term in before) or any(term.key in ")]" for term in after)


def _starts_a_sentence(remark: Terms) -> bool:
    """`b is worse` is about a model, or rules the option out."""
    is_endorsement = all(term.key in ("right", "true") for term in meaningful(remark))
    return bool(remark) and remark[0].key in _VERBS and not is_endorsement


def _follows_a_noun(terms: Terms, place: int) -> bool:
    return place > 0 and terms[place - 1].key == "model"


def _first_word(terms: Terms) -> int:
    return next((index for index, term in enumerate(terms) if term.kind != "break" and term.key != "-"), 0)


def _as_name(terms: Terms, options: Options) -> set[int]:
    """The option meant if the opening letter is a name, provided that some other words say so too."""
    said = meaningful(terms)
    if len(said) < 2 or not any(options.knows(term) for term in said[1:]):
        return set()
    found = _candidates(clauses_of(terms), options)
    return set(found) if len(found) == 1 else set()


def _confusable_letter(letter: Term, terms: Terms, options: Options) -> int | None:
    if letter.text.isupper() and _as_name(terms, options):
        return None
    raise confusable(letter.key, letter.position, options)


def _own_words(terms: Terms, options: Options) -> int | None:
    """Some of an option's words, or their synonyms. Later clauses may narrow the choice or give a reason."""
    clauses = clauses_of(_without_articles(terms, options))
    found = _candidates(clauses, options)
    if len(found) != 1:
        return None
    _check_opening_article(terms, found[0], options)
    _check_remarks(clauses[1:], found[0], options, was_letter=False)
    return found[0]


def _without_articles(terms: Terms, options: Options) -> list[Term]:
    def is_article(index: int) -> bool:
        is_name = options.named("a") and (terms[index].text == "A" or options.fitting(terms[index : index + 2]))
        return may_be_article(terms, index) and not is_name

    return [term for index, term in enumerate(terms) if not is_article(index)]


def _check_opening_article(terms: Terms, index: int, options: Options) -> None:
    """In `a block it`, the `a` is more likely a letter, and the wrong one."""
    own = options.entries[index].terms
    if index and may_be_article(terms, 0) and not options.named("a") and terms[1].key == own[0].key:
        raise _disagreement(0, [index], terms[1])


def _candidates(clauses: list[list[Term]], options: Options) -> list[int]:
    if not clauses or _may_be_position(clauses[0], options):
        return []
    found = _opening_fits(_without_generic(clauses[0], options), options)
    for clause in clauses[1:]:
        found = options.fitting(_without_generic(clause, options), found) or found
    return found


def _may_be_position(said: Terms, options: Options) -> bool:
    """`2` may mean the second option, unless the options are told apart by numbers."""
    is_small_number = len(said) == 1 and said[0].key in map(str, range(1, len(options) + 1))
    return is_small_number and not all(any(term.is_number for term in entry.claim) for entry in options.entries)


def _without_generic(said: Terms, options: Options) -> list[Term]:
    return [term for term in said if term.key not in _GENERIC or term.key in options.keys]


def _opening_fits(said: Terms, options: Options) -> list[int]:
    """`AUC rises` and `block the payment` borrow words from the question, around the option's first word."""
    known = [index for index, term in enumerate(said) if options.knows(term)]
    if not known:
        return []
    before, own, after = said[: known[0]], said[known[0] : known[-1] + 1], said[known[-1] + 1 :]
    if not before and not after:
        return options.best_fitting(own)
    if not all(term.is_name for term in before) or not all(_is_asked(term, options) for term in (*before, *after)):
        return []
    found = options.best_fitting(own)
    return [index for index in found if len(found) > 1 or _has_first_word(own, index, options)]


def _has_first_word(said: Terms, index: int, options: Options) -> bool:
    return options.answers(said[0], options.entries[index].said[0])


def _is_asked(term: Term, options: Options) -> bool:
    """Whether the prompt has this word. A name or a comparative must be in its last sentence, with no opposite."""
    if term.kind != "word" or term.role != "asserted":
        return False
    prompt = options.prompt
    if term.is_name or term.opposite:
        starts = [index for index, each in enumerate(prompt[:-1]) if each.key == "."]
        prompt = prompt[max(starts, default=0) :]
    keys = {each.key for each in prompt}
    return term.key in keys and term.opposite not in keys


def _declined_action(terms: Terms, options: Options) -> int | None:
    """Of two actions, declining one is taking the other. No other negation is ever resolved."""
    opening = [term.key for term in terms[:2]]
    has_negation = any(term.kind == "negation" for entry in options.entries for term in entry.claim)
    if opening != ["do", "not"] or len(options) != 2 or has_negation or not meaningful(terms[2:]):
        return None
    declined, *remarks = clauses_of(terms[2:])
    if any(term.kind != "word" for term in declined):
        return None
    action = [replace(term, role="asserted") for term in declined]
    verbs = [index for index, entry in enumerate(options.entries) if entry.terms[0].key == action[0].key]
    if len(verbs) != 1 or _opening_fits(action, options) != verbs:
        return None
    _check_remarks(remarks, 1 - verbs[0], options, was_letter=False)
    return 1 - verbs[0]


def _conclusion(terms: Terms, options: Options) -> int | None:
    """Working comes first, and the answer after `so` or an arrow."""
    signs = [at for at, (term, after) in enumerate(pairwise(terms)) if term.key in CONCLUSIONS and after.key != "that"]
    if not signs or not meaningful(terms[: signs[-1]]) or any(term.kind == "hedge" for term in terms):
        return None
    return _read([replace(term, in_reason=False) for term in terms[signs[-1] + 1 :]], options)


RULES = (
    Rule(_whole_text, "it does not matter", ("It matters", "It does not matter")),
    Rule(_letter, "b - still unbiased", ("Above the true rate", "Equal to the true rate")),
    Rule(_own_words, "B, lower mean squared error", ("Model B, as its MAE is lower", "Model B, as its MSE is lower")),
    Rule(_declined_action, "don't review", ("Review it", "Let it through")),
    Rule(_conclusion, "4410 < 5700, so yes", ("No", "Yes")),
)


def _check_remarks(remarks: list[list[Term]], index: int, options: Options, *, was_letter: bool) -> None:
    """A remark may say anything, unless it hedges, denies the option or points at another."""
    for remark in remarks:
        if options.fitting(remark, [index]):
            continue
        if hedge := _hedge_in(remark):
            raise hedged(hedge)
        if _denies(remark, index, options):
            raise _contradiction(index, remark[0])
        others = _lettered_in(remark, index, options) or options.fitting(remark)
        if not others and (was_letter or not remark[0].in_reason):
            others = _claimed_in(remark, index, options)
        if others:
            raise _disagreement(index, others, remark[0])
        if len(remark) > 1 and all(term.kind == "word" and options.knows(term) for term in remark):
            raise _contradiction(index, remark[0])


def _hedge_in(remark: Terms) -> Term | None:
    """The `or` of `5 or more` is none."""
    for term, following in zip(remark, [*remark[1:], None], strict=True):
        is_bound = term is not remark[0] and following is not None and following.key in ("more", "less", "equal")
        if term.kind == "hedge" and not is_bound:
            return term
    return None


def _denies(remark: Terms, index: int, options: Options) -> bool:
    if all(term.kind == "negation" or term.key in ("wrong", "fals") for term in remark):
        return not any(term.kind == "negation" for term in options.entries[index].said)
    denied = [replace(term, role="asserted") for term in remark if term.role == "denied"]
    is_own_letter = [term.key for term in denied] == [options.letters[index]]
    return is_own_letter or bool(denied and options.best_fitting(denied) == [index])


def _lettered_in(remark: Terms, index: int, options: Options) -> list[int]:
    """The other options in `b, c`, `b and c` or `b, I mean c`."""
    said = [term for term in remark if term.kind == "word" and term.role == "asserted"]
    is_math = any(term.kind == "sign" for term in remark[1:])
    if not said or is_math or (remark[0].in_reason and len(remark) > 1):
        return []
    ends = [said[-1]] if said[0].key == "a" else [said[0], said[-1]]
    return sorted({options.letters.index(term.key) for term in ends if term.key in options.letters} - {index})


def _claimed_in(remark: Terms, index: int, options: Options) -> list[int]:
    """The other options of which the remark repeats at least half of what sets their claim apart."""
    said = {(term.key, term.role) for term in remark if term.key != "a" or term.text == "A"}
    chosen = options.entries[index].keys

    def is_claimed(claim: Terms) -> bool:
        apart = {(term.key, term.role) for term in claim if term.key not in chosen}
        return bool(apart) and 2 * len(apart & said) >= len(apart)

    return [other for other, entry in enumerate(options.entries) if is_claimed(entry.claim)]


def _disagreement(index: int, others: Collection[int], term: Term) -> UnreadableError:
    return UnreadableError(f"That points to {lettered({index, *others})}. Choose one option.", term.position)


def _contradiction(index: int, term: Term) -> UnreadableError:
    message = f"The start of that means {lettered([index])}, but the rest says something else. Type the letter alone."
    return UnreadableError(message, term.position)


def _refusal(terms: Terms, options: Options) -> UnreadableError:
    """Why no rule could read the answer."""
    clauses = clauses_of(_without_articles(terms, options))
    if not clauses:
        return UnreadableError(f"Type a letter from a to {options.letters[-1]}, or some of an option's words.")
    opening = clauses[0]
    if hedge := next((term for term in opening if term.kind == "hedge"), None):
        return hedged(hedge)
    if found := _candidates(clauses, options):
        return ambiguous(opening[0], found)
    if len(opening) > 1 and (negation := next((term for term in opening if term.kind == "negation"), None)):
        return negated(negation, options)
    if strange := next((term for term in _without_generic(opening, options) if not options.knows(term)), None):
        return unknown(strange, options)
    return UnreadableError(f"No single option says that. {options.advice}", opening[0].position)
