"""The options that an answer in words may mean, given the words of the question too."""

from drill.grading.reading.selections.options import Options, may_be_article
from drill.grading.reading.selections.terms import DENIALS, VERSUS, Term, Terms, stem

# Around an option's words these add nothing, as in `use MAE` and `the old model`.
_GENERIC = frozenset(map(stem, ["choice", "choose", "get", "metric", "model", "pick", "prefer", "say", "use", "="]))
# Where the question asks which is better, any of these answers it, as in `A wins`.
_PRAISE = frozenset(["ahead", "best", "better", "prefer", "win"])
_BLAME = frozenset(["not", "worse", "worst"])


def candidates(clauses: list[list[Term]], options: Options) -> list[int]:
    """The options that the first clause fits, narrowed by any later clause that fits some of them."""
    if not clauses or _may_be_position(clauses[0], options):
        return []
    found = opening_fits(without_generic(clauses[0], options), options)
    return narrowed(found, clauses[1:], options)


def narrowed(found: list[int], clauses: list[list[Term]], options: Options) -> list[int]:
    """`X, MAE 3.2 vs 3.6` is the option on Model X that gives MAE as its reason."""
    for clause in clauses:
        words = [term for term in clause if term.key in options.keys or not (term.is_number or term.key in VERSUS)]
        found = options.fitting(without_generic(words, options), found) or found
    return found


def _may_be_position(said: Terms, options: Options) -> bool:
    """`2` may mean the second option, unless the options are told apart by numbers."""
    is_small_number = len(said) == 1 and said[0].key in map(str, range(1, len(options) + 1))
    return is_small_number and not all(any(term.is_number for term in entry.claim) for entry in options.entries)


def without_generic(said: Terms, options: Options) -> list[Term]:
    return [term for term in said if term.key not in _GENERIC or term.key in options.keys]


def without_articles(terms: Terms, options: Options) -> list[Term]:
    """An `a` stays where it may be the name of Model A."""

    def is_article(index: int) -> bool:
        is_name = options.named("a") and (terms[index].text == "A" or options.fitting(terms[index : index + 2]))
        return may_be_article(terms, index) and not is_name

    return [term for index, term in enumerate(terms) if not is_article(index)]


def opening_fits(said: Terms, options: Options) -> list[int]:
    """`AUC rises` and `block the payment` borrow words from the question, around the option's first word."""
    known = [index for index, term in enumerate(said) if options.knows(term) or term.kind == "negation"]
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
    """Whether it has the first word that sets the option apart, and not only a later noun."""
    first = [term for term in options.entries[index].said if term.key not in options.shared][:1]
    return any(options.answers(term, own) for term in said for own in first)


def _is_asked(term: Term, options: Options) -> bool:
    """Whether the prompt has this word. A name or a comparative must be in the question itself, with no opposite."""
    if term.kind != "word" or term.role != "asserted":
        return False
    if term.key in _PRAISE and options.question & _PRAISE and not options.question & _BLAME:
        return True
    if term.is_name or term.opposite:
        return term.key in options.question and term.opposite not in options.question
    return any(each.key == term.key for each in options.prompt)


def is_verdict(term: Term, options: Options) -> bool:
    """The `false` of `d is false`, where the question asks which is false."""
    return term.key in (*_PRAISE, *DENIALS) and not options.knows(term) and _is_asked(term, options)
