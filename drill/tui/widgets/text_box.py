"""A box for several lines of text."""

from textual.geometry import Offset
from textual.widgets import TextArea


class TextBox(TextArea):
    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        """During an undo, Textual 8.2 may scroll to a line that is gone, and raise. It scrolls again afterward."""
        if self.cursor_location[0] >= self.document.line_count:
            return Offset(0, 0)
        return super().scroll_cursor_visible(center, animate)
