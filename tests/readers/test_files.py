import codecs
import io
import pickle
import subprocess
import sys
import zipfile

import pytest
from documents import read, source_of, texts

from hollowlint.model.errors import HollowlintError
from hollowlint.readers import limits
from hollowlint.readers.formats import read_document
from hollowlint.readers.text import Text

TEXT = "# Épée\r\n\r\nIt’s 1–2\r\npaces.\r\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_encodings_are_read_and_written_back(data):
    document = read_document("a.md", data)
    assert texts(document) == ["Épée", "It’s 1–2 paces."]
    assert (document.source.text, document.source.encode(TEXT)) == (TEXT, data)
    assert source_of(document, document.blocks[1].span(5)) == "1–2\r\npaces."


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.csv", "a.tsv"])
@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, b" \r\n"])
def test_empty_files(name, data):
    assert read_document(name, data).blocks == ()


def packed(name, size):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(name, b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b"\x89PNG\0\0", "not a text file"),
        ("a.md", b"caf\xe9\n" + "1–2".encode(), "line 2 is UTF-8 but other lines are not"),
        ("a.docx", b"words", "damaged, or not a .docx file"),
        ("a.xlsx", packed("other.xml", 1), "damaged, or not a .xlsx file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "has a password"),
        ("a.ODT", b"", "save it as .docx"),
        ("a.md", b">" * 100_000, "limit of 50 lists"),
        ("a.md", b"- " * 1000 + b"x", "limit of 50 lists"),
        ("a.md", b"<ul>" * 1000, "limit of 50 lists"),
        ("a.md", b"\n" * 2_000_001, "limit of 2,000,000 lines"),
        ("a.md", b"a*" * 500_001, "limit of 500,000 markup"),
        ("a.md", b"|a" * 2000 + b"\n|-|\n" + b"|b\n" * 2000, "limit of 500,000 paragraphs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(name, data, cause):
    with pytest.raises(HollowlintError, match=f"^{name}: .*{cause}"):
        read_document(name, data)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("TEXT_SIZE", "a.md", b"a" * (limits.MEGABYTE + 1)),
        ("UNPACKED_TEXT_SIZE", "a.docx", packed("word/document.xml", limits.MEGABYTE + 1)),
        ("PACKAGE_SIZE", "a.xlsx", packed("xl/media/a.png", limits.MEGABYTE + 1)),
    ],
    ids=["text", "unpacked", "pictures"],
)
def test_sizes_are_checked_before_reading(monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=1))
    with pytest.raises(HollowlintError, match="over the limit of 1 MB"):
        read_document(name, data)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.md", unit * 40) for unit in ["a\n\n", "a\r\n\r\n", "# a\n", "- a\n", "<p>a", "|a"]),
        ("a.txt", "a\n" * 40),
        ("a.txt", "a\t" * 40),
        ("a.csv", "a,b\n" * 15),
        ("a.docx", "<w:p/>" * 40),
        ("a.xlsx", "<c/>" * 40),
    ],
    ids=lambda value: repr(value[:6]),
)
def test_too_many_paragraphs_are_refused_before_any_is_read(monkeypatch, name, text):
    monkeypatch.setattr(limits, "BLOCKS", limits.BLOCKS._replace(most=20))
    monkeypatch.setattr(Text, "__init__", lambda *_: pytest.fail("reading began"))
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        package.writestr("part.xml", text)
    with pytest.raises(HollowlintError, match="limit of 20 paragraphs"):
        read_document(name, saved.getvalue() if name.endswith("x") else text.encode())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_lines_do_not_count_as_paragraphs(monkeypatch, line_end):
    monkeypatch.setattr(limits, "BLOCKS", limits.BLOCKS._replace(most=20))
    assert len(read_document("a.md", f"{'row and ' * 8}row{line_end}".encode() * 40).blocks) == 1


CAPPED_READ = """
import resource, sys
from hollowlint.model.errors import HollowlintError
from hollowlint.readers.formats import read_document
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20, 200 * 2**20))
try:
    read_document("a.docx", sys.stdin.buffer.read())
except HollowlintError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("filler", "megabytes", "cause"), [(b"    ", 201, "200 MB of unpacked text"), (b"<p/>", 40, "10,000,000 XML tags")]
)
def test_a_file_that_unpacks_hugely_is_refused_in_little_memory(filler, megabytes, cause):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        with package.open("word/document.xml", "w") as part:
            part.writelines([filler * (limits.MEGABYTE // 4)] * megabytes)
        package.writestr("word/media/a.png", b"")
    result = subprocess.run(
        [sys.executable, "-c", CAPPED_READ], input=saved.getvalue(), capture_output=True, check=True
    )
    assert cause in result.stdout.decode()


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("[" * 100_000, 1),
        ("tide " * 200_000, 1),
        ("- oar\n" * 5000, 5000),
        ("|a|b|\n|-|-|\n" + "|1|2|\n" * 20_000, 40_002),
        ("a <!-- open\n\n" * 5000, 5000),
    ],
    ids=["brackets", "line", "list", "table", "comments"],
)
def test_large_input_below_the_limits_is_read_whole(text, blocks):
    assert len(read(text).blocks) == blocks


def test_a_document_survives_the_cache():
    document = read("---\ntitle: A\n---\n# A {#a}\n\n- **b** [c](d)\n\n|e|\n|-|\n|f|g|\n\n<!-- h -->")
    copy = pickle.loads(pickle.dumps(document))
    assert repr(copy) == repr(document)
