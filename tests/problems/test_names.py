import pytest

from problems import catalog, reference
from problems.names import UnknownNameError, close_names, look_up


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("shwo", "show"), ("recal", "recall"), ("Percision", "precision"), ("fraud", "card-fraud"), ("mcc-score", "mcc")],
)
def test_a_typo_or_a_part_of_a_name_is_close(typed, meant):
    assert close_names(typed, ["show", "recall", "precision", "card-fraud", "mcc", "decision-curve"]) == [meant]


@pytest.mark.parametrize("typed", ["zeppelin", "guardian", "kubernetes", "banana", "xyz", "?", "ration", "x" * 5000])
@pytest.mark.parametrize("find", [reference.find, catalog.find])
def test_an_unrelated_name_gets_no_suggestion(find, typed):
    with pytest.raises(UnknownNameError, match="There is no") as refusal:
        find(typed)
    assert "Did you mean" not in str(refusal.value)


def test_with_nothing_close_a_few_names_are_listed():
    with pytest.raises(UnknownNameError, match=r"There is no format named 'word'\. Choose from: html, pdf\."):
        look_up("word", ["html", "pdf"], "format")


def test_the_reference_says_when_it_has_no_card():
    assert "quadratic score" not in close_names("guardrail", ["quadratic score"])
    with pytest.raises(UnknownNameError, match=r"There is no card .* To list the cards"):
        reference.find("zeppelin")


def test_the_reference_search_forgives_a_typo_and_nothing_more():
    assert reference.search("percision")[0].name == "precision"
    assert reference.search("zeppelin") == []
