import pytest

from drill.export.cheat_sheet import cheat_sheet_html
from drill.render.text import blocks_text
from problems.reference import CARDS, sections
from tests.problems.words import faults


@pytest.mark.parametrize("card", CARDS.values(), ids=list(CARDS))
def test_a_card_uses_standard_american_terms(card):
    assert list(faults(blocks_text(sections.card_blocks(card)))) == []


def test_the_guide_and_cheat_sheet_use_standard_american_terms():
    _, _, body = cheat_sheet_html().partition("<h1>")
    assert "How is the model" in body
    assert list(faults(body)) == []
