"""Plans the renaming of a term, and carries it out whole or not at all."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from string import capwords

import tomlkit

from hollowlint.checks.names.fixes import article_for, keeps_agreement, renamed, respelt
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.views.dossier import Dossiers
from hollowlint.language.tokens import key_of
from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding, Fix, Kind, Severity
from hollowlint.model.mentions import Mention
from hollowlint.model.source import is_word
from hollowlint.output.rename_text import Preview
from hollowlint.output.report import Report
from hollowlint.project.checking.ledgers import WAIVERS_NAME, Line, read_ledger, write_ledger
from hollowlint.project.checking.run import check_book, texts_of
from hollowlint.project.checking.waivers import Waivers
from hollowlint.project.compiling.book import Book, load_book
from hollowlint.project.editing.carry_over import carry_over
from hollowlint.project.editing.comments import Copies, plan_copies
from hollowlint.project.editing.edits import Rewrite, plan_rewrites, write_rewrites
from hollowlint.project.editing.follow_ups import with_follow_ups
from hollowlint.project.editing.term_uses import uses_to_change
from hollowlint.project.files.disk import read_bytes, read_text, write_atomically
from hollowlint.project.settings.config import CONFIG_NAME, CONFIG_VERSION

_NAME = re.compile(r"[^\W\d_][\w\u0300-\u036f'’&-]{0,40}(?: [\w\u0300-\u036f'’&-]{1,40}){0,4}")
_ARTICLE = re.compile(r"^the ", re.IGNORECASE)


@dataclass(frozen=True)
class Renaming:
    preview: Preview
    rewrites: Sequence[Rewrite]
    config_text: str | None  # with the rename recorded; None if the book has already declared it
    ledgers: Mapping[str, Mapping[str, Line]]  # the baseline and the dismissals, under their new ids
    copies: Copies | None  # of the Word files, with the rename as tracked changes


def plan_renaming(
    book: Book, old: str, new: str, deviations: Path | None = None, copy_to: Path | None = None
) -> Renaming:
    """Changes nothing on disk. The renamed book is compiled in memory, to see what the rename would break."""
    dossiers = book.graph.view(Dossiers)
    key = dossiers.key_for(old)
    old, new = _spellings(dossiers.display(key), " ".join(old.split()), " ".join(new.split()))
    is_declared = _is_declared(book, old, new)

    uses, proven = uses_to_change(book, key, new)
    report = check_book(book, release=True)
    waived = _waived(book, report, [*uses.sure, *uses.doubtful])
    fixes = {use: _fixes(use, old, new) for use in uses.sure if use in proven and use not in waived}
    wanted = [fix for group in fixes.values() for fix in group]
    made = set(with_follow_ups(book, wanted))
    rewrites = plan_rewrites(book, made)
    doubtful = [use for use in (*uses.sure, *uses.doubtful) if use not in fixes and use not in waived]
    config_text = None if is_declared else _recorded(book.config.text, old, new)

    overlay = {book.root / rewrite.source.path: rewrite.text() for rewrite in rewrites}
    overlay |= {book.root / CONFIG_NAME: config_text} if config_text else {}
    renamed_book = _compiled(book, overlay, deviations, old, new)
    after = check_book(renamed_book, release=True)
    copies = _copies(renamed_book, copy_to, wanted) if copy_to else None
    made.update(copies.changes if copies else ())
    fixes = {use: group if made.issuperset(group) else [] for use, group in fixes.items()}
    ledgers, new_findings = carry_over(book.root, report, after)
    preview = Preview(
        old,
        new,
        sure=[(use, renamed(use.text, old, new)) for use, group in fixes.items() if group],
        by_hand=[use for use, group in fixes.items() if not group],
        doubtful=sorted(doubtful, key=lambda use: book.graph.order(use.span)),
        deliberate=sorted([*uses.deliberate, *waived], key=lambda use: book.graph.order(use.span)),
        unrelated=uses.unrelated,
        collision=None if is_declared or key_of(new) not in dossiers else dossiers.definition(key_of(new)),
        breakages=[f"{after.place(each.span)}: [{each.rule}] {each.message}" for each in new_findings],
    )
    return Renaming(preview, rewrites, config_text, ledgers, copies)


def _copies(renamed_book: Book, folder: Path, fixes: Sequence[Fix]) -> Copies:
    """Their comments are the renamed book's, so that a writer can answer for a use that should stay."""
    report = check_book(renamed_book)
    in_word = [fix for fix in fixes if is_word(fix.span.path)]
    return plan_copies(renamed_book, report.at_least(Severity.WARNING), report, folder, in_word)


def write_renaming(book: Book, renaming: Renaming) -> None:
    """The record goes first: if the run is killed, `check` reports the uses that are left."""
    config = book.root / CONFIG_NAME
    if (read_text(config) if config.exists() else "") != book.config.text:
        raise HollowlintError(f"{book.shown(CONFIG_NAME)}: changed since it was read, so nothing was written")
    records = [config, *(book.root / name for name in renaming.ledgers)]
    before = {file: read_bytes(file) for file in records if file.exists()}
    try:
        if renaming.config_text:
            write_atomically(config, renaming.config_text.encode())
        write_rewrites(book, renaming.rewrites)
        for name, lines in renaming.ledgers.items():
            write_ledger(book.root, name, lines)
    except (HollowlintError, KeyboardInterrupt):
        _undo(book, renaming.rewrites)
        for file in records:
            if file not in before:
                file.unlink(missing_ok=True)
            elif read_bytes(file) != before[file]:
                write_atomically(file, before[file])
        raise


def _undo(book: Book, rewrites: Sequence[Rewrite]) -> None:
    for rewrite in rewrites:
        source, file = rewrite.source, book.root / rewrite.source.path
        with suppress(UnicodeEncodeError, FileNotFoundError):  # then it was never written
            if file.read_bytes() == source.encode(rewrite.text()):
                write_atomically(file, source.encode(source.text))


def _spellings(printed: str, old: str, new: str) -> tuple[str, str]:
    """Both names with the capitals that the book gives the old one, if they were typed without."""
    if not _NAME.fullmatch(new):
        raise HollowlintError(f'"{new}" cannot be a term; give up to five words, with no markup or punctuation')
    if _ARTICLE.match(old) or _ARTICLE.match(printed):
        printed, old, new = (_ARTICLE.sub("", name) for name in (printed, old, new))
    if key_of(old) == key_of(new):
        raise HollowlintError(f'"{old}" and "{new}" are one term: case and plurals do not tell terms apart')
    if not old.islower():
        return old, new
    old = "".join(letter.upper() if printed[at : at + 1].isupper() else letter for at, letter in enumerate(old))
    return old, capwords(new) if new.islower() and printed.istitle() else new


def _is_declared(book: Book, old: str, new: str) -> bool:
    """Whether the book already says that this is the new name. Refuses what would contradict the table."""
    names, texts = book.graph.view(Names), texts_of(book)
    if names.chain(key_of(old)) and names.current(key_of(old)) == key_of(new):
        return True
    for name in (old, new):
        if step := names.renames.get(key_of(name)):
            raise HollowlintError(f"{texts.place(step.span)}: {step.old} is already superseded by {step.new}")
        if retirement := names.retirements.get(key_of(name)):
            raise HollowlintError(f"{texts.place(retirement.span)}: {retirement.name} is a retired name")
    return False


def _waived(book: Book, report: Report, uses: Sequence[Mention]) -> set[Mention]:
    """Those where a stale term is waived, or where a comment or an allowed phrase would waive one."""
    findings = [
        Finding("stale-term", Kind.STALE_TERM, Severity.WARNING, use.span, "", id=f"use{number}")
        for number, use in enumerate(uses)
    ]
    reasons = Waivers(book, read_ledger(book.root, WAIVERS_NAME), texts_of(book)).reasons(findings)
    waived = {finding.span for finding in findings if finding.id in reasons}
    waived |= {finding.span for finding, _ in report.waived if finding.kind is Kind.STALE_TERM}
    return {use for use in uses if use.span in waived}


def _fixes(use: Mention, old: str, new: str) -> list[Fix]:
    """None for a link's target, or a sentence whose verb would have to change."""
    if use.is_link_target or not keeps_agreement(use, old, new):
        return []
    name = respelt(use, old, new)
    fixes = [Fix(use.span, name, safe=True)]
    if use.article and (needed := article_for(name, use.article.text)) != use.article.text:
        fixes.append(Fix(use.article.span, needed, safe=True))
    return fixes


def _recorded(config_text: str, old: str, new: str) -> str:
    config = tomlkit.parse(config_text.replace("\r\n", "\n") or f"version = {CONFIG_VERSION}\n")
    if not isinstance(facts := config.get("facts", []), list) or not facts:
        config["facts"] = tomlkit.array().multiline(True)
        config["facts"].extend([facts] if facts else [])
    config["facts"].append(f"“{old}” is renamed “{new}”.")
    return config.as_string().replace("\n", "\r\n" if "\r\n" in config_text else "\n")


def _compiled(book: Book, overlay: dict[Path, str], deviations: Path | None, old: str, new: str) -> Book:
    with suppress(HollowlintError):
        after = load_book(book.root, deviations=deviations, base=book.config.base, overlay=overlay)
        if after.graph.view(Names).current(key_of(old)) == key_of(new):
            return after
    raise HollowlintError(f'"{old}" to "{new}" cannot be recorded so that check would catch the old name')
