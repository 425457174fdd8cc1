"""The deviation table's disagreements with itself."""

from collections.abc import Iterator
from difflib import get_close_matches

from hollowlint.checks.rule import rule
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.dead_names.uses import Uses
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import CaseDrift, Citation, Entry, Home, Relation, Rename, StrayRule, Unchanged
from hollowlint.model.facts import Origin
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.DEVIATION_TABLE, Severity.ERROR)
def rename_cycle(graph: RuleGraph) -> Iterator[Problem]:
    """Renames go round in a circle, so no name is the current one.

    Uses of these names are not reported until the table settles on one.

    Wrong:
        - Vigour is renamed Stamina.
        - Stamina is renamed Vigour.

    Right:
        - Vigour is renamed Stamina.
        - Stamina is renamed Wind.
    """
    for *earlier, last in graph.view(Names).cycles():
        steps = "; ".join(f"{step.old} becomes {step.new}" for step in (*earlier, last))
        related = tuple(Related(step.span, f"{step.old} becomes {step.new} here") for step in earlier)
        yield Problem(last.span, f"These renames go round in a circle: {steps}.", related)


@rule(Kind.DEVIATION_TABLE, Severity.WARNING)
def rename_conflict(graph: RuleGraph) -> Iterator[Problem]:
    """Two entries give one term different new names.

    Until one of them goes, findings suggest the first name and `--fix` leaves the term alone.

    Wrong:
        - Vigour is renamed Stamina.
        - Vigour is renamed Wind.

    Right:
        - Vigour is renamed Stamina.
    """
    names = graph.view(Names)
    for rename in graph.facts(Rename):
        first = names.renames[key_of(rename.old)]
        if names.current(key_of(first.new)) != names.current(key_of(rename.new)):
            message = f"{rename.old} becomes {rename.new} here, but {first.new} in an earlier entry."
            yield Problem(rename.span, message, (Related(first.span, f"renamed {first.new} here"),))


@rule(Kind.DEVIATION_TABLE, Severity.NOTE)
def unclear_entry(graph: RuleGraph) -> Iterator[Problem]:
    """An entry seems to drop a name that the chapters define or use all the time.

    Either the entry was misread or the chapters are out of date, so the uses are only notes. `check --release` fails
    until the entry says "is renamed" or "is removed", or this note is dismissed.

    Given deviations.md:
        | Rule | What changes | Replaces |
        |---|---|---|
        | Turns | Sides take turns. | Alacrity |

    Wrong:
        ## Alacrity

        Roll your Alacrity when a fight begins.

    Right:
        ## Turns

        Sides take turns when a fight begins.
    """
    for dead, uses in graph.view(Uses).unclear.items():
        if dead.evidence.origin is Origin.DEVIATION:
            name, change = (dead.old, f"renamed {dead.new}") if isinstance(dead, Rename) else (dead.name, "removed")
            message = f'This seems to drop {name}, which the chapters still use. If so, write "{name} is {change}".'
            yield Problem(dead.span, message, (Related(uses[0].span, "used here"),))


@rule(Kind.DEVIATION_TABLE, Severity.WARNING)
def entry_title(graph: RuleGraph) -> Iterator[Problem]:
    """An entry is cited by a title that no entry has.

    A reader who searches for that title finds nothing. A title that is only shortened gives a note.

    Wrong:
        - **Shield Walls.** Allies in a line share their cover.
        - **Cover.** Cover adds 2 (see the Shield Lines deviation).

    Right:
        - **Shield Walls.** Allies in a line share their cover.
        - **Cover.** Cover adds 2 (see the Shield Walls deviation).
    """
    entries = {key_of(entry.title): entry for entry in graph.facts(Entry)}
    for citation in graph.facts(Citation):
        key = key_of(citation.title)
        if key in entries:
            continue
        message = f'No entry is called "{citation.title}".'
        if nearest := get_close_matches(key, entries, n=1):
            entry = entries[nearest[0]]
            severity = None if citation.certain and key not in nearest[0] else Severity.NOTE
            related = (Related(entry.span, "the nearest title"),)
            yield Problem(citation.span, f'{message} Did you mean "{entry.title}"?', related, severity=severity)
        elif citation.certain:
            yield Problem(citation.span, message)


@rule(Kind.DEVIATION_TABLE, Severity.NOTE)
def unchanged_replacement(graph: RuleGraph) -> Iterator[Problem]:
    """An entry says that the base rule is unchanged, yet claims to replace it.

    A reader cannot tell whether the base rulebook's chapter still holds.

    Wrong:
        | Rule | What changes | Replaces |
        |---|---|---|
        | Falling | We use the falling rules unchanged. | Hazards Ch. 6 |

    Right:
        | Rule | What changes | Applies to |
        |---|---|---|
        | Falling | We use the falling rules unchanged. | Hazards Ch. 6 |
    """
    replaced = {home.evidence.entry: home for home in graph.facts(Home) if home.relation is Relation.REPLACES}
    for claim in graph.facts(Unchanged):
        if home := replaced.get(claim.evidence.entry):
            message = (
                f'"{claim.evidence.entry}" is called unchanged, yet replaces Chapter {home.chapter} of the base book.'
            )
            yield Problem(claim.span, message, (Related(home.span, "replaced here"),))


@rule(Kind.DEVIATION_TABLE, Severity.NOTE)
def case_drift(graph: RuleGraph) -> Iterator[Problem]:
    """The deviation table capitalises one term in two ways.

    Writers copy the table's spelling, so both ways spread through the book.

    Wrong:
        - Archers may take Quick Draw.
        - Nobody can use Quick draw while mounted.

    Right:
        - Archers may take Quick Draw.
        - Nobody can use Quick Draw while mounted.
    """
    for drift in graph.facts(CaseDrift):
        message = f'"{drift.text}" is written "{drift.other_text}" elsewhere in the table.'
        yield Problem(drift.span, message, (Related(drift.other, f'"{drift.other_text}" here'),))


@rule(Kind.DEVIATION_TABLE, Severity.NOTE)
def stray_rule(graph: RuleGraph) -> Iterator[Problem]:
    """A Defined in field holds a rule as well as a chapter.

    The rule is read all the same, but a person who skims the table will miss it.

    Wrong:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Curses | A curse lasts a year. | Ch. 8. Only a priest can lift one early. |

    Right:
        | Rule | What changes | Defined in |
        |---|---|---|
        | Curses | A curse lasts a year. Only a priest can lift one early. | Ch. 8 |
    """
    for stray in graph.facts(StrayRule):
        yield Problem(stray.span, f'This rule stands in the Defined in field of "{stray.evidence.entry}".')
