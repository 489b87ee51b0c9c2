"""Choosing the next problem, and saying why."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

from drill.practice.learner import Learner, Skill, Standing
from drill.practice.spacing import due_date
from problems import catalog
from problems.families import TOPICS
from problems.kit.family import Family
from problems.kit.keys import slip_texts
from problems.kit.problem import Problem

# A newcomer's first problem: a short story, and a first part that takes half a minute.
OPENERS = ("accuracy-paradox", "base-rate", "rates-from-counts")

# How often each pressing need gets its way. The rest of the time goes to breadth, so that every topic is still met.
_MISS_SHARE, _SLIP_SHARE, _REVIEW_SHARE = 0.6, 0.3, 0.5
_VARIANTS_TRIED = 8


@dataclass(frozen=True)
class Pick:
    """`slip` is one that the variant should be able to expose."""

    family: str
    reason: str
    slip: str | None = None


@dataclass(frozen=True)
class Scheduler:
    learner: Learner
    today: date
    interview: date | None
    random: Random

    def choose(self, allowed: Sequence[str], just_met: Sequence[str] = ()) -> Pick:
        """`just_met` holds this session's families, latest last, including those that were skipped."""
        names = self._interleaved(allowed, just_met)
        if not self.learner.turn and not just_met and (openers := [name for name in OPENERS if name in names]):
            return Pick(self.random.choice(openers), "An easy one to start")
        needs = ((_MISS_SHARE, self._miss), (_SLIP_SHARE, self._slip), (_REVIEW_SHARE, self._review))
        for share, need in needs:
            if self.random.random() < share and (pick := need(names)):
                return pick
        return self._breadth(names)

    def variant(self, pick: Pick) -> Problem:
        """New numbers and, where the family has one, another story than last time."""
        family = catalog.find(pick.family)
        skill = self.learner.skills.get(pick.family)
        last = catalog.rebuilt(skill.problem) if skill else None
        for _ in range(_VARIANTS_TRIED):
            problem = family.issue(self.random.randrange(10**6))
            exposes = pick.slip is None or any(pick.slip in slip_texts(part) for part in problem.parts)
            if exposes and (last is None or _story(problem) != _story(last)):
                break
        return problem

    def _interleaved(self, allowed: Sequence[str], just_met: Sequence[str]) -> list[str]:
        topic_of = catalog.topic_by_family()
        last_topic = topic_of.get(just_met[-1]) if just_met else self.learner.last_topic
        fresh = [name for name in allowed if name not in just_met[-2:]] or list(allowed)
        return [name for name in fresh if topic_of[name] != last_topic] or fresh

    def _skills(self, names: Sequence[str]) -> dict[str, Skill]:
        return {name: self.learner.skills[name] for name in names if name in self.learner.skills}

    def _miss(self, names: Sequence[str]) -> Pick | None:
        # The wait doubles with each miss in a row, so that one hard family cannot take over.
        waits = {
            name: (self.learner.turn - skill.turn) / 2 ** min(-skill.run, 4)
            for name, skill in self._skills(names).items()
            if skill.run < 0
        }
        ready = [name for name, wait in waits.items() if wait >= 1]
        return Pick(min(ready, key=waits.__getitem__), "Wrong last time; here are new numbers") if ready else None

    def _slip(self, names: Sequence[str]) -> Pick | None:
        picks = [
            Pick(family, "Tests a mistake that you have made before", slip)
            for slip, habit in self.learner.habits.items()
            if habit.made >= 2 and habit.open
            for family in habit.families
            if family in names
        ]
        return self.random.choice(picks) if picks else None

    def _review(self, names: Sequence[str]) -> Pick | None:
        skills = self._skills(names).items()
        dates = {name: due_date(skill.card, self.today, self.interview) for name, skill in skills if skill.card}
        due = [name for name, day in dates.items() if day <= self.today]
        return Pick(min(due, key=dates.__getitem__), "Due for review") if due else None

    def _breadth(self, names: Sequence[str]) -> Pick:
        """A topic first, so that only its families need be imported."""
        skills = self._skills(names)
        active = [name for name in names if name not in skills or not skills[name].is_mastered]
        if not active:
            return Pick(min(names, key=lambda name: skills[name].turn), "All mastered; you saw this one longest ago")
        by_topic: dict[str, list[str]] = {}
        for name in active:
            by_topic.setdefault(catalog.topic_by_family()[name], []).append(name)
        weights = [self._weight(topic, members) for topic, members in by_topic.items()]
        (topic,) = self.random.choices(list(by_topic), weights)
        standing = self.learner.topics.get(topic) or Standing(level=int(self.learner.level))
        family = min(map(catalog.find, by_topic[topic]), key=lambda family: self._misfit(family, standing))
        return Pick(family.name, self._reason(family, standing))

    def _weight(self, topic: str, members: Sequence[str]) -> float:
        standing = self.learner.topics.get(topic, Standing())
        if not standing.problems:
            # About twice the weight of the weakest topic, or someone who misses everything would meet few others.
            return 10 * math.sqrt(len(members))
        unseen = sum(name not in self.learner.skills for name in members)
        has_deadline = self.interview is not None and self.interview >= self.today
        return 0.5 + 14 * (1 - standing.form) ** 2 + (0.4 if has_deadline else 0.1) * unseen

    def _misfit(self, family: Family, standing: Standing) -> float:
        skill = self.learner.skills.get(family.name)
        familiarity = 0 if skill is None else 1.2 + 5 / (1 + self.learner.turn - skill.turn)
        return abs(family.level - standing.level) + familiarity + self.random.random() / 2

    def _reason(self, family: Family, standing: Standing) -> str:
        if not standing.problems:
            return "A topic that you have not tried"
        if standing.form < 0.55:
            return f"A weak spot: {TOPICS[family.topic]}"
        if skill := self.learner.skills.get(family.name):
            return "Solve it once more without help to master it" if skill.run > 0 else "Not yet mastered"
        return "New to you"


def _story(problem: Problem) -> str:
    """The opening words, less their numbers."""
    return re.sub(r"[\d.,]+", "", str(problem.statement[0]))[:60]
