"""The writers' sheet: what to say, and what not to."""

from collections.abc import Sequence
from itertools import groupby

from hollowlint.graph.dead_names.renames import Names
from hollowlint.language.words import capitalised
from hollowlint.model.facts import Passage
from hollowlint.model.pages import Section, Table
from hollowlint.model.symbols import Status
from hollowlint.sheets.contents import Contents

_NOTHING = "–"


def say_this_not_that(contents: Contents) -> list[Section]:
    """A retired rule is shown with the table's own sentence, since it is often dead in only one of its senses."""
    dead = contents.graph.view(Names).dead_rules()
    wanted = {rule.source.sentence for rule in dead}
    sentences = {each.span: each.text for each in contents.graph.facts(Passage) if each.span in wanted}
    renamed = [("Say", "Not", "See")] + [
        (rule.replacement, rule.name, contents.home_pointer(rule.source.entry))
        for rule in dead
        if rule.status is Status.SUPERSEDED
    ]
    retired = [("Do not use", "Use instead", "The deviation table says", "See")]
    for _, run in groupby((rule for rule in dead if rule.status is Status.RETIRED), lambda rule: rule.source.sentence):
        rules = list(run)
        source = rules[0].source
        names = "; ".join(capitalised(rule.name) for rule in rules)
        instead = "; ".join(dict.fromkeys(rule.replacement for rule in rules if rule.replacement))
        retired.append((names, instead, sentences.get(source.sentence, ""), contents.home_pointer(source.entry)))
    tables: dict[str, Sequence[tuple[str, ...]]] = {"Renamed": renamed, "Retired": retired}
    return [Section(title, (_table(*rows),)) for title, rows in tables.items() if rows[1:]]


def _table(*rows: tuple[str, ...]) -> Table:
    """Without its empty columns."""
    columns = [[cell or _NOTHING for cell in column] for column in zip(*rows, strict=True) if any(column[1:])]
    return Table(tuple(zip(*columns, strict=True)))
