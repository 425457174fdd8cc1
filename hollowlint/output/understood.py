"""What was understood of a book and what was not, entry by entry and file by file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from click import style

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.coverage import BookCoverage, history_files
from hollowlint.graph.views.plain_words import statement
from hollowlint.model.coverage import Coverage, Grade
from hollowlint.model.deviations import Home, Relation
from hollowlint.model.facts import Chapter, Fact
from hollowlint.model.source import Span
from hollowlint.output.report import Texts
from hollowlint.output.sign_off import quoted, shortfall_text
from hollowlint.output.summary import history_lines, unchecked_line, unread_lines
from hollowlint.output.terminal import counted, printable, shortened

_COLOURS = {Grade.CHECKED: "green", Grade.PARTLY: "yellow", Grade.NOT_UNDERSTOOD: "red", Grade.FOR_A_READER: "cyan"}
_RELATIONS = {
    Relation.DEFINED_IN: "defined in Ch.",
    Relation.APPLIES_TO: "applies to base Ch.",
    Relation.REPLACES: "replaces base Ch.",
}
_MOST_SHORTFALLS = 3  # for each file, when the whole book is shown
_MOST_CHAPTERS = 30


def what_was_understood(
    graph: RuleGraph, texts: Texts, unread: Mapping[str, str], in_focus: Callable[[str], bool]
) -> str:
    """One file on its own is shown fact by fact."""
    coverage = graph.view(BookCoverage)
    entries = [entry for entry in coverage.entries if in_focus(entry.span.path)]
    tables = {entry.span.path for entry in coverage.entries}
    files = [file for file in coverage.files if in_focus(file.span.path)]
    facts = defaultdict(list)
    for fact in graph.all_facts():
        facts[fact.span.path, fact.evidence.entry].append(fact)

    lines = []
    for entry in entries:
        lines += [*_entry(entry, facts[entry.span.path, entry.title], texts), ""]
    for file in files:
        if not (is_table := file.span.path in tables) or file.shortfalls:
            lines += [*_file(file, facts[file.span.path, ""], texts, is_table=is_table, in_full=len(files) == 1), ""]
    grades = Counter(entry.grade for entry in entries)
    graded = ", ".join(f"{grades[grade]} {grade}" for grade in Grade if grade is not Grade.FOR_A_READER)
    graded += f", {grades[Grade.FOR_A_READER]} for a reader" * bool(grades[Grade.FOR_A_READER])
    totals = f"Read {counted(len(files), 'file')}"
    totals += f" and {counted(len(entries), 'table entry', 'table entries')}: {graded}." if entries else "."
    lines.append(style(totals, bold=True))
    if len(files) > 1:
        lines.append("`hollowlint compile FILE` lists all of one file's facts and unchecked statements.")
    lines += history_lines([path for path in history_files(graph) if in_focus(path)], texts)
    return "\n".join([*lines, *unread_lines(unread, texts), unchecked_line(entries, files), ""])


def _entry(entry: Coverage, facts: Sequence[Fact], texts: Texts) -> Iterator[str]:
    yield _heading(shortened(entry.title), texts.place(entry.span).brief, entry.grade)
    homes = [fact for fact in facts if isinstance(fact, Home)]
    pointers = [
        f"{label} {', '.join(chapters)}"
        for relation, label in _RELATIONS.items()
        if (chapters := [_home(home) for home in homes if home.relation is relation])
    ]
    if pointers:
        yield _row("home", "; ".join(pointers))
    yield from dict.fromkeys(_row(kind, text) for _, kind, text in _by_sentence(facts))
    yield from (_row("unchecked", shortfall_text(texts, each), "yellow") for each in entry.shortfalls)
    yield from (_row("to read", quoted(texts, span), "cyan") for span in entry.prose)


def _file(file: Coverage, facts: Sequence[Fact], texts: Texts, *, is_table: bool, in_full: bool) -> Iterator[str]:
    def line(span: Span) -> str:
        return f"{texts.place(span).in_file}: "

    names = [_chapter_name(fact) for fact in facts if isinstance(fact, Chapter)]
    detail = "outside its entries" if is_table else names[0] if len(names) == 1 else ""
    yield _heading(texts.shown(file.span.path), detail, file.grade)
    if len(names) > 1:
        yield from (_row("holds", name) for name in names[: None if in_full else _MOST_CHAPTERS])
    if in_full:
        yield from (_row(kind, line(span) + text) for span, kind, text in _by_sentence(facts))
    elif kinds := Counter(said.kind for said in map(statement, facts) if said):
        yield _row("facts", ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()))
    shortfalls = sorted(file.shortfalls, key=lambda shortfall: not shortfall.reason)
    listed = shortfalls if in_full else shortfalls[:_MOST_SHORTFALLS]
    yield from (_row("unchecked", line(each.span) + shortfall_text(texts, each), "yellow") for each in listed)
    if len(shortfalls) > len(listed):
        yield _row("unchecked", f"and {len(shortfalls) - len(listed):,} more", "yellow")


def _by_sentence(facts: Sequence[Fact]) -> Iterator[tuple[Span, str, str]]:
    """A sentence's facts of one kind share a row."""
    rows = defaultdict(list)
    for fact in facts:
        if said := statement(fact):
            rows[fact.evidence.sentence, said.kind].append(said.text)
    return ((sentence, kind, _joined(texts)) for (sentence, kind), texts in rows.items())


def _joined(texts: list[str]) -> str:
    """An owner is named once for a run of its values."""
    split = (text.rpartition(": ") for text in dict.fromkeys(texts))
    runs = groupby(split, key=lambda parts: parts[0] + parts[1])
    return " · ".join(owner + ", ".join(parts[2] for parts in run) for owner, run in runs)


def _home(home: Home) -> str:
    role = "source of truth" if home.source_of_truth else home.role
    return f"{home.chapter} ({role})" if role else str(home.chapter)


def _chapter_name(chapter: Chapter) -> str:
    label = f"Appendix {chapter.appendix}" if chapter.appendix else f"Ch. {chapter.number}"
    return f"{label if chapter.appendix or chapter.number is not None else 'unnumbered'}: {shortened(chapter.title)}"


def _heading(title: str, detail: str, grade: Grade) -> str:
    parts = (style(printable(title), bold=True), printable(detail), style(f"[{grade}]", fg=_COLOURS[grade]))
    return "  ".join(filter(None, parts))


def _row(label: str, text: str, colour: str = "blue") -> str:
    return f"  {style(f'{label:<10}', fg=colour)}  {shortened(text, 220)}"
