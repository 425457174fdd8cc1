"""hollowlint-review.toml: the findings that were verified, and the passages that were read.

It is only ever added to, so comments and edits in it are kept.
"""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Kind
from hollowlint.project.files.confinement import real
from hollowlint.project.files.disk import read_text, require_writable, shown, write_atomically
from hollowlint.project.settings.toml_values import Settings
from hollowlint.review.answers import KINDS, Allegation
from hollowlint.review.quotations import Quotation

REVIEW_NAME = "hollowlint-review.toml"
REVIEW_VERSION = 1
_HEAD = f"""\
# Kept by `hollowlint review`. `check` reports each finding for as long as both its quotations stand in the book.
# Each packet that was answered lists the checksums of its passages. Commit this file.
version = {REVIEW_VERSION}
"""


class Reviewed(NamedTuple):
    """A packet that was answered in full. Passages go by their digests."""

    id: str
    passages: Sequence[str]
    awaiting: Sequence[str]  # those of them that were also in a packet with no answer yet


@dataclass(frozen=True)
class Record:
    text: str
    findings: Sequence[Allegation]
    packets: Sequence[Reviewed]

    @property
    def read(self) -> set[str]:
        return {digest for packet in self.packets for digest in packet.passages}

    @property
    def finished(self) -> set[str]:
        """The passages that have been read in all the company that they were given."""
        return {digest for packet in self.packets for digest in set(packet.passages) - set(packet.awaiting)}


def read_record(root: Path) -> Record:
    file = root / REVIEW_NAME
    return _parsed(file, read_text(file) if file.exists() else "")


def require_recordable(root: Path) -> None:
    require_writable(file := root / REVIEW_NAME)
    if not os.access(real(file).parent, os.W_OK):
        raise HollowlintError(f"{shown(file)}: its folder is read-only")


def add_to_record(root: Path, findings: Iterable[Allegation], packets: Iterable[Reviewed]) -> None:
    if added := "".join([*map(_finding_text, findings), *map(_packet_text, packets)]):
        old = read_record(root).text
        text = (old.replace("\r\n", "\n").rstrip("\n") + "\n" if old.strip() else _HEAD) + added
        _parsed(root / REVIEW_NAME, text)  # a file that someone laid out otherwise is refused, not broken
        write_atomically(root / REVIEW_NAME, text.replace("\n", "\r\n" if "\r\n" in old else "\n").encode())


def _parsed(file: Path, text: str) -> Record:
    settings = Settings.parse(file, text, REVIEW_VERSION)
    settings.allow(("version", "findings", "packets"))
    findings = [_finding(each) for each in _tables(settings, "findings", Allegation._fields)]
    packets = [
        Reviewed(each.get("id", str, ""), *(each.get(key, str, "").split() for key in ("passages", "awaiting")))
        for each in _tables(settings, "packets", Reviewed._fields)
    ]
    return Record(text, findings, packets)


def _tables(settings: Settings, key: str, fields: Sequence[str]) -> Iterable[Settings]:
    for number, values in enumerate(settings.get(key, list, []), 1):
        if not isinstance(values, dict):
            raise settings.error(key, f"must be a run of [[{key}]] sections")
        (table := Settings(settings.file, values, f"{key}[{number}].")).allow(fields)
        yield table


def _finding(table: Settings) -> Allegation:
    sides = []
    for side in map(table.section, ("wrong", "against")):
        side.allow(Quotation._fields)
        sides.append(Quotation(*(side.get(field, str, "") for field in Quotation._fields)))
        if not sides[-1].quote.strip():
            raise side.error("quote", "is missing")
    return Allegation(Kind(table.choice("kind", KINDS, "")), table.get("message", str, ""), *sides)


def _finding_text(finding: Allegation) -> str:
    wrong, against = (", ".join(_pairs(**side._asdict())) for side in (finding.wrong, finding.against))
    rows = [*_pairs(kind=finding.kind, message=finding.message), f"wrong = {{ {wrong} }}", f"against = {{ {against} }}"]
    return "\n".join(["\n[[findings]]", *rows, ""])


def _packet_text(packet: Reviewed) -> str:
    rows = _pairs(id=packet.id, passages=" ".join(packet.passages), awaiting=" ".join(packet.awaiting))
    return "\n".join(["\n[[packets]]", *rows, ""])


def _pairs(**values: str) -> list[str]:
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items() if value]
