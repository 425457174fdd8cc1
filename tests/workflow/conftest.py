import json
import subprocess

import pytest

TABLE = """\
# Deviations

| Rule | What changes |
|---|---|
| Grit | Grit replaces the skill Nerve. |
| Endurance | Endurance replaces the skill Stamina. |
"""


@pytest.fixture
def book(write):
    """Writes a book whose table renames Nerve and Stamina, with this text as its first chapter."""
    return lambda text: write({"deviations.md": TABLE, "01.md": text})


@pytest.fixture
def found(run):
    """The errors and warnings of a check, as JSON gives them."""

    def check(*arguments):
        result = run("check", "--format", "json", *arguments)
        assert result.exit_code in (0, 1), result.stderr
        return [finding for finding in json.loads(result.stdout)["findings"] if finding["severity"] != "note"]

    return check


@pytest.fixture
def places(found):
    return lambda *arguments: [(finding["rule"], finding["path"], finding["line"]) for finding in found(*arguments)]


@pytest.fixture
def refused(run, tmp_path):
    """Runs a command that must exit 2 and change nothing, and returns its one-line error."""

    def contents():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    def attempt(*arguments):
        before = contents()
        result = run(*arguments)
        assert (result.exit_code, contents()) == (2, before)
        (line,) = result.stderr.splitlines()
        return line.removeprefix("Error: ")

    return attempt


class Git:
    def __call__(self, *arguments):
        settings = ["-c", "user.name=Writer", "-c", "user.email=writer@example.org", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *settings, *arguments], check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, folder="."):
        """Commits everything, and returns the commit's id."""
        self("-C", folder, "add", ".")
        self("-C", folder, "commit", "-qm", "Draft")
        return self("-C", folder, "rev-parse", "HEAD")


@pytest.fixture
def git():
    return Git()
