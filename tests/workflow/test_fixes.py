"""--fix, --diff and --comments."""

import io
import subprocess
from pathlib import Path

import docx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Fix
from hollowlint.model.source import Source, Span
from hollowlint.project.checking.remedies import safe_fixes
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import load_book
from hollowlint.project.editing.edits import Rewrite, plan_rewrites, unified_diff, write_rewrites

BEFORE = "# Rules\n\nAt the café, roll **Nerve**.\n\nMake a Stamina check.\n"
AFTER = "# Rules\n\nAt the café, roll **Grit**.\n\nMake an Endurance check.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fix_keeps_everything_else(book, run, encoding, line_end):
    book(BEFORE.replace("\n", line_end).encode(encoding))
    table = Path("deviations.md").read_bytes()
    Path("01.md").chmod(0o640)
    for message in ("Fixed 2 places in 1 file.", "Nothing can be fixed safely."):
        result = run("check", "--fix")
        assert (result.exit_code, result.stderr.strip()) == (0, message)
        assert Path("01.md").read_bytes() == AFTER.replace("\n", line_end).encode(encoding)
    assert (Path("deviations.md").read_bytes(), Path("01.md").stat().st_mode & 0o777) == (table, 0o640)


def test_waived_text_is_not_fixed(book, run, found):
    text = "# Rules\n\n<!-- hollowlint:ignore -->\nRoll 1 Nerve.\n\nRoll Stamina, and then roll Nerve.\n"
    book(text)
    run("dismiss", found()[0]["id"], "--reason", "a quotation")
    run("check", "--fix")
    assert Path("01.md").read_text() == text


def test_a_file_that_changed_since_it_was_read_stops_every_fix(book, write):
    book(BEFORE)
    write({"02.md": BEFORE})
    loaded = load_book()
    rewrites = plan_rewrites(loaded, safe_fixes(loaded, check_book(loaded)))
    write({"02.md": "Typed a moment ago."})
    with pytest.raises(HollowlintError, match=r"02\.md: changed since it was read"):
        write_rewrites(loaded, rewrites)
    assert (Path("01.md").read_bytes(), Path("02.md").read_text()) == (BEFORE.encode(), "Typed a moment ago.")


def test_a_run_that_is_interrupted_while_writing_leaves_the_file_whole(book, run, monkeypatch):
    def write_half(file, data):
        with file.open("wb") as stream:
            stream.write(data[:9])
        raise KeyboardInterrupt

    book(BEFORE)
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert run("check", "--fix", "--no-cache").exit_code == 130
    assert Path("01.md").read_bytes() == BEFORE.encode()
    assert sorted(file.name for file in Path().iterdir()) == ["01.md", "deviations.md"]


def test_diff_changes_nothing(book, run):
    book(BEFORE)
    result = run("check", "--diff")
    assert (result.exit_code, Path("01.md").read_bytes()) == (1, BEFORE.encode())
    assert "-Make a Stamina check.\n+Make an Endurance check.\n" in result.stdout


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["X", "X\nX", "a", "\n", "\n\n\n", "\r\n"]), min_size=1, max_size=25))
def test_a_diff_applies_as_a_patch(book, pieces):
    text = "".join(["X", *pieces])
    book(text.encode())
    starts = [len("".join(["X", *pieces[:index]])) for index in range(len(pieces))]
    spans = [Span("01.md", 0, 1)]
    spans += [Span("01.md", at, at + len(piece)) for at, piece in zip(starts, pieces, strict=True) if "X" in piece]
    rewrite = Rewrite(Source("01.md", text), [Fix(span, "new", True) for span in spans])
    patch = "".join(unified_diff(load_book(), rewrite))
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=patch.encode(), check=True)
    assert Path("01.md").read_bytes() == rewrite.text().encode()


def test_word_files_get_commented_copies_and_no_fixes(book, write, run, places, refused):
    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph("When afraid, roll Nerve.")
    document.save(data)
    book("# Rules\n")
    write({"02.docx": data.getvalue()})
    assert [run("check", "--fix", "--comments", "margins").exit_code for _ in range(2)] == [1, 1]
    (comment,) = docx.Document("margins/02.docx").comments
    assert "Grit replaces the skill Nerve" in comment.text
    assert Path("02.docx").read_bytes() == data.getvalue()
    assert places() == [("stale-term", "02.docx", 1)]
    assert "give --comments a new folder" in refused("check", "--comments", ".")
