"""What all the commands have in common."""

import subprocess
import sys

import pytest

from hollowlint import __version__
from hollowlint.cli import COMMANDS, common
from hollowlint.project.checking import run as checking


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(run, command):
    assert f"  {command} " in run("--help").stdout
    assert f"Usage: hollowlint {command}" in run(command, "--help").stdout


def test_version_and_help_load_no_heavy_library():
    def imports(flag):
        return subprocess.run(
            [sys.executable, "-Ximporttime", "-m", "hollowlint", flag], capture_output=True, text=True
        )

    version, help_ = imports("--version"), imports("--help")
    assert version.stdout == f"hollowlint {__version__}\n"
    assert [
        name for name in ("lark", "networkx", "jinja2", "markdown_it") if name in version.stderr + help_.stderr
    ] == []


def test_a_misspelt_command_suggests_the_nearest(run):
    result = run("chekc")
    assert (result.exit_code, 'did you mean "check"?' in result.stderr) == (2, True)


def test_a_fault_of_our_own_gives_one_line_and_no_traceback(book, refused, monkeypatch):
    book("# Rules\n")
    monkeypatch.setattr(checking, "run_checks", lambda graph: 1 / 0)
    assert refused("check").startswith("hollowlint itself failed: ZeroDivisionError")


def test_progress_is_shown_only_after_a_second_and_then_cleared(monkeypatch, capsys):
    clock = iter([0, 0.5, 1.5])
    monkeypatch.setattr(common.time, "monotonic", lambda: next(clock, 2))
    line = common.ProgressLine()
    line("Reading", 0.25)
    line("Reading", 0.5)
    line.clear()
    assert capsys.readouterr().err == "\rReading 50%\r\r           \r"
