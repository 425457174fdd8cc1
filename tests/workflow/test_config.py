"""hollowlint.toml."""

from pathlib import Path

import pytest

from hollowlint.project.settings.config import BuildConfig, parse_config
from hollowlint.project.settings.declared import declared_facts

FAULTS = "# Rules\n\nWhen afraid, roll Nerve.\n\nShips are on page XX.\n"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('titel = "A"', '"titel" is not a setting; did you mean "title"?'),
        ('paper = "a4"', '"paper" is not a setting; did you mean "[build] paper"?'),
        ('[build]\nacent = "#112233"', '"build.acent" is not a setting; did you mean "accent"?'),
        ('[build]\npaper = "A44"', '"build.paper" cannot be "a44"; did you mean "a4"?'),
        ('[build]\naccent = "red; }"', '"build.accent" must be a colour'),
        ("[build.sheets]\nCombat = [1.5]", '"build.sheets.Combat" must list chapter numbers and titles'),
        ("version = 2", '"version" is 2, but this hollowlint reads version 1'),
        ("title = 3", '"title" must be text in quotes'),
        ("exclude = [3]", '"exclude" must be a list of texts'),
        ('base = "core"', '"base" names core, but there is no such folder'),
        ('[rules]\nplaceholder = "of"', '"rules.placeholder" cannot be "of"; did you mean "off"?'),
        ('[rules]\nstale-terms = "off"', '[rules]: no rule is called "stale-terms"; did you mean "stale-term"?'),
        ("title = The Book", "not valid TOML: Invalid value (at line 1, column 9)"),
        (b'title = "caf\xe9"', "not UTF-8 text"),
    ],
)
def test_a_bad_setting_is_named(book, write, refused, config, message):
    book(FAULTS)
    write({"hollowlint.toml": config})
    assert refused("check").startswith(f"hollowlint.toml: {message}")


def test_publishing_settings(tmp_path):
    (tmp_path / "fonts").mkdir()
    text = '[build]\npaper = "A4"\nfonts = "fonts"\nquick-reference = 9\n[build.sheets]\nWar = [3, "Sieges"]\n'
    expected = BuildConfig(paper="a4", fonts=tmp_path / "fonts", quick_reference=9, sheets={"War": (3, "Sieges")})
    assert parse_config(tmp_path / "hollowlint.toml", text).build == expected


def test_rule_levels(book, write, found, run):
    book(FAULTS)
    write({"hollowlint.toml": '\ufeff[rules]\r\nstale-term = "Error"\r\nbroken-reference = "off"\r\n'})
    assert [(finding["rule"], finding["severity"]) for finding in found()] == [("stale-term", "error")]
    assert [finding["rule"] for finding in found("--select", "placeholder")] == ["placeholder"]
    write({"hollowlint.toml": '[rules]\nstale-term = "note"\nplaceholder = "note"\n'})
    assert [run("check", "--fail-on", level).exit_code for level in ("warning", "note")] == [0, 1]


def test_select_and_ignore(book, places, refused, run):
    book(FAULTS)
    assert places("--select", "stale-term") == places("--ignore", "placeholder,arithmetic") == places()[:1]
    assert refused("check", "--ignore", "placeholders").endswith('did you mean "placeholder"?')
    assert run("check", "--fail-on", "error").exit_code == 0


def test_declared_facts_keep_their_places():
    text = 'title = "facts = \'no\'"  # facts = ["no"]\nfacts = [\n "A \\"b\\" c", # "no"\n \'d\\e\', """f \\\n g"""]\n'
    blocks = declared_facts(parse_config(Path("hollowlint.toml"), text)).blocks
    assert [block.text for block in blocks] == ['A "b" c', "d\\e", "f g"]
    assert [text[block.span().start : block.span().end] for block in blocks] == ['A \\"b\\" c', "d\\e", "f \\\n g"]


@pytest.mark.parametrize(
    ("fact", "text", "kind"),
    [
        ("Grit replaces Nerve.", "When afraid, roll Nerve.", "stale-term"),
        ("Luck is retired", "Spend 1 Luck to reroll.", "retired-rule"),
        ("A Torch costs 2 coins.", "A Torch costs 3 coins.", "value-conflict"),
    ],
)
def test_a_declared_fact_is_checked_and_cited(write, found, fact, text, kind):
    write({"01.md": f"# Rules\n\n{text}\n"})
    assert found() == []
    write({"hollowlint.toml": f'facts = [\n  "HP stands for Hit Points.",\n  "{fact}",\n]'})
    (finding,) = found()
    assert (finding["kind"], finding["related"][0]["path"], finding["related"][0]["line"]) == (
        kind,
        "hollowlint.toml",
        3,
    )


def test_a_fact_that_is_not_understood_points_at_the_word(write, refused):
    write({"01.md": "# Rules\n", "hollowlint.toml": 'facts = [\n  "Luck is retired.",\n  "Grit outshines Nerve.",\n]'})
    assert refused("check").startswith('hollowlint.toml:3:9: this fact is not understood at "outshines"')


def test_an_alias_joins_two_names(write, found):
    write({"01.md": "# Rules\n\nA Glim costs 3 coins.\n"})
    write({"hollowlint.toml": 'facts = ["A Torch costs 2 coins."]'})
    assert found() == []
    write({"hollowlint.toml": 'facts = ["A Torch costs 2 coins."]\n[aliases]\nGlim = "Torch"'})
    assert [finding["kind"] for finding in found()] == ["value-conflict"]
