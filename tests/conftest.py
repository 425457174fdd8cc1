"""Fixtures for tests that work on real files."""

from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from hollowlint.cli import main
from hollowlint.project.compiling import cache


@pytest.fixture(autouse=True)
def book_cache(tmp_path_factory, monkeypatch):
    """Keeps every test's books out of the user's own cache."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(cache, "user_cache_path", lambda name: folder)
    monkeypatch.setattr(cache, "_remembered", {})
    return folder / "books"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files, given as text or bytes by name, into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())

    return write_files


@pytest.fixture
def run(monkeypatch):
    """Runs a command line, and returns its `exit_code`, `stdout` and `stderr`."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    return lambda *arguments, **options: CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="renew tests/corpus/findings")
