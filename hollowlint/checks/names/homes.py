"""Whether the chapters that the deviation table points to exist, and hold what it says."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Entry, Home, Relation, Retirement
from hollowlint.model.facts import Chapter
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.mentions import Coverage


def _numbered(graph: RuleGraph) -> dict[int, Chapter]:
    return {chapter.number: chapter for chapter in reversed(graph.facts(Chapter)) if chapter.number is not None}


def _promises(graph: RuleGraph) -> list[Home]:
    return [home for home in graph.facts(Home) if home.relation is Relation.DEFINED_IN]


@rule(Kind.DEVIATION_TABLE, Severity.ERROR)
def missing_home(graph: RuleGraph) -> Iterator[Problem]:
    """An entry is defined in a chapter that the manuscript does not have.

    Either the chapter is still to be written or the number is out of date. A table with no numbered chapters beside
    it gives one note.

    Given 01-combat.md:
        # Chapter 1: Combat

        Armour soaks damage.

    Wrong:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Armour | Armour soaks damage. | Ch. 4 |

    Right:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Armour | Armour soaks damage. | Ch. 1 |
    """
    chapters, promises = _numbered(graph), _promises(graph)
    if promises and not chapters:
        message = "There are no numbered chapters yet, so where each entry is defined was not checked."
        yield Problem(promises[0].span, message, severity=Severity.NOTE)
        return
    for home in promises:
        if home.chapter not in chapters:
            message = f'"{home.evidence.entry}" is defined in Chapter {home.chapter}, which does not exist.'
            yield Problem(home.span, message, cause=f"There is no Chapter {home.chapter}")


@rule(Kind.DEVIATION_TABLE, Severity.WARNING)
def empty_home(graph: RuleGraph) -> Iterator[Problem]:
    """An entry is defined in a chapter that never covers it.

    The chapter uses no word of the entry's title, and no section of it shares much of the entry's wording. An entry
    that retires something is exempt, since silence may be all that it asks for.

    Given 01-travel.md:
        # Chapter 1: Travel

        A party walks twenty miles in a day.

    Given 02-combat.md:
        # Chapter 2: Combat

        Armour soaks damage.

    Wrong:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Armour | Armour soaks damage. | Ch. 1 |

    Right:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Armour | Armour soaks damage. | Ch. 2 |
    """
    chapters = _numbered(graph)
    covered = {
        (entry, chapter.number)
        for section in graph.facts(Coverage)
        if (chapter := graph.chapter_at(section.span))
        for entry in section.entries
    }
    retiring = {retired.evidence.entry for retired in graph.facts(Retirement)}
    retiring |= {entry.title for entry in graph.facts(Entry) if not entry.topics + entry.wording}
    for home in _promises(graph):
        entry, chapter = home.evidence.entry, chapters.get(home.chapter)
        # A quick reference is generated, and generated text is not read.
        if (
            chapter
            and (entry, home.chapter) not in covered
            and entry not in retiring
            and home.role != "quick reference"
        ):
            message = f'"{entry}" is defined in Chapter {home.chapter}, which never covers it.'
            yield Problem(home.span, message, (Related(chapter.span, "the chapter"),))


@rule(Kind.DEVIATION_TABLE, Severity.ERROR)
def base_chapter(graph: RuleGraph) -> Iterator[Problem]:
    """Applies to or Replaces gives a chapter that the base rulebook lacks, or calls it by another chapter's title.

    These two fields number the base rulebook, not the manuscript. They are checked only when hollowlint.toml names
    the base rulebook's folder.

    Given base/04-skills.md:
        # Chapter 4: Skills

    Wrong:
        | Rule | What changes | Applies to |
        |---|---|---|
        | Training | Training takes a week. | Skills Ch. 5 |

    Right:
        | Rule | What changes | Applies to |
        |---|---|---|
        | Training | Training takes a week. | Skills Ch. 4 |
    """
    chapters = _numbered(graph.base) if graph.base else {}
    titled = {key_of(chapter.title): number for number, chapter in chapters.items() if chapter.title}
    for home in graph.facts(Home) if chapters else ():
        if home.relation is Relation.DEFINED_IN:
            continue
        meant = titled.get(key_of(home.wording), home.chapter)
        hint = f" {home.wording} is its Chapter {meant}." if meant != home.chapter else ""
        if home.chapter not in chapters:
            yield Problem(home.span, f"The base rulebook has no Chapter {home.chapter}.{hint}")
        elif hint and key_of(home.wording) not in key_of(chapters[home.chapter].title):
            message = f"Chapter {home.chapter} of the base rulebook is {chapters[home.chapter].title}.{hint}"
            yield Problem(home.span, message, severity=Severity.WARNING)
