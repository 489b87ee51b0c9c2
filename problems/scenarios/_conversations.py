"""Gives each of a scenario's answers in words one thread of follow-ups, so that an interview stays within its time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from problems.kit.conversations import Thread
from problems.kit.draws import Draw, require
from problems.kit.family import first_fit
from problems.kit.parts import Explain, FollowUp
from problems.kit.problem import Problem

LEAD_IN = "Here is a separate case."


@dataclass(frozen=True)
class Conversations:
    """The threads that may follow the opening `questions` and the closing `pitch`, each with the idea that it tests.

    A thread's story never uses the scenario's `own_words`, or its numbers would be taken for the scenario's.
    """

    questions: Mapping[Thread, str]
    pitch: Mapping[Thread, str]
    own_words: Sequence[str] = ()


def with_follow_ups(problem: Problem, conversations: Conversations, draw: Draw) -> Problem:
    """The problem, with a thread after its answer in words if it has one."""
    parts = [_followed(part, conversations, draw) if isinstance(part, Explain) else part for part in problem.parts]
    return replace(problem, parts=tuple(parts))


def _followed(part: Explain, conversations: Conversations, draw: Draw) -> Explain:
    ideas = {"questions": conversations.questions, "pitch": conversations.pitch}[part.key]
    thread = draw.pick(f"thread after {part.key}", list(ideas))
    opening = _about_another_subject(thread, conversations.own_words, draw.source)
    question = replace(opening.part, context=(LEAD_IN, *opening.part.context))
    return replace(part, follow_ups=(replace(opening, part=question, idea=part.ideas.index(ideas[thread])),))


def _about_another_subject(thread: Thread, own_words: Sequence[str], source: str) -> FollowUp:
    def write(draw: Draw) -> FollowUp:
        # A thread keeps its story through its own attempts, so only a new source changes the story.
        opening = thread.issue(f"{thread.name}/{draw.attempt}/{draw.source}")
        prompts = " ".join(each.part.prompt for each in opening.tree).lower()
        require(not any(word in prompts for word in own_words), f"{thread.name} tells the scenario's own story")
        return opening

    name, _, seed = source.rpartition("/")
    opening, _ = first_fit(name, int(seed), write)
    return opening
