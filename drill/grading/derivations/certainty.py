"""Trying to prove the links of a line that probing has accepted."""

from drill.grading.algebra.relations import boundary, gap
from drill.grading.derivations.rules import Finding, Link
from drill.grading.marking.steps import is_proved
from problems.kit.expressions import Relation


def proof_of(link: Link, finding: Finding) -> bool | None:
    """`None` if it is only known numerically, and `False` if there is a gap too small for a probe to see."""
    from drill.grading.algebra.proofs import identical, sign_of

    if finding.kind == "equal":
        is_identical = identical(link.left.value, link.right.value)
        # A limit is only worked out to many digits.
        return None if link.route.limit and not is_identical else is_identical
    if finding.kind == "true" and not link.is_equation:
        return sign_of(gap(link.relation)) == 1 or None
    references = (stop.opened for stop in finding.stops if isinstance(stop.opened, Relation))
    return any(is_proved(boundary(each) if link.is_equation else each, link.relation) for each in references) or None
