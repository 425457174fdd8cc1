"""Files that hollowlint itself wrote: the saved results of commands, and the contents of an output folder."""

import json
from contextlib import suppress
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.output.saved import is_untouched_pdf, is_untouched_result
from hollowlint.project.files.disk import PACKAGE_SUFFIXES, read_manuscript, read_text
from hollowlint.project.files.file_roles import suffix_of
from hollowlint.readers.limits import UnreadableError

BUILD_RECORDS = ".hollowlint-build"  # marks a folder that `build` has written to
RECORD_VERSION = 1


def text_of(name: str, data: bytes) -> str:
    """Empty for what is not text."""
    if suffix_of(name) in (*PACKAGE_SUFFIXES, ".pdf"):
        return ""
    from hollowlint.readers.decoding import decode  # slow to load

    try:
        return decode(name, data).text
    except UnreadableError:
        return ""


def holds_writing(file: Path) -> bool:
    """Whether a file holds anything but a result as hollowlint left it."""
    try:
        data = read_manuscript(file)
    except HollowlintError:
        return True
    return bool(data) and not is_untouched_pdf(data) and not is_untouched_result(text_of(file.name, data))


def read_record(record: Path) -> dict[str, str] | None:
    """The digest of each file that was built, by name. None if the record is damaged, or of another version."""
    with suppress(HollowlintError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if (fields := json.loads(read_text(record)))["version"] == RECORD_VERSION:
            return dict(fields["files"].items())
    return None


def built_files(folder: Path) -> set[Path]:
    return {folder / name for record in folder.glob(f"{BUILD_RECORDS}/*.json") for name in read_record(record) or ()}
