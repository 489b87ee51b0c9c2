"""Ways to answer without reading the problem, and how often each of them scores."""

import math
import re
from collections import Counter, defaultdict

from problems.kit.parts import Interval, Number

NUMBER = re.compile(r"−?\d[\d,]*\.?\d*")


def wording(text):
    return NUMBER.sub("#", text)


def size(option):
    found = NUMBER.search(option.text)
    return float(found[0].replace("−", "-").replace(",", "")) if found else 0


def blind_scores(parts):
    """Each strategy's share of right picks over a run of one choice part, and the share that chance gives."""
    wins, shown, was_right = Counter(), Counter(), Counter()
    last_letter, last_wording = 0, None
    for part in parts:
        options = list(part.options)
        picks = {
            **{f"option {place + 1}": options[place % len(options)] for place in range(4)},
            "last": options[-1],
            "longest": max(options, key=lambda option: len(option.text)),
            "shortest": min(options, key=lambda option: len(option.text)),
            "smallest": min(options, key=size),
            "largest": max(options, key=size),
            "middle": sorted(options, key=size)[len(options) // 2],
            "last time's letter": options[last_letter % len(options)],
            "last time's wording": max(options, key=lambda option: wording(option.text) == last_wording),
            "usually right": max(
                options, key=lambda option: (was_right[wording(option.text)] + 1) / (shown[wording(option.text)] + 2)
            ),
        }
        wins.update(name for name, option in picks.items() if option.right)
        shown.update(wording(option.text) for option in options)
        was_right.update(wording(option.text) for option in options if option.right)
        last_letter = next(place for place, option in enumerate(options) if option.right)
        last_wording = wording(options[last_letter].text)
    chance = sum(sum(bool(o.right) for o in part.options) / len(part.options) for part in parts) / len(parts)
    return {name: count / len(parts) for name, count in wins.items()}, chance


def ends(part):
    return (part.answer.low, part.answer.high) if isinstance(part.answer, Interval) else (part.value, part.value)


def best_constant(parts):
    """The one number that passes most often over a run of a number part, which need not be any variant's key."""
    edges = []
    for part in parts:
        low, high = ends(part)
        if math.isfinite(low) and part.accepts(low):
            # Just inside the margin, so that rounding cannot put the winner outside it.
            edges += [(low - 0.999 * part.tolerance.margin(low), -1), (high + 0.999 * part.tolerance.margin(high), 1)]
    best, most, passing = 0, 0, 0
    for edge, closes in sorted(edges):
        passing -= closes
        if passing > most:
            best, most = edge, passing
    return best


def number_scores(problems):
    """For each number part, the share of its variants that a constant passes, or a copy of an earlier key."""
    runs, wins = defaultdict(list), defaultdict(Counter)
    for problem in problems:
        parts = [part for part in problem.parts if isinstance(part, Number)]
        for place, part in enumerate(parts):
            runs[part.key].append(part)
            for earlier in parts[:place]:
                for end, value in zip(("low", "high"), ends(earlier), strict=True):
                    wins[part.key][f"copy {earlier.key} ({end} end)"] += part.accepts(value)
    for key, parts in runs.items():
        for constant in (best_constant(parts), math.nan, math.inf):
            wins[key][f"always {constant:.4g}"] = sum(part.accepts(constant) for part in parts)
    return {key: {name: count / len(parts) for name, count in wins[key].items()} for key, parts in runs.items()}


HEDGES = re.compile(r"\b(?:may|might|can|could|usually|often|typically|probably|likely|depends|unless|some|tends?)\b")
ABSOLUTES = re.compile(r"\b(?:always|never|only|any|all|every|must|cannot|whatever)\b")


def bluffing_scores(parts):
    """What a bluffer scores by agreeing, disagreeing or sounding careful, with ties broken at random."""
    strategies = {
        "always agree": lambda text: text.startswith("Yes"),
        "always disagree": lambda text: text.startswith("No"),
        "most hedged": lambda text: len(HEDGES.findall(text)) - len(ABSOLUTES.findall(text)),
    }

    def share_right(part, appeal):
        best = max(appeal(option.text) for option in part.options)
        picked = [bool(option.right) for option in part.options if appeal(option.text) == best]
        return sum(picked) / len(picked)

    return {name: sum(share_right(part, each) for part in parts) / len(parts) for name, each in strategies.items()}
