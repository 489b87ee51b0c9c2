"""A slider over a control's values, for the arrow keys and the mouse."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from problems.lab.experiment import Control

_LABEL_WIDTH, _VALUE_WIDTH = 19, 13


class Slider(Widget, can_focus=True):
    """Calls `on_move` at once rather than posting a message, so that a move never lands after a later key."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("shift+left,pagedown", "step(-5)"),
        Binding("shift+right,pageup", "step(5)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(1)"),
    ]

    def __init__(self, control: Control, on_move: Callable[[str, float], object]) -> None:
        super().__init__()
        self.control, self._on_move = control, on_move
        self._last = len(control.values) - 1
        self._place = control.values.index(control.start)

    @property
    def value(self) -> float:
        return self.control.values[self._place]

    @property
    def _track(self) -> int:
        """The columns that the knob can move by."""
        return max(self.size.width - _LABEL_WIDTH - _VALUE_WIDTH - 1, 1)

    def render(self) -> Text:
        knob = round(self._place / self._last * self._track)
        color = "blue" if self.has_focus else "dim"
        return Text.assemble(
            (f"{'▸' if self.has_focus else ' '} {self.control.label}".ljust(_LABEL_WIDTH), "bold" * self.has_focus),
            ("━" * knob, color),
            ("●", "bold blue" * self.has_focus),
            ("─" * (self._track - knob), "dim"),
            (f" {self.control.show(self.value)}", "bold"),
            no_wrap=True,
        )

    def reset(self) -> None:
        self._move_to(self.control.values.index(self.control.start))

    def action_step(self, places: int) -> None:
        self._move_to(self._place + places)

    def action_jump(self, share: float) -> None:
        self._move_to(round(share * self._last))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A press on the label or the value only takes the focus."""
        if 0 <= event.x - _LABEL_WIDTH <= self._track:
            self.capture_mouse()
            self._follow(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            # A release outside the terminal never arrives.
            self.release_mouse()
        elif self.app.mouse_captured is self:
            self._follow(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(-1)

    def _follow(self, event: events.MouseEvent) -> None:
        self.action_jump((event.x - _LABEL_WIDTH) / self._track)

    def _move_to(self, place: int) -> None:
        place = min(max(place, 0), self._last)
        if place != self._place:
            self._place = place
            self.refresh()
            self._on_move(self.control.key, self.value)
