"""What `hollowlint check` was asked to do."""

from dataclasses import dataclass
from pathlib import Path

from hollowlint.model.findings import Severity
from hollowlint.output.findings_github import as_github
from hollowlint.output.findings_json import as_gitlab, as_json, as_sarif
from hollowlint.output.findings_junit import as_junit
from hollowlint.output.findings_text import as_concise, as_text

FORMATS = {
    "text": as_text,
    "concise": as_concise,
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
    "gitlab": as_gitlab,
    "junit": as_junit,
}
_SHAPE_THE_RESULT = ("path", "form", "notes", "select", "ignore", "fail_on", "deviations", "base")


@dataclass(frozen=True)
class Options:
    path: Path
    form: str
    output: Path | None
    notes: bool
    select: list[str]
    ignore: list[str]
    fail_on: Severity
    fix: bool
    diff: bool
    write_baseline: bool
    release: bool
    since: str | None
    try_since: str | None
    explain: str | None
    comments: Path | None
    deviations: Path | None
    base: Path | None
    no_cache: bool

    @property
    def only_prints(self) -> bool:
        """Whether the run does nothing but print a result that depends on nothing but the book."""
        others = (value for name, value in vars(self).items() if name not in _SHAPE_THE_RESULT)
        return self.form in ("text", "concise", "json") and all(value is None or value is False for value in others)

    @property
    def lowest(self) -> Severity:
        """The least severity that is listed."""
        return Severity.NOTE if self.notes or self.select or self.fail_on is Severity.NOTE else Severity.WARNING
