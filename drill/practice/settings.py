"""Preferences that last."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

from drill.practice.history import History

SETTINGS = "settings"
THEMES = ("dark", "light")


@dataclass(frozen=True)
class Settings:
    theme: str = "dark"
    interview_date: str | None = None
    confidence: bool = False

    @property
    def interview(self) -> date | None:
        return date.fromisoformat(self.interview_date) if self.interview_date else None


def load_settings(history: History) -> Settings:
    return Settings(**(history.note(SETTINGS) or {}))


def change_settings(history: History, **changes: Any) -> Settings:
    with history.exclusively():
        settings = replace(load_settings(history), **changes)
        history.add([], {SETTINGS: asdict(settings)})
    return settings
