"""The files that `init` writes."""

import json
import os
from importlib.metadata import distribution
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.project.files.confinement import repository_root
from hollowlint.project.files.disk import absolute, relative, shown, write_atomically
from hollowlint.project.settings.config import CONFIG_NAME, CONFIG_VERSION, find_config

WORKFLOW = ".github/workflows/hollowlint.yml"

_CONFIG = f"""\
# Marks this folder as the book's root. Every other setting is optional: take away a "#" to use one.
version = {CONFIG_VERSION}

# title = "My Game"

# Files that are not part of the book, written as in a .gitignore.
# exclude = ["notes/", "README.md"]

# An earlier draft, as a git tag or a folder. `check` then reports what later changes left behind.
# since = "first-printing"

# Rules that the prose leaves unclear, in plain sentences.
# facts = ["Grit replaces Nerve.", "A torch costs 2 coins."]

# Phrases that are right as they stand.
# allow = ["Nerve of the Ancients"]

# A rule's level: "error", "warning", "note" or "off". `hollowlint explain` lists the rules.
# [rules]
# placeholder = "note"
"""

_WORKFLOW = """\
name: hollowlint

on: [push, pull_request]

permissions:
  contents: read

jobs:
  rules-text:
    runs-on: ubuntu-latest
    env:
      BOOK: {book}
      # Where pip finds hollowlint: its git address (git+https://...), or a wheel in this repository.
      HOLLOWLINT: {source}
      # A pull request is compared with its base, to find what it left behind.
      BASE: ${{{{ github.event.pull_request.base.sha }}}}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # earlier drafts are in the history
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${{HOLLOWLINT:?set it at the top of this workflow}}"
      - run: hollowlint check "$BOOK" --format github --try-since "$BASE"
      - if: ${{{{ !cancelled() }}}}
        run: hollowlint build "$BOOK" --out "$RUNNER_TEMP/reports"
      - if: ${{{{ !cancelled() }}}}
        uses: actions/upload-artifact@v6
        with:
          name: reports
          path: ${{{{ runner.temp }}}}/reports
          include-hidden-files: true # .hollowlint-build keeps a downloaded copy from being read as chapters
"""


def starter_files(folder: Path) -> dict[Path, str]:
    """A folder inside a book gets no second root. The workflow goes where GitHub looks: the repository's root."""
    config = find_config(absolute(folder)) or absolute(folder) / CONFIG_NAME
    book = config.parent.resolve()
    repository = repository_root(book) or book
    name = relative(book, repository)
    if "${{" in name:
        raise HollowlintError(f'{shown(book)}: GitHub would run the "${{{{" in this name as code; rename the folder')
    quoted = json.dumps(name if name == "." else f"./{name}", ensure_ascii=False)
    return {config: _CONFIG, repository / WORKFLOW: _WORKFLOW.format(book=quoted, source=json.dumps(install_source()))}


def install_source() -> str:
    """The git address that this copy came from, if CI could reach it. Never the bare name: that is not ours on PyPI."""
    origin = json.loads(distribution("hollowlint").read_text("direct_url.json") or "{}")
    if "vcs_info" not in origin or not origin["url"].startswith("https://") or "${{" in origin["url"]:
        return ""
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"


def write_new(file: Path, text: str) -> bool:
    """False, and nothing is written, if something has that name."""
    if is_new := not os.path.lexists(file):
        write_atomically(file, text.encode())
    return is_new
