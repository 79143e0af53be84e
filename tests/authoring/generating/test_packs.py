import re

import pytest
from support.generating import asked

from pytest_spancheck.authoring.generating.pack import BUILT_IN, load_pack
from pytest_spancheck.model.errors import UsageError

OWN = """\
languages = ["prose"]
[archetypes.jargon]
spans = ["abbreviation"]
questions = ["Was bedeutet $abbreviation?"]
"""
TEXTS = {"a.md": "We print an estimated delivery date (EDD) on the label."}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_model_can_word_every_built_in_archetype(name):
    assert all(archetype.prompt and archetype.examples for archetype in load_pack(name).archetypes.values())


@pytest.mark.parametrize("saved", [OWN, "\ufeff" + OWN, OWN.replace("\n", "\r\n")])
def test_a_pack_of_ones_own_is_a_path(tmp_path, saved):
    (tmp_path / "own.toml").write_bytes(saved.encode())
    [case] = asked(TEXTS, str(tmp_path / "own.toml")).values()
    assert (case.question, case.archetype) == ("Was bedeutet EDD?", "jargon")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("$abbreviation", "$abreviation", "Did you mean 'abbreviation'"),
        ("questions", "questoins", "unknown key 'archetypes.jargon.questoins'"),
        ('["abbreviation"]', '["acronym"]', "archetypes.jargon.spans"),
        ("jargon", "skip", "'skip'"),
        ("languages", 'extends = "poems"\nlanguages', "'extends' must be one of"),
        ("= [", "[", "valid TOML"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(tmp_path, old, new, message):
    (tmp_path / "own.toml").write_text(OWN.replace(old, new))
    with pytest.raises(UsageError, match=re.escape(message)):
        load_pack(str(tmp_path / "own.toml"))


def test_the_pack_in_the_manual_loads(repository, tmp_path):
    manual = (repository / "docs" / "generating.md").read_text(encoding="utf-8")
    [text] = [block for block in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL) if "extends" in block]
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    assert {"lookup", "jargon"} <= load_pack(str(tmp_path / "own.toml")).archetypes.keys()
