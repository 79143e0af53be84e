import pytest

from pytest_spancheck.corpus.naming import is_identifier, resolve_name, same_document

NAMES = [
    "fares.md",
    "Café Notes v1.2.txt",
    "guides/Deck Safety.pdf",
    "v1/index.md",
    "v2/index.md",
    "src/auth.py",
    "docs/auth.md",
    "c#/intro.md",
    "readme.md",
    "old/readme.md",
]


@pytest.mark.parametrize(
    ("given", "ours"),
    [
        ("v1/index.md", "v1/index.md"),
        ("./FARES.MD", "fares.md"),
        ("fares", "fares.md"),
        ("fares.txt", "fares.md"),
        ("Auth.py", "src/auth.py"),
        ("docs/auth", "docs/auth.md"),
        ("README.md", "readme.md"),
        ("/srv/app/old/readme.md", "old/readme.md"),
        ("/srv/app/readme.md", "readme.md"),
        ("C:\\Users\\me\\v2\\index.md", "v2/index.md"),
        ("https://help.example/v2/index.html?lang=en#top", "v2/index.md"),
        ("https://help.example/fares/", "fares.md"),
        ("file:///data/guides/Deck%20Safety.pdf", "guides/Deck Safety.pdf"),
        ("Deck Safety.pdf#page=3", "guides/Deck Safety.pdf"),
        ("Deck Safety.pdf (page 3)", "guides/Deck Safety.pdf"),
        ("Deck Safety.pdf.txt", "guides/Deck Safety.pdf"),
        ("fares.md:12", "fares.md"),
        ("fares.md_chunk_3", "fares.md"),
        ("deck_safety", "guides/Deck Safety.pdf"),
        ("cafe-notes-v1-2.txt", "Café Notes v1.2.txt"),
        ("Cafe\u0301 Notes v1.2", "Café Notes v1.2.txt"),
        ("C#/Intro.md", "c#/intro.md"),
    ],
)
def test_a_shortened_or_decorated_name_resolves(given, ours):
    assert resolve_name(given, NAMES) == ours


@pytest.mark.parametrize(
    "given",
    [
        "index.md",
        "auth",
        "v3/index.md",
        "ares.md",
        "fares-2.md",
        "cafe-notes-v12.txt",
        "",
        "/",
        "..",
        "a" * 9999,
    ],
)
def test_an_ambiguous_or_unknown_name_does_not(given):
    assert resolve_name(given, NAMES) is None


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("/data/v1/a.md", "v1/a.md", True),
        ("A", "docs/a.md", True),
        ("v1/a.md", "v2/a.md", False),
        ("src/auth.c", "src/auth.h", False),
        ("a.md", "b.md", False),
    ],
)
def test_two_names_are_compared_with_no_corpus(one, other, same):
    assert same_document(one, other) is same_document(other, one) is same


def test_keys_are_told_from_names():
    assert all(map(is_identifier, ["17", "doc_3", "3f2c9a1e-77b0-4c1d-9d55-0a1b2c3d4e5f"]))
    assert not any(map(is_identifier, ["fares", "2024.md", "Deck Safety"]))
