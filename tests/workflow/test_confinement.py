"""Nothing in a repository reaches outside it. The command line may."""

import subprocess
from pathlib import Path

import pytest

TABLE = "| Rule | What changes | Applies to |\n|---|---|---|\n| Grit | Grit replaces the skill Nerve. | Ch. 9 |\n"


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments], check=True)


@pytest.fixture(autouse=True)
def repository(write, monkeypatch):
    write({"repo/01.md": "# Chapter 1: Fear\n\nRoll your Grit.\n", "repo/deviations.md": TABLE})
    write({"private/01.md": "# Chapter 1: PRIVATE\n", "private/settings.toml": ""})
    monkeypatch.chdir("repo")
    git("init", "-q")


@pytest.mark.parametrize(
    "setting",
    [
        'base = "../private"',
        'base = "door"',
        'deviations = "door/01.md"',
        'deviations = ".git/config"',
        '[build]\nfonts = "../private"',
        '[build]\ntemplates = "a/../../private"',
    ],
)
def test_a_setting_stays_inside(write, refused, setting):
    Path("door").symlink_to("../private")
    write({"hollowlint.toml": setting})
    assert "outside the repository" in refused("check")


@pytest.mark.parametrize(
    ("link", "target", "command"),
    [
        ("hollowlint.toml", "../private/settings.toml", "check"),
        ("hollowlint-waivers.toml", "../private/settings.toml", "check"),
        ("hollowlint-baseline.toml", "../private/new", "check --write-baseline"),
        ("hollowlint-baseline.toml", ".git/hooks/new", "check --write-baseline"),
        ("reports", "../private", "build --format md"),
        ("found.json", "../private/new", "check --output found.json"),
        ("text", "../private", "check text"),
        (".github", "../private", "init"),
        ("own/style.css", "../../private/01.md", "build --format html"),
        ("type/a.ttf", "../../private/01.md", "build --format pdf"),
    ],
)
def test_a_link_is_not_followed_out(write, refused, link, target, command):
    write({"own/notes": "", "type/notes": "", "hollowlint.toml": '[build]\ntemplates = "own"\nfonts = "type"'})
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(target)
    assert "a link leads out of the repository" in refused(*command.split())


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("page.html", '{% include "../../private/01.md" %}'),
        ("page.html", '{% include "PRIVATE_PATH" %}'),
        ("page.html", "{{ look.templates.parent.iterdir() }}"),
        ("page.html", "{{ link.__globals__ }}"),
        ("page.html", '{% include "page.html" %}'),
        ("page.typ", '#read("../../private/01.md")'),
        ("page.typ", '#import "@local/notes:1.0.0"'),
    ],
)
def test_a_template_reads_only_templates(write, refused, name, template):
    template = template.replace("PRIVATE_PATH", Path("../private/01.md").resolve().as_posix())
    write({"hollowlint.toml": '[build]\ntemplates = "own"', f"own/{name}": template})
    message = refused("build", "--format", "pdf" if name.endswith(".typ") else "html")
    assert ".html: bad template" in message or "page.typ: " in message


def test_a_revision_is_confined_too(write, refused):
    write({"hollowlint.toml": f"deviations = '{Path('../private/01.md').resolve()}'"})
    git("add", ".")
    git("commit", "-qm", "A draft")
    Path("hollowlint.toml").unlink()
    assert "outside the repository" in refused("diff", "HEAD", ".")


@pytest.mark.parametrize(
    "command", ["compile", "build --format md", "superseded", "show Grit", "rename Grit Pluck --write", "diff HEAD ."]
)
def test_the_command_line_names_a_base_outside(write, run, places, command):
    write({"hollowlint.toml": 'base = "../private"'})
    git("add", ".")
    git("commit", "-qm", "A draft")
    assert places("--base", "../private") == [("base-chapter", "deviations.md", 3)]
    assert run(*command.split(), "--base", "../private").exit_code == 0


def test_the_settings_base_holds_no_chapters_when_another_is_named(write, places):
    write({"hollowlint.toml": 'base = "core"', "core/09.md": "# Chapter 9: Skills\n\nWhen afraid, roll Nerve.\n"})
    assert places("--base", "../private") == [("base-chapter", "deviations.md", 3)]
