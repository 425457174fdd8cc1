"""The waiver file and the baseline: one finding to a line, sorted by id, so that two editors' changes merge."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.source import Source, Span
from hollowlint.output.terminal import printable
from hollowlint.project.checking.ledger_comments import comments_of
from hollowlint.project.files.disk import read_text, write_atomically
from hollowlint.project.settings.toml_values import Settings

LEDGER_VERSION = 1
WAIVERS_NAME = "hollowlint-waivers.toml"
BASELINE_NAME = "hollowlint-baseline.toml"
LEDGER_NAMES = (WAIVERS_NAME, BASELINE_NAME)
_PURPOSES = {
    WAIVERS_NAME: "Findings waived with `hollowlint dismiss`. Delete a line to bring its finding back.",
    BASELINE_NAME: "Known findings that do not fail a check. `hollowlint check --write-baseline` renews this file.",
}
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9]+)?")


class Line(NamedTuple):
    """Only the id is matched. These fields are for the people who review the file."""

    rule: str
    file: str
    message: str
    reason: str = ""


@dataclass(frozen=True)
class Ledger:
    source: Source
    lines: Mapping[str, Line]  # by id

    def spans(self) -> dict[str, Span]:
        """Where each id stands in the file."""
        found = re.finditer(rf"^\W*({_ID.pattern})", self.source.text, re.MULTILINE)
        return {match[1]: Span(self.source.path, *match.span(1)) for match in found}


def read_ledger(root: Path, name: str) -> Ledger:
    file = root / name
    text = read_text(file) if file.exists() else ""
    settings = Settings.parse(file, text, LEDGER_VERSION)
    settings.allow(("version", "findings"))
    findings = settings.section("findings")
    lines = {}
    for finding_id in findings.values:
        if not _ID.fullmatch(finding_id):
            raise findings.error(finding_id, "is not a finding's id")
        fields = findings.section(finding_id)
        fields.allow(Line._fields)
        lines[finding_id] = Line(*(fields.get(field, str, "") for field in Line._fields))
    return Ledger(Source(name, text), lines)


def write_ledger(root: Path, name: str, lines: Mapping[str, Line]) -> None:
    """Every comment and reason is kept. A comment stays with its finding, even when a rename changes the id."""
    old = read_ledger(root, name)
    comments = comments_of(old.source.text, _ID)
    former_ids = {line: key for key, line in old.lines.items() if key not in lines}
    head = comments.head if old.source.text.strip() else [f"# {_PURPOSES[name]}"]
    rows = [*head, f"version = {LEDGER_VERSION}", "", "[findings]"]
    for finding_id, line in sorted(lines.items()):
        key = finding_id if finding_id in old.lines else former_ids.get(line, finding_id)
        values = line._asdict() | {"reason": line.reason or old.lines.get(key, line).reason}
        fields = (f"{field} = {_quoted(value)}" for field, value in values.items() if value)
        rows += comments.above.pop(key, [])
        rows.append("  ".join([f"{finding_id} = {{ {', '.join(fields)} }}", *comments.beside.pop(key, [])]))
    rows += comments.remaining()
    write_atomically(root / name, ("\r\n" if "\r\n" in old.source.text else "\n").join([*rows, ""]).encode())


def _quoted(text: str) -> str:
    return json.dumps("\n".join(map(printable, text.split("\n"))), ensure_ascii=False)
