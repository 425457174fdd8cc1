"""Every rule by name, and which of them a run reports at what level."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from inspect import cleandoc

from hollowlint.checks import revisions
from hollowlint.checks.runner import RULES
from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.output.report import RulePage
from hollowlint.review.answers import KINDS

UNUSED_WAIVER = RulePage(
    "unused-waiver",
    Kind.HOUSEKEEPING,
    Severity.NOTE,
    cleandoc(
        """A waiver waives nothing.

        The fault was mended, the sentence was reworded, the waiver is misspelt, or a newer hollowlint no longer raises
        that alarm. Left in place, it could hide a fault that comes later. This covers comments,
        hollowlint-waivers.toml and the phrases under `allow`.

        Wrong:
            <!-- hollowlint:ignore placeholder: layout fills this in -->
            Ships are on page 41.
        Right:
            <!-- hollowlint:ignore placeholder: layout fills this in -->
            Ships are on page XX.
        """
    ),
)
STALE_REGION = RulePage(
    "stale-region",
    Kind.HOUSEKEEPING,
    Severity.WARNING,
    cleandoc(
        """A generated quick reference no longer matches the rules.

        `hollowlint build --update` rewrites the text between the two markers. It refuses a region that lacks a marker
        or has been edited by hand, and those are reported here too.

        Wrong:
            <!-- hollowlint:begin quick-reference -->
            Swords deal 3.
            <!-- hollowlint:end -->
        Right:
            Swords deal 3.
        """
    ),
)
UNREAD_TEXT = RulePage(
    "unread-text",
    Kind.HOUSEKEEPING,
    Severity.NOTE,
    cleandoc(
        """Part of a file that may hold rules was not read.

        It follows a fence that is never closed, lies past a table's last column or on a hidden sheet, or is an
        equation, chart or object in Word. This bars a release. Mend it, or read it yourself and dismiss the finding.

        Wrong:
            | Weapon | Damage |
            |---|---|
            | Sling | 1 | Ignores cover |
        Right:
            | Weapon | Damage | Notes |
            |---|---|---|
            | Sling | 1 | Ignores cover |
        """
    ),
)
REVIEW = "review"  # stands for all the rules below
_REVIEW_PAGE = cleandoc(
    """A second reader reported a fault of this kind.

    It was kept in hollowlint-review.toml by `hollowlint review`, and is reported for as long as both its quotations
    stand in the book. hollowlint verified the quotations, not the judgment: mend either passage, or dismiss it.
    """
)
REVIEW_RULES = {kind: RulePage(f"{REVIEW}-{kind}", kind, Severity.WARNING, _REVIEW_PAGE) for kind in KINDS}

PAGES: dict[str, RulePage] = {
    page.name: page
    for page in (
        *(RulePage(r.name, r.kind, r.severity, r.page) for r in (*RULES, *revisions.RULES)),
        UNUSED_WAIVER,
        STALE_REGION,
        UNREAD_TEXT,
        *REVIEW_RULES.values(),
    )
}
NEED_A_DRAFT = frozenset(rule.name for rule in revisions.RULES)  # they run only with an earlier one
NAMES = frozenset({*PAGES, REVIEW, *map(str, Kind)})  # a kind's name stands for all its rules


def known_names(names: Iterable[str], where: str) -> frozenset[str]:
    for name in (names := list(names)):
        if name not in NAMES:
            raise HollowlintError(f'{where}: no rule is called "{name}"{did_you_mean(name, NAMES)}')
    return frozenset(names)


def is_named(rule: str, names: Collection[str]) -> bool:
    return any(name in names for name in _names_of(rule))


def is_from_review(rule: str) -> bool:
    return rule.startswith(f"{REVIEW}-")


def _names_of(rule: str) -> tuple[str, ...]:
    """The narrowest first."""
    return rule, *[REVIEW] * is_from_review(rule), PAGES[rule].kind


@dataclass(frozen=True)
class Selection:
    levels: Mapping[str, Severity | None] = field(default_factory=dict)  # None is off
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()

    def is_on(self, rule: str) -> bool:
        if is_named(rule, self.ignore):
            return False
        return is_named(rule, self.select) if self.select else self._level(rule, Severity.NOTE) is not None

    def _level(self, rule: str, default: Severity) -> Severity | None:
        return next((self.levels[name] for name in _names_of(rule) if name in self.levels), default)

    def graded(self, finding: Finding) -> Finding | None:
        """The finding at the level that the settings give it, or None if it is switched off."""
        if not self.is_on(finding.rule):
            return None
        level = self._level(finding.rule, finding.severity) or finding.severity
        # Raising a rule's level does not make its doubtful findings any surer.
        is_doubtful = finding.severity is Severity.NOTE and PAGES[finding.rule].severity is not Severity.NOTE
        return finding if is_doubtful or level is finding.severity else replace(finding, severity=level)
