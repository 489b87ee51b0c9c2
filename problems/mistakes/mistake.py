"""A mistake, described apart from any one problem."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    """`title` says in a few words what was done wrong, and `right_idea` what to do or believe instead."""

    title: str
    right_idea: str
