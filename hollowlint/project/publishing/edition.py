"""Joins a book's findings and settings to its sheets."""

import json
from collections.abc import Iterable, Iterator

from hollowlint.checks.names.fixes import fix_for
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.mentions import Look
from hollowlint.output.report import Texts
from hollowlint.project.checking.run import texts_of
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.config import CONFIG_NAME
from hollowlint.project.settings.rules import is_from_review
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.disputes import Disputes
from hollowlint.sheets.edition import Edition
from hollowlint.sheets.naming import without
from hollowlint.sheets.plan import Plan

_A5 = 0.47  # of a Letter page's words


def edition_of(book: Book, findings: Iterable[Finding], texts: Texts, *, for_players: bool = False) -> Edition:
    """`findings` are those of the whole book that are neither waived nor switched off."""
    settings = book.config.build
    contents = without(Contents(book.graph), settings.leave_out, "leave-out")
    contents = without(contents, settings.gm_only, "gm-only") if for_players else contents
    declaring = frozenset([*book.layout.tables, CONFIG_NAME])
    own = (finding for finding in findings if not is_from_review(finding.rule))  # a reader changes no sheet
    plan = Plan(
        settings.quick_reference,
        settings.quick_reference_entries,
        settings.contents,
        settings.pages,
        _A5 if settings.paper == "a5" else 1,
        settings.sheets,
        settings.screen,
        settings.cards,
    )
    return Edition(contents, Disputes(contents, [*own, *_renamed_since(book)], texts.quote, declaring), plan)


def plan_text(book: Book) -> str:
    """What is on the quick reference now, as settings."""
    edition = edition_of(book, [], texts_of(book))
    choice = edition.choice()
    names = "".join(f"  {json.dumps(name, ensure_ascii=False)},\n" for name in choice.names(edition.contents))
    return "[build]\n" + f"pages = {edition.budget}\n" * choice.is_fitted + f"contents = [\n{names}]"


def _renamed_since(book: Book) -> Iterator[Finding]:
    """`rename` leaves the deviation table as it is and `check` never blames it, but sheets quote it."""
    names = book.graph.view(Names)
    for key, rename in names.renames.items():
        if rename.span.path == CONFIG_NAME and (chain := names.chain(key)):
            message = f"{rename.old} is superseded by {chain[-1].new}."
            for use in book.graph.view(Uses).of(key, Verdict.MENTIONED):
                if use.span.path in book.layout.tables and (use.look is not Look.PLAIN or use.framed):
                    fix = fix_for(use, chain)._replace(safe=all(step.exact for step in chain))
                    yield Finding("stale-term", Kind.STALE_TERM, Severity.WARNING, use.span, message, fix=fix)
