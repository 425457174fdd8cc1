"""The zip packages that Word and Excel save."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hollowlint.readers import limits
from hollowlint.readers.limits import UnreadableError

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_STRICT = b"purl.oclc.org/ooxml"
_PARAGRAPH_OR_CELL = re.compile(rb"<(?:w:p|(?:x:)?c)[ >/]")
_WORDS = re.compile(rb"<w:t(?: [^<>]*)?>([^<]*)")
_MEDIA_FOLDERS = ("media/", "embeddings/", "fonts/")


@contextmanager
def opened_package(data: bytes, suffix: str) -> Iterator[io.BytesIO]:
    """Check the unpacked size before anything is unpacked, and name a damaged file as such."""
    if data.startswith(_OLD_OR_LOCKED):
        raise UnreadableError(f"has a password or is in an older format; save it as {suffix} with no password")
    limits.PACKAGE_SIZE.enforce(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            _check_size(package)
            if _STRICT in package.read("_rels/.rels"):
                raise UnreadableError(f"Strict Open XML is not read; use Save As and pick the ordinary {suffix} type")
        with warnings.catch_warnings(action="ignore"):  # they concern features that would be lost on saving
            yield io.BytesIO(data)
    except UnreadableError:
        raise
    except Exception as error:  # the zip, XML and Office libraries share no base class
        raise UnreadableError(f"damaged, or not a {suffix} file; open it and save it again as {suffix}") from error


def holds_any(data: bytes, phrases: Iterable[str]) -> bool:
    """Whether a Word file's text may hold one of these, in any case. Far quicker than reading the file."""
    try:
        with opened_package(data, ".docx") as stream, zipfile.ZipFile(stream) as package:
            parts = (package.read(name) for name in package.namelist() if name.endswith(".xml"))
            text = b"".join(b"".join(_WORDS.findall(part)) for part in parts).lower()
    except UnreadableError:  # reading it will say why
        return False
    return any(phrase.encode() in text for phrase in phrases)


def _check_size(package: zipfile.ZipFile) -> None:
    limits.PACKAGE_SIZE.enforce(sum(part.file_size for part in package.infolist()))
    text_parts = [part for part in package.infolist() if not _is_media(part.filename)]
    limits.UNPACKED_TEXT_SIZE.enforce(sum(part.file_size for part in text_parts))
    blocks = tags = 0  # each takes far more room in memory than in the file
    for part in text_parts:
        with package.open(part) as stream:
            while chunk := stream.read(limits.MEGABYTE):
                tags += chunk.count(b"<")
                limits.TAGS.enforce(tags)
                blocks += len(_PARAGRAPH_OR_CELL.findall(chunk))
                limits.BLOCKS.enforce(blocks)


def _is_media(name: str) -> bool:
    return any(folder in name for folder in _MEDIA_FOLDERS) and not name.endswith(".xml")
