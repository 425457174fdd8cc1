"""Opens a book's Word file again, to write into it or a copy of it."""

from typing import TYPE_CHECKING, NamedTuple

from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.edits import changed_since_read
from hollowlint.project.files.disk import read_bytes
from hollowlint.readers.limits import UnreadableError
from hollowlint.readers.packages import opened_package

if TYPE_CHECKING:
    from hollowlint.output.word_package import WordPackage
    from hollowlint.readers.word_text import WordText

PROTECTED = "this file is protected against editing; in Word, turn that off under File > Info > Protect Document"


class WordChapter(NamedTuple):
    data: bytes
    package: "WordPackage"
    text: "WordText"
    protection: str


def open_chapter(book: Book, path: str) -> WordChapter:
    """Fails if it is not as the book was read, since every span in it would be wrong."""
    # python-docx is slow to load, and most books have no Word file.
    from hollowlint.output.word_package import WordPackage
    from hollowlint.readers.word_text import WordText
    from hollowlint.readers.word_xml import protection_of

    data = read_bytes(book.root / path)
    try:
        with opened_package(data, ".docx"):
            package = WordPackage(data)
            chapter = WordChapter(data, package, WordText(package.file), protection_of(package.file))
    except UnreadableError as error:
        raise changed_since_read(book, path) from error
    if chapter.text.text != book.sources[path].text:
        raise changed_since_read(book, path)
    return chapter
