"""Which metric? First how the output is used, then the need."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from drill.tui.screens.reference_card import CardScreen
from drill.tui.widgets.menu import Menu, Row
from drill.tui.widgets.page import BACK, QUIT, Key, Page
from problems.reference import CARDS, GUIDE, GUIDE_QUESTION, Card, Consumer

_KEYS = (Key("↑↓", "move"), Key("enter", "choose"), BACK, QUIT)
_CONSUMER_WIDTH = max(len(consumer.title) for consumer in GUIDE) + 2
_NEED_WIDTH = max(len(need) for consumer in GUIDE for need in consumer.needs.values()) + 2


class GuideScreen(Page):
    HEADING = "Reference · Which metric?"
    KEYS = _KEYS

    def body(self) -> ComposeResult:
        yield Static(Text(GUIDE_QUESTION, "bold"), classes="lead")
        yield Menu(map(self._row, GUIDE))

    def _row(self, consumer: Consumer) -> Row:
        metrics = " · ".join(CARDS[name].title for name in consumer.needs)
        label = Text.assemble(
            (f"{consumer.title:{_CONSUMER_WIDTH}}", "bold"), consumer.instance, "\n  ", (metrics, "dim")
        )
        return label, lambda: self.app.push_screen(NeedsScreen(consumer))


class NeedsScreen(Page):
    KEYS = _KEYS

    def __init__(self, consumer: Consumer) -> None:
        super().__init__()
        self._consumer, self._cards = consumer, [CARDS[name] for name in consumer.needs]
        self.set_title(f"Reference · Which metric? · {consumer.title}")

    def body(self) -> ComposeResult:
        yield Static(Text(self._consumer.advice, "bold"), classes="lead")
        menu = Menu(map(self._row, self._cards))
        menu.add_class("wrapping")
        yield menu

    def _row(self, card: Card) -> Row:
        need = self._consumer.needs[card.name]
        label = Text.assemble(f"{need:{_NEED_WIDTH}}", (card.title, "bold blue"), "\n  ", (card.hides, "dim"))
        return label, lambda: self.app.push_screen(CardScreen(card, self._cards))
