import os
import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from threading import Timer

import pytest

from hollowlint.project.files.watching import calls_for_a_check

PATIENCE = 120  # seconds; only a hung watch waits this long


def test_every_save_is_checked_and_a_failure_does_not_end_the_watch(book, write, tmp_path_factory):
    book("# Rules\n\nWhen afraid, roll Grit.\n")
    process = subprocess.Popen(
        [sys.executable, "-m", "hollowlint", "check", "--watch", "--format", "concise"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path_factory.getbasetemp() / "subprocess-cache")},
    )
    alarm = Timer(PATIENCE, process.kill)
    alarm.start()

    def next_check():
        return "".join(takewhile(lambda line: "Watching for changes" not in line, process.stdout))

    def save(name, text):
        """As most editors do it: a new file takes the old one's place."""
        write({".draft.tmp": text})
        Path(".draft.tmp").replace(name)

    with process:
        try:
            assert next_check().startswith("No errors or warnings")
            save("01.md", "# Rules\n\nWhen afraid, roll Nerve.\n")
            assert next_check().startswith("01.md:3:19: warning[stale-term]")
            outside = tmp_path_factory.mktemp("part")
            (outside / "02.md").write_text("# Ships\n\nSee page XX.\n")
            outside.rename("part")
            assert "part/02.md:3" in next_check()
            Path("part").rename(outside)
            assert "part/02.md" not in next_check()
            save("hollowlint.toml", "[rules")
            assert next_check().startswith("Error: hollowlint.toml: not valid TOML")
            save("hollowlint.toml", '[rules]\nstale-term = "off"')
            assert next_check().startswith("No errors or warnings")
        finally:
            alarm.cancel()
            process.kill()


def test_a_watch_never_rewrites_a_file_that_is_being_typed(book, run):
    book("# Rules\n")
    result = run("check", "--watch", "--fix")
    assert (result.exit_code, "cannot be used together" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "came_or_went", "expected"),
    [("part 1.2", True, True), ("map.png", True, True), ("map.png", False, False), (".git/index.lock", True, False)],
)
def test_a_name_that_comes_or_goes_calls_for_a_check_unless_it_is_hidden(name, came_or_went, expected):
    root = Path("/home/.drafts/book")
    assert calls_for_a_check(root / name, came_or_went, [root]) is expected
