"""Reads the small pictures that pages show. One that cannot be had is named, and its name is printed instead."""

from collections.abc import Iterable
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.model.pages import Page, Picture, texts
from hollowlint.model.styled import stretches_of
from hollowlint.project.files.confinement import escapes
from hollowlint.project.files.disk import absolute, read_bytes

_MEDIA = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
_LARGEST = 2_000_000  # bytes


def pictures_on(pages: Iterable[Page]) -> list[str]:
    wording = (text for page in pages for section in page.sections for text in texts(section))
    return sorted({each.picture for text in wording for each in stretches_of(text) if each.picture})


def read_pictures(root: Path, paths: Iterable[str], warnings: list[str]) -> dict[str, Picture]:
    found = {}
    for path in paths:
        try:
            found[path] = _picture(root, path)
        except HollowlintError as error:
            warnings.append(f"The picture {path} is left out: {error}.")
    return found


def _picture(root: Path, path: str) -> Picture:
    from hollowlint.output.page_pdf import can_show

    if ":" in path or "\0" in path or escapes(file := absolute(root / path), named_in=root / "any"):
        raise HollowlintError("it is outside the repository")
    if (suffix := file.suffix.lower()) not in _MEDIA:
        raise HollowlintError("it is not PNG, JPEG, GIF, WebP or SVG")
    try:
        is_small = file.is_file() and file.stat().st_size <= _LARGEST
    except OSError as error:
        raise HollowlintError(str(error.strerror).lower()) from error
    if not is_small:
        raise HollowlintError("it is larger than 2 MB" if file.is_file() else "there is no such file")
    if not can_show(picture := Picture(read_bytes(file), suffix, f"image/{_MEDIA[suffix]}")):
        raise HollowlintError("it is damaged, or is not what its name says")
    return picture
