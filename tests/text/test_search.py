import pytest

from pytest_spancheck.text.search import find


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("Crossings take 15 minutes.", "15 minutes"),
        ("成人单程票价为14克朗。", "票价为14克朗"),
        ("It takes 15 days, or 5 days by air.", "5 days"),
        ("Allow _14 days_ for it", "14 days"),
        ("Allow 14 days² for it", "14 days"),
        ("Allow 10-20 days", "20 days"),
        ("the captain's log", "the captain"),
    ],
)
def test_the_same_characters_on_word_boundaries_are_exact(source, quote):
    found = find(quote, source)
    assert found.exact
    assert found.start == source.rindex(quote)


@pytest.mark.parametrize(
    ("source", "quote", "original"),
    [
        ("It is the ﬁnal word.", "the final word", "the ﬁnal word"),
        ("the captain’s deci-\nsion (final)", "the captain's decision", "the captain’s deci-\nsion"),
        ("a well-\nknown route", "well-known route", "well-\nknown route"),
        ("a well-known route", "well\x02known route", "well-known route"),
        ("the harbour", "the har- bour", "the harbour"),
        ("Keep it above −5 °C.", "above -5 °C", "above −5 °C"),
        ("Refunds take **14 days** at most.", "take 14 days at most", "take **14 days** at most"),
        ("bikes , dogs ( small )", "bikes, dogs (small)", "bikes , dogs ( small )"),
        ("late — very late", "late—very late", "late — very late"),
        ("单程票价为１４克朗，往返", "票价为 14 克朗, 往返", "票价为１４克朗，往返"),
        ("the cafe\u0301 opens", "Café", "cafe\u0301"),
    ],
)
def test_typography_is_found_with_offsets_into_the_original(source, quote, original):
    found = find(quote, source)
    assert not found.exact
    assert source[found.start : found.end] == original


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("Crossings take 15 minutes.", "5 minutes"),
        ("It takes 1.5 hours.", "5 hours"),
        ("It costs 1,500 crowns.", "costs 1"),
        ("Keep it above −5 °C.", "above +5 °C"),
        ("Keep it above −5 °C.", "5 °C"),
        ("about 10² cells", "about 10"),
        ("about 10² cells", "about 102 cells"),
        ("gates 1, 5 and 7", "gates 1,5"),
        ("票价为14克朗", "4克朗"),
        ("需要十五天", "五天"),
        ("Dogs can't board.", "Dogs can"),
        ("a non-refundable fare", "refundable fare"),
        ("they re-sign today", "they resign today"),
        ("it is now here", "it is nowhere"),
        ("call max_size()", "size"),
        ("call max_size()", "maxsize"),
        ("x = 2*3", "x = 23"),
        ("the cafe\u0301", "the cafe"),
        ("the ﬁnal word", "inal word"),
        ("the ~~old~~ fare", "the old fare"),
        ("anything", ""),
        ("any thing", " \n"),
    ],
)
def test_another_word_or_number_is_not_found(source, quote):
    assert find(quote, source) is None
