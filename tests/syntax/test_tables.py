"""Stored tables are used only if they were made from the grammars as they stand."""

import pytest

from hollowlint.syntax import tables
from hollowlint.syntax.generation import write_all


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / "words.lark").write_text('BEAST: "wolf" | "cave bear"\n')
    (tmp_path / "beasts.lark").write_text("// Phrases: pack\n%import .words.BEAST\npack: BEAST+\n")
    return tmp_path


def first_words(folder):
    tables._edition_of.cache_clear()
    return tables.load_tables.__wrapped__("beasts", folder).openers["BEAST"]


@pytest.fixture(params=[write_all, first_words], ids=["installed", "cached"])
def stored(request, folder):
    request.param(folder)
    (file,) = folder.rglob("*.tables")
    return file


def test_stored_tables_are_not_made_again(folder, stored, monkeypatch):
    monkeypatch.delattr(tables, "generate")
    assert first_words(folder) == {"wolf", "cave"}


def test_an_edit_to_an_imported_grammar_counts(folder, stored):
    (folder / "words.lark").write_text('BEAST: "boar" | "cave bear"\n')
    assert first_words(folder) == {"boar", "cave"}


def test_damaged_tables_are_made_again(folder, stored):
    stored.write_bytes(stored.read_bytes().replace(b"wolf", b"golf"))
    assert first_words(folder) == {"wolf", "cave"}
