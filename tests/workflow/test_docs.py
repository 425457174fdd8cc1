"""The manual's examples run, and it names all that is promised."""

import re
from pathlib import Path

import pytest

import hollowlint
from hollowlint.cli.check import check
from hollowlint.graph.views.export import ENDPOINTS

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(examples("compatibility.md", "python")[0], {})
    assert "examples/draft/03-combat.md:7:34 Readiness is superseded" in capsys.readouterr().out


@pytest.mark.parametrize("settings", examples("configuration.md", "toml"))
def test_the_settings_are_valid(write, run, settings):
    write({"hollowlint.toml": settings, "01.md": "# Rules\n"})
    assert run("compile").exit_code == 0


def test_each_declared_fact_is_understood(write, run):
    facts = re.findall(r'^\| An? [\w ]+ \| `(".+")` \|$', page("configuration.md"), re.MULTILINE)
    write({"hollowlint.toml": f"facts = [{', '.join(facts)}]", "01.md": "# Rules\n"})
    assert "6 table entries: 6 checked" in run("compile").stdout


def test_every_promised_name_is_documented():
    assert all(callable(getattr(hollowlint, name)) for name in hollowlint.__all__)
    assert [name for name in (*hollowlint.__all__, *ENDPOINTS) if f"`{name}" not in page("compatibility.md")] == []
    flags = [flag for option in check.params for flag in option.opts if flag.startswith("--")]
    assert [flag for flag in flags if f"`{flag}" not in page("commands.md")] == []


def test_the_api_builds_what_the_command_does(write, run):
    write({"book/01.md": "# Chapter 1: Arms\n\nGuard = 10 + Agility\n"})
    built = hollowlint.build_book(hollowlint.compile_book("book"), "ours", formats=["md"])
    run("build", "book", "--format", "md")
    assert "10 + Agility" in Path("ours/quick-reference.md").read_text(encoding="utf-8")
    assert all(file.read_bytes() == Path("reports", file.relative_to("ours")).read_bytes() for file in built.files)
