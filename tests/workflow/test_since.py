"""`check --since`, from the command line."""

import io
import json
import os
import shlex
from pathlib import Path

import docx
import pytest

RULES = "# Basics\n\n## Stats\n\n**Cunning** is quick wits.\n\n## Turns\n\nYou get 3 actions on your turn.\n"
FIGHTS = "# Fights\n\nRoll Cunning to go first.\n\nEven in the dark, you keep your three actions.\n"
STALE = [("left-behind", "02.md", 5)]


@pytest.fixture
def revised(write, git):
    """The book has 3 actions at the tag v1, and 4 in the work tree."""
    write({"01.md": RULES, "02.md": FIGHTS})
    git("init", "-q")
    git.commit()
    git("tag", "v1")
    write({"01.md": RULES.replace("3", "4")})


def test_the_finding_shows_both_places_and_git_is_left_as_it_was(revised, run, git):
    Path(".git/hooks").mkdir(exist_ok=True)
    Path(".git/hooks/post-index-change").write_text("#!/bin/sh\ntouch ran\n")
    Path(".git/hooks/post-index-change").chmod(0o755)
    before = {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}
    result = run("check", "--since", "v1")
    assert result.exit_code == 1
    assert 'This still says three actions; "Turns" changed from 3 to 4 since v1.' in result.stdout
    assert all(words in result.stdout for words in ("You get 4 actions", "suggestion: four", "Compared with v1."))
    assert {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()} == before


def test_the_cache_follows_both_drafts(revised, write, places, git):
    assert places("--since", "HEAD") == places("--since", "HEAD") == places("--since", "HEAD", "--no-cache") == STALE
    git.commit()
    assert (places("--since", "HEAD"), places("--since", "v1")) == ([], STALE)
    write({"02.md": FIGHTS.replace("three", "four")})
    assert places("--since", "v1") == []


def test_fix_leaves_a_suggestion_alone(revised, run):
    assert run("check", "--since", "v1", "--fix").exit_code == 1
    assert Path("02.md").read_text() == FIGHTS


def test_the_command_in_the_message_finishes_a_rename(write, run, found):
    write(
        {
            "old/01.md": RULES,
            "old/02.md": FIGHTS,
            "my book/01.md": RULES.replace("Cunning", "Guile"),
            "my book/02.md": FIGHTS,
        }
    )
    (finding,) = found("my book", "--since", "old")
    assert run(*shlex.split(finding["message"].split("`")[1])[1:]).exit_code == 0
    assert "Roll Guile" in Path("my book/02.md").read_text()
    assert found("my book", "--since", "old") == []


def test_a_folder_inside_the_book_is_no_part_of_it(write, places, run):
    write({"01.md": RULES.replace("3", "4"), "02.md": FIGHTS, "first/01.md": RULES, "first/02.md": FIGHTS})
    assert places("--since", "first") == STALE
    write({"hollowlint.toml": 'since = "first"'})
    assert places() == places("02.md") == STALE
    assert places("01.md") == []
    assert "first/" not in run("compile").stdout


def test_word_files_are_compared_whatever_their_names(write, found):
    def saved(actions):
        document, file = docx.Document(), io.BytesIO()
        for title, text in (("Turns", f"You get {actions} actions."), ("Ambush", "You still get three actions.")):
            document.add_heading(title)
            document.add_paragraph(text)
        document.save(file)
        return file.getvalue()

    write({"old/Draft 1.docx": saved(3), "new/Draft 2.docx": saved(4)})
    for arguments in (("new", "--since", "old"), ("new/Draft 2.docx", "--since", "old/Draft 1.docx")):
        assert [finding["fix"]["replacement"] for finding in found(*arguments)] == ["four"]


def test_a_chapter_that_is_now_excluded_has_not_deleted_its_entries(write, git, places):
    write(
        {
            "01.md": "# Spells\n\n- **Mend:** Close a wound.\n- **Ward:** Turn a blow.\n",
            "02.md": "# Witches\n\nAll know Ward.\n",
        }
    )
    git("init", "-q")
    git.commit()
    write({"hollowlint.toml": 'exclude = ["01.md"]'})
    assert places("--since", "HEAD") == []
    Path("01.md").unlink()
    assert places("--since", "HEAD") == [("deleted-but-cited", "02.md", 3)]


def notes(run, *arguments):
    return [each["rule"] for each in json.loads(run("check", "--format", "json", *arguments).stdout)["findings"]]


def test_a_dismissal_outlasts_a_move_and_is_not_unused_without_the_draft(revised, write, run, found):
    (finding,) = found("--since", "v1")
    assert run("dismiss", finding["id"], "--since", "v1", "--reason", "Darkness slows").exit_code == 0
    write({"02.md": FIGHTS.replace("# Fights\n", "# Fights\n\nDraw steel.\n").replace("dark, ", "dark,\n")})
    assert notes(run, "--since", "v1") == notes(run) == notes(run, "--try-since", "HEAD") == []
    write({"02.md": FIGHTS.replace("three", "four")})
    assert (notes(run, "--since", "v1"), notes(run, "--try-since", "HEAD")) == (["unused-waiver"], [])


def test_dismiss_knows_the_ids_that_the_hook_shows(revised, run, found):
    (finding,) = found("--try-since", "HEAD")
    assert run("dismiss", finding["id"], "--reason", "Darkness slows").exit_code == 0


def test_a_comment_or_the_baseline_is_kept_by_a_run_without_the_draft(revised, write, run):
    run("check", "--since", "v1", "--write-baseline")
    assert "can be dropped" not in run("check").stdout
    run("check", "--write-baseline")
    assert run("check", "--since", "v1").exit_code == 0
    write({"02.md": FIGHTS.replace("Even", "<!-- hollowlint:ignore left-behind: darkness slows -->\nEven")})
    assert notes(run) == notes(run, "--since", "v1") == []


def test_one_fault_gives_one_finding_at_the_place_left_behind(write, places):
    gear = "# Gear\n\nA Torch costs {} coins.\n"
    shops = {
        "02.md": "# Shops\n\nA Torch costs 2 coins.\n",
        "03.md": "# Caves\n\nRemember that a Torch costs 2 coins.\n",
    }
    write({"old/01.md": gear.format(2), "new/01.md": gear.format(5)})
    write({f"{draft}/{name}": text for draft in ("old", "new") for name, text in shops.items()})
    assert [path for _, path, _ in places("new", "--since", "old")] == ["new/02.md", "new/03.md"]


def test_a_draft_that_was_named_and_cannot_be_had_is_an_error(revised, write, refused, git, monkeypatch):
    assert refused("check", "--since", "v2") == 'v2: no such folder or git revision; did you mean "v1"?'
    assert "needs a git revision" in refused("check", "--since", "")
    assert "needs an earlier copy" in refused("check", "--since", ".")
    git.commit()
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), ".shallow")
    assert "fetch-depth: 0" in refused("check", ".shallow", "--since", "HEAD~1")
    write({"hollowlint.toml": 'since = "v7"'})
    assert refused("check", "--try-since", "HEAD").startswith("v7: no such")
    monkeypatch.setenv("PATH", os.devnull)
    assert refused("check", "--since", "v1").startswith("git is not installed")


def test_a_draft_that_nobody_named_is_only_tried(write, run, git):
    write({"01.md": RULES})
    assert "not in a git repository" in run("check", "--try-since", "HEAD").stdout
    git("init", "-q")
    result = run("check", "--try-since", "HEAD")
    assert (result.exit_code, "Not compared: " in result.stdout, "no commit yet" in result.stdout) == (0, True, True)


def test_the_setting_cannot_name_a_folder_outside_the_repository(write, git, refused):
    write({"private/01.md": RULES, "repo/01.md": RULES, "repo/hollowlint.toml": 'since = "../private"'})
    git("init", "-q", "repo")
    assert "outside the repository" in refused("check", "repo")
