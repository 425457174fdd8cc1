"""`init`, the GitHub Action and the pre-commit hook."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

ROOT = Path(__file__).parents[2]
WORKFLOW = Path(".github/workflows/hollowlint.yml")
FAULT = "# Rules\n\nShips are on page XX.\n"


def test_init_puts_the_workflow_at_the_repository_s_root(write, run):
    write({".git/HEAD": "", "-my: book/01.md": "# Rules\n"})
    assert run("init", "./-my: book").exit_code == 0
    book = yaml.safe_load(WORKFLOW.read_text())["jobs"]["rules-text"]["env"]["BOOK"]
    assert Path(book, "hollowlint.toml").is_file()
    assert run("check", book).exit_code == 0


def test_init_overwrites_nothing_and_gives_a_book_no_second_root(write, run):
    write({"hollowlint.toml": "# mine", str(WORKFLOW): "# mine", "part/01.md": "# Rules\n"})
    assert run("init", "part").stdout.count("Kept") == 2
    assert (Path("hollowlint.toml").read_text(), WORKFLOW.read_text()) == ("# mine", "# mine")
    assert not Path("part/hollowlint.toml").exists()


def test_init_refuses_a_folder_whose_name_github_would_run(write, refused):
    write({".git/HEAD": "", "${{ 1 }}/01.md": "# Rules\n"})
    assert "rename the folder" in refused("init", "${{ 1 }}")


def test_every_starter_setting_is_valid(write, run, found):
    write({"01.md": "# Rules\n\nVisit the Nerve of the Ancients.\n\nWhen afraid, roll Nerve.\n"})
    write({"first-printing/01.md": "# Rules\n"})
    run("init")
    config = Path("hollowlint.toml")
    config.write_text(re.sub(r"^# (?=\w+ = |\[)", "", config.read_text(), flags=re.MULTILINE))
    assert ("stale-term", 5) in [(finding["rule"], finding["line"]) for finding in found()]


@pytest.fixture
def step(tmp_path_factory):
    """Runs one of the Action's scripts as a runner would."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    scratch = tmp_path_factory.mktemp("runner")

    def run_step(name, **given):
        inputs = {key: value["default"] for key, value in action["inputs"].items()} | {"sha": ""} | given
        (found,) = [each for each in action["runs"]["steps"] if each.get("name") == name]
        assert "${{" not in found["run"]
        environment = {key: inputs[re.search(r"([\w-]+) }}", value)[1]] for key, value in found["env"].items()}
        environment |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(tmp_path_factory.getbasetemp() / "subprocess-cache"),
            "RUNNER_TEMP": str(scratch),
            "GITHUB_OUTPUT": str(scratch / "output"),
        }
        result = subprocess.run(["bash", "-e", "-c", found["run"]], env=environment, capture_output=True, text=True)
        return result, scratch / "output"

    return run_step


def test_the_action_checks_and_builds_a_folder_of_any_name(write, step):
    name = '-a "b" $(touch ran); c'
    write({f"{name}/01.md": FAULT})
    checked, _ = step("Check", path=name)
    assert (checked.returncode, "line=3" in checked.stdout) == (1, True)
    assert "refuses the release" in step("Check", path=name, release="true")[0].stderr
    assert step("Check", path=name, release="yes")[0].returncode == 2
    _, output = step("Build", path=name)
    assert Path(output.read_text().strip().removeprefix("folder="), "index.html").is_file()
    assert not Path("ran").exists()


def test_the_hook_checks_the_whole_book(write, run):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    write({"01.md": FAULT})
    assert (hook["pass_filenames"], hook["always_run"]) == (False, True)
    assert "pre-commit" in hook["stages"]
    assert "commit-msg" not in hook["stages"]
    assert run(*shlex.split(hook["entry"])[1:]).exit_code == 1


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://example.org/h.git", "vcs_info": {"commit_id": "abc"}}, "git+https://example.org/h.git@abc"),
        ({"url": "file:///home/h", "vcs_info": {"commit_id": "abc"}}, ""),
        ({"url": "file:///home/h", "dir_info": {}}, ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(write, run, monkeypatch, origin, source):
    installed = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr("hollowlint.project.settings.starter.distribution", lambda name: installed)
    assert ("Set HOLLOWLINT" in run("init").stdout) == (not source)
    assert yaml.safe_load(WORKFLOW.read_text())["jobs"]["rules-text"]["env"]["HOLLOWLINT"] == source


def test_every_action_runs_on_node_24_and_artifacts_keep_the_build_s_marker(write, run):
    first_on_node_24 = {"actions/checkout": 5, "actions/setup-python": 6, "actions/upload-artifact": 6}
    run("init")
    workflows = [yaml.safe_load(file.read_text()) for file in (WORKFLOW, ROOT / ".github/workflows/test.yml")]
    jobs = [yaml.safe_load((ROOT / "action.yml").read_text())["runs"]]
    jobs += [job for workflow in workflows for job in workflow["jobs"].values()]
    for step in (step for job in jobs for step in job["steps"] if "uses" in step):
        action, version = step["uses"].split("@v")
        assert int(version) >= first_on_node_24[action]
        assert action != "actions/upload-artifact" or step["with"]["include-hidden-files"] is True


def test_the_action_fetches_a_pull_request_s_base_and_compares_with_it(write, git, step):
    write(
        {
            "origin/book/01.md": "# Turns\n\nYou get 3 actions.\n",
            "origin/book/02.md": "# Ambush\n\nYou still get three actions.\n",
        }
    )
    git("init", "-q", "origin")
    base = git.commit("origin")
    write({"origin/book/01.md": "# Turns\n\nYou get 4 actions.\n"})
    git.commit("origin")
    git("clone", "-q", "--depth=1", Path("origin").resolve().as_uri(), "clone")
    assert step("Check", path="clone/book")[0].returncode == 0
    checked, _ = step("Check", path="clone/book", sha=base)
    assert (checked.returncode, "file=book/02.md,line=3" in checked.stdout) == (1, True)
    assert step("Check", path="clone/book", sha="1" * 40)[0].returncode == 0
    assert step("Check", path="clone/book", since="v9")[0].returncode == 2
