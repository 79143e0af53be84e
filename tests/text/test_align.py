import pytest
from support.prose import prose

from pytest_spancheck.text.align import nearest, word_diff


def test_the_nearest_passage_is_whole_words_of_the_original():
    source = "Boats leave hourly. A **single** ticket costs 14 crowns on weekdays. Dogs ride free."
    found = nearest("a single ticket costs 41 crowns on weekdays", source)
    assert source[found.start : found.end] == "A **single** ticket costs 14 crowns on weekdays"
    assert 0.9 < found.similarity < 1


def test_a_dropped_word_does_not_shorten_the_passage():
    source = "Boats leave hourly. Dogs are certainly not allowed on the upper deck. Bikes are."
    found = nearest("Dogs are allowed on the upper deck.", source)
    assert source[found.start : found.end] == "Dogs are certainly not allowed on the upper deck."


@pytest.mark.parametrize("words", [8, 40, 250])
def test_an_altered_passage_is_found_in_a_long_document(words):
    source = prose(400, seed=1)
    passage = source[source.index(" ", 9000) + 1 :].split(" ")[:words]
    altered = [*passage[: words // 2], "never", *passage[words // 2 :]]
    found = nearest(" ".join(altered), source)
    assert source[found.start : found.end] == " ".join(passage)


@pytest.mark.parametrize(("needle", "haystack"), [("Jazz quiz by Vicky", prose(200)), ("", "a"), ("a", " ")])
def test_nothing_is_near_an_unrelated_or_blank_text(needle, haystack):
    assert nearest(needle, haystack) is None


def test_the_diff_shows_changed_words_and_not_typography():
    assert word_diff("It’s **14** crowns,\nnot more.", "it's 41 crowns, more") == [
        ("same", "It’s"),
        ("removed", "**14**"),
        ("added", "41"),
        ("same", "crowns,"),
        ("removed", "not"),
        ("same", "more."),
    ]


def test_the_diff_splits_chinese_by_character():
    assert [kind for kind, _ in word_diff("票价为14克朗", "票价为41克朗")] == [
        "same",
        "removed",
        "added",
        "same",
    ]
