"""Whether a link that does not hold is the user's mistake, or may have been meant in a way that cannot be checked.

Each excuse is one way in which a true line can look false. A link with no excuse is wrong.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from drill.grading.algebra.probes import same
from drill.grading.algebra.relations import always_holds
from drill.grading.algebra.shapes import expectations_in, is_zero, symbols_of
from drill.grading.derivations.chains import Chain
from drill.grading.derivations.figures import has_figures
from drill.grading.derivations.fragments import is_try_at
from drill.grading.derivations.rules import Link, is_random
from drill.grading.reading.statements import MIRRORED
from drill.grading.reading.working import english
from drill.grading.reading.working.lines import Statement
from drill.grading.reading.working.notation import Name
from problems.kit.expressions import Constant, Relation, Symbol

_OPENINGS = (("for",), ("without",))


@dataclass(frozen=True)
class Case:
    """A false link, its chain, and the other chains of its sentence.

    `is_tail_sure` is whether the line before is surely what a line that begins with = continues.
    """

    link: Link
    chain: Chain
    others: Sequence[Chain]
    is_tail_sure: bool = True

    @property
    def statement(self) -> Statement:
        return self.chain.statement

    @property
    def is_try(self) -> bool:
        """Whether its right side is plainly an attempt at the value of its left."""
        link = self.link
        is_slip = link.left.order is not None and not self.statement.is_qualified and link.route.slip(link.right.value)
        return bool(is_slip) or is_try_at(
            link.route, link.right.value, link.left.value, is_main=link.left.order is not None
        )

    @property
    def is_try_at_condition(self) -> bool:
        """Whether it has the unknown and every other symbol of what is being solved, or the story's numbers."""
        condition = self.link.route.condition
        if condition is None or not self.link.has_unknown:
            return False
        return set(symbols_of(condition)) <= self.link.symbols or has_figures(self.link.relation)


def is_offered_as_answer(chain: Chain, others: Sequence[Chain]) -> bool:
    """Whether a condition is the point of its sentence, as in `zero at q = p` and `block if p > t`."""
    route = chain.links[0].route
    if route.is_threshold:
        return all(other.holds for other in others)
    is_paired = any(finding.kind == "condition" for other in others for finding in other.findings)
    is_paired = is_paired or any(len(other.sides) == 1 and is_zero(other.sides[0].value) for other in others)
    return is_paired or chain.statement.says(english.CONCLUDING)


def _loosely_meant(case: Case) -> bool:
    """`R = P(P + 1)/2 plus the pairs won`: the words around it are part of what is said."""
    return case.statement.role in ("loose", "definition")


def _only_a_condition(case: Case) -> bool:
    """`if q = 1, the loss is large`: it picks a case. Only a condition that is offered as the answer is a claim."""
    link, route = case.link, case.link.route
    if case.statement.role != "condition":
        return False
    if not link.has_unknown or not is_offered_as_answer(case.chain, case.others):
        return True
    if not route.is_threshold:
        return not link.is_equation or (case.statement.is_qualified and _is_special_value(link))
    is_flipped = not link.is_equation and route.matching(
        Relation(link.left.value, MIRRORED[link.comparison], link.right.value)
    )
    return link.action != "favored" and bool(is_flipped or not case.is_try_at_condition)


def _is_special_value(link: Link) -> bool:
    return (
        link.left.value == link.route.part.unknown
        and not symbols_of(link.right.value)
        and not has_figures(link.right.value)
    )


def _under_a_condition(case: Case) -> bool:
    """`with w = 1, q = p`: its sentence has picked a case."""
    for other in case.others:
        is_condition = other.statement.role == "condition"
        is_earlier = other.statement.start < case.statement.start
        for link, finding in other.judged:
            picks_case = finding.kind == "assumed" and (link.is_equation or is_random(link.route, link.left.value))
            picks_case = picks_case or (finding.kind == "false" and _is_special_value(link))
            if (is_condition and not finding.holds and case.statement.role != "condition") or (
                is_earlier and picks_case
            ):
                return True
        if is_condition and not other.links:
            return not (case.is_try_at_condition or (case.link.left.is_label and case.is_try))
    return False


def _at_the_solution(case: Case) -> bool:
    """`at c = μ, σ² + (c − μ)² = σ²`."""
    route, link = case.link.route, case.link
    is_there = any(finding.kind == "condition" for other in case.others for finding in other.findings)
    if not (is_there and link.is_equation) or route.part.unknown in symbols_of(link.right.value):
        return False
    return not isinstance(link.left.value, Symbol) and same(route.at_solution(link.left.value), link.right.value)


def _one_of_several_roots(case: Case) -> bool:
    """`q = 0 or q = p`, or `c = −√m, which is rejected`: a root that is mentioned in order to be dropped."""
    link, unknown = case.link, case.link.route.part.unknown
    if (
        not (case.others or case.statement.words)
        or link.left.value != unknown
        or not link.is_equation
        or unknown is None
    ):
        return False
    low, high = unknown.domain
    is_outside = low > -float("inf") and always_holds(Relation(link.right.value, "≤", Constant(low)), None)
    return is_outside or (link.right.value == Constant(high) and bool(case.others))


def _a_special_value(case: Case) -> bool:
    """`predicting q = 1 is costly`: a value that is tried, where the solution is plainly no number."""
    statement, solution = case.statement, case.link.route.solution
    is_in_passing = bool(statement.words) and statement.role == "claim" and not statement.says(english.CONCLUDING)
    is_tried = is_in_passing and case.link.is_equation
    return is_tried and solution is not None and bool(symbols_of(solution.value)) and _is_special_value(case.link)


def _own_name(case: Case) -> bool:
    """`odds = …` may define the word anew, and a line that uses it undefined may mean something else by it."""
    return "own" in (case.link.left.certainty, case.link.right.certainty)


def _something_else_by_that_name(case: Case) -> bool:
    """`cost(review) = R`, or `for a positive row, L = −ln(q)`: a name given to a part of what it usually means."""
    link = case.link
    is_continued = case.chain.continues_at(link)
    if not (link.is_equation and (link.left.is_label or is_continued)):
        return False
    is_formal = link.left.certainty == "formal" and link.sign in ("=", "→", "≈")
    is_sure = case.is_tail_sure if is_continued else is_formal or link.left.order == 2
    if is_zero(link.right.value) and case.statement.words:
        return True
    return not (is_sure and not case.statement.is_qualified) and not case.is_try


def _own_sign(case: Case) -> bool:
    """`delta = after − before`: the user says which way round their difference is."""
    left, right = case.link.left, case.link.right
    is_in_names = any(isinstance(symbol, Name) for symbol in symbols_of(right.typed))
    return left.certainty == "informal" and is_in_names and same(left.value, -right.value)


def _about_another_loss(case: Case) -> bool:
    """`for squared error, the gradient is …`: the words say that something else goes by that name."""
    left = case.link.left
    return left.order is not None and left.certainty == "informal" and case.statement.words[:1] in _OPENINGS


def _other_numbers(case: Case) -> bool:
    """`w = 1/0.4 = 2.5`: a result in numbers from the question that the derivation was not given."""
    link, route = case.link, case.link.route
    if symbols_of(link.right.value) or not has_figures(link.right.value) or not symbols_of(link.left.value):
        return False
    if link.left.order and "." not in str(link.right.written):
        return False
    is_solved_for = route.solution is not None and link.left.value == route.solution.subject
    truth = route.at_solution(link.left.value) if is_solved_for else link.left.value
    needed = set(symbols_of(truth))
    return not needed <= set(route.part.given) or (bool(needed) and case.statement.is_qualified)


def _caption_of_an_equation(case: Case) -> bool:
    """`derivative: q − p = 0` says where the equation comes from, not what the derivative is."""
    return case.link.sign == ":" and any(finding.kind != "equal" for finding in case.chain.findings[1:])


def _no_exact_claim(case: Case) -> bool:
    """`TN + FP → 1 + FP/TN`, or `A² is the MSE`: an arrow or a verb between two expressions."""
    link, route = case.link, case.link.route
    if link.sign in ("→", "≈") and not link.left.is_label:
        return route.order_of(link.left.value) is None or (route.limit is None and not case.is_try)
    is_shorthand = isinstance(link.left.written, Symbol) and link.left.written.definition is not None
    is_definite = link.left.is_label or link.left.leans or is_shorthand or expectations_in(link.left.written)
    return (
        link.sign == "is"
        and not is_definite
        and not (link.left.value == route.part.unknown and symbols_of(link.right.value))
    )


def _about_one_case(case: Case) -> bool:
    """`without the weight, q = p`: its sentence speaks of a special case."""
    link = case.link
    if not case.statement.is_qualified or case.statement.role == "condition" or link.left.is_label:
        return False
    is_solving = link.has_unknown and link.route.condition is not None and not link.states_a_value
    return is_solving and not case.is_try_at_condition and not case.statement.says(english.CONCLUDING)


def _half_averaged(case: Case) -> bool:
    """`E|Y − c|/Y`: with Y both inside and outside an expectation, the brackets are in doubt."""
    link = case.link
    return any(expectations_in(side.written) and is_random(link.route, side.value) for side in (link.left, link.right))


EXCUSES: tuple[Callable[[Case], bool], ...] = (
    _loosely_meant,
    _only_a_condition,
    _under_a_condition,
    _at_the_solution,
    _one_of_several_roots,
    _a_special_value,
    _own_name,
    _something_else_by_that_name,
    _own_sign,
    _about_another_loss,
    _other_numbers,
    _caption_of_an_equation,
    _no_exact_claim,
    _about_one_case,
    _half_averaged,
)


def is_mistake(case: Case) -> bool:
    return not any(excuse(case) for excuse in EXCUSES)
