"""The two themes. Rendered blocks name the six terminal colors, and each theme says what those are."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

_DARK = {
    "red": "#ff8b8b",
    "green": "#8fdc9b",
    "yellow": "#f2c879",
    "blue": "#8db8ff",
    "magenta": "#d9a7f5",
    "cyan": "#7fdbe0",
}
_LIGHT = {
    "red": "#b3261e",
    "green": "#1b6e35",
    "yellow": "#8a5a00",
    "blue": "#1f56b8",
    "magenta": "#8133a8",
    "cyan": "#00697a",
}


def _theme(
    name: str, colors: dict[str, str], *, background: str, panel: str, foreground: str
) -> tuple[Theme, TerminalTheme]:
    theme = Theme(
        name,
        primary=colors["blue"],
        accent=colors["yellow"],
        warning=colors["yellow"],
        error=colors["red"],
        success=colors["green"],
        foreground=foreground,
        background=background,
        surface=background,
        panel=panel,
        dark=name == "dark",
    )
    paper, ink = Color.parse(background).rgb, Color.parse(foreground).rgb
    return theme, TerminalTheme(paper, ink, [paper, *(Color.parse(color).rgb for color in colors.values()), ink])


DARK, DARK_TERMINAL = _theme("dark", _DARK, background="#14171f", panel="#232836", foreground="#e2e5ee")
LIGHT, LIGHT_TERMINAL = _theme("light", _LIGHT, background="#fcfbf8", panel="#e9e6de", foreground="#22252c")
