"""`dismiss --from`, which reads the replies in returned Word files."""

import io
from pathlib import Path

import docx
import pytest
from documents import paragraph, word_file
from documents import run as words
from redlines import accepted, changes, packed, parts, rejected, replied

TABLE = "| Was | Now |\n|-|-|\n| Punt | Barge |\n| Raft | Skiff |\n"
WAIVERS = Path("book/hollowlint-waivers.toml")
DISMISS = ("dismiss", "--from", "back", "book")


@pytest.fixture
def send(write, run):
    def copy_of(*body, fix=False, **parts):
        body = body or (paragraph("Hire a Punt."), paragraph("Sell a Raft."))
        write({"book/01.docx": word_file(*body, **parts), "book/deviations.md": TABLE})
        run("check", "book", "--comments", "out", *["--fix"] * fix)
        return Path("out/01.docx").read_bytes()

    return copy_of


@pytest.fixture
def left(found):
    return lambda: [finding["message"].split()[0] for finding in found("book")]


@pytest.mark.parametrize("threaded", [True, False])
def test_intended_is_a_waiver_and_the_rest_are_listed(send, write, run, left, threaded):
    returned = replied(send(), {"Warning: Punt": "Intended: a “period” word.", "Warning: Raft": "Ask Jo."}, threaded)
    write({"back/Ida/01 (edited).docx": returned})
    result = run(*DISMISS)
    dismissed, others = result.stdout.split("Replies for the editor")
    assert (result.exit_code, left()) == (0, ["Raft"])
    assert "book/01.docx (“Hire a Punt.”)" in dismissed
    assert "Ida: Ask Jo." in others
    assert 'reason = "Intended: a “period” word."' in WAIVERS.read_text(encoding="utf-8")
    assert Path("back/Ida/01 (edited).docx").read_bytes() == returned
    before = WAIVERS.read_bytes()
    assert "0 dismissed, 1 dismissed before" in run(*DISMISS).stderr
    assert WAIVERS.read_bytes() == before


@pytest.mark.parametrize(
    ("reply", "waives"),
    [
        ("intended", True),
        (" “INTENDED” – see the map", True),
        ('Reply to hollowlint (01/02/2030, 10:15): "..."\nintended', True),
        ('Antwort auf hollowlint (01.02.2030, 10:15): "..."intended', True),
        ('Intended (as of 10:15): "Punt" stays.', True),
        ("Not intended.", False),
        ("Unintended!", False),
        ("Intended? I doubt it.", False),
    ],
)
def test_which_replies_waive(send, write, run, left, reply, waives):
    write({"back/01.docx": replied(send(), {"Warning: Punt": reply})})
    run(*DISMISS)
    assert ("Punt" not in left()) == waives


def test_words_typed_into_the_comment_are_a_reply(send, run, left):
    send()
    file = docx.Document("out/01.docx")
    next(iter(file.comments)).add_paragraph("Intended, as slang.")
    file.save("out/01.docx")
    run("dismiss", "--from", "out", "book")
    assert left() == ["Raft"]


def test_an_older_comment_on_the_same_word_is_no_reply(write, run, left):
    file = docx.Document(io.BytesIO(word_file(paragraph(words("Hire a ") + words("Punt") + words(".")))))
    file.add_comment(file.paragraphs[0].runs[1], "Intended for the index.", author="Jo")
    write({"book/deviations.md": TABLE})
    file.save("book/01.docx")
    run("check", "book", "--comments", "back")
    assert not run(*DISMISS).stdout
    assert left() == ["Punt"]


@pytest.mark.parametrize("in_note", [False, True])
@pytest.mark.parametrize("dismissed_first", [False, True])
def test_an_answer_holds_when_its_sentence_was_reworded(send, write, run, left, found, in_note, dismissed_first):
    def chapter(sentence):
        note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
        if in_note:
            return [paragraph(words("Fares.") + note)], f'<w:footnote w:id="2">{paragraph(sentence)}</w:footnote>'
        return [paragraph(sentence)], ""

    body, notes = chapter("Hire a Punt or sell a Raft.")
    returned = replied(send(*body, footnotes=notes), {"Warning: Punt": "intended"})
    returned = reworded(returned, b"sell", b"burn")
    write({"back/01.docx": returned})
    if dismissed_first:
        assert "Run this again" in run(*DISMISS).stdout
    write({"book/01.docx": returned})
    run(*DISMISS)
    assert left() == ["Raft"]
    assert "unused-waiver" not in run("check", "book", "--notes").stdout


def reworded(data, old, new):
    return packed({name: xml if "comments" in name else xml.replace(old, new) for name, xml in parts(data).items()})


def test_a_rejected_change_that_was_answered_is_not_made_again(send, write, run):
    returned = rejected(replied(send(paragraph("Make a Punt check."), fix=True), {"Punt": "intended"}))
    write({"back/01.docx": returned, "book/01.docx": returned})
    run(*DISMISS)
    result = run("check", "book", "--fix", "--comments", "again")
    assert (result.exit_code, changes(Path("again/01.docx").read_bytes())) == (0, [])


def test_an_answer_to_a_mended_finding_is_listed(send, write, run):
    returned = accepted(replied(send(paragraph("Make a Punt check."), fix=True), {"Punt": "intended"}))
    write({"back/01.docx": returned, "book/01.docx": returned})
    assert "Not dismissed: the book no longer has this finding" in run(*DISMISS).stdout
    assert not WAIVERS.exists()


def test_a_damaged_or_open_copy_is_named_and_the_rest_are_read(send, write, run, left):
    returned = replied(send(), {"Warning: Punt": "intended"})
    write({"back/00.docx": b"half a file", "back/01.docx": returned, "back/~$01.docx": b"Ida"})
    result = run(*DISMISS)
    assert (result.exit_code, left()) == (2, ["Raft"])
    assert "Error: back/00.docx: damaged" in result.stderr
    assert "back/01.docx: this file is open in Word" in result.stderr


def test_bad_calls(send, write, run, refused):
    send()
    write({"back/notes.txt": "Nothing yet."})
    assert refused(*DISMISS).startswith("back: no Word file is here")
    for arguments in (["--from", "out", "--reason", "x"], ["--from", "out", "1a2b3c4d", "book"], ["--from", "x"], []):
        assert run("dismiss", *arguments).exit_code == 2
