"""The writers' sheet: what to say, and what not to."""

from hollowlint.graph.names import Names, Status
from hollowlint.language.words import capitalised
from hollowlint.model.pages import Section, Table
from hollowlint.sheets.contents import Contents

_NOTHING = "–"


def say_this_not_that(contents: Contents) -> list[Section]:
    renamed: list[tuple[str, ...]] = [("Say", "Not", "See")]
    retired: list[tuple[str, ...]] = [("Do not use", "Use instead", "Entry", "See")]
    names = contents.graph.view(Names)
    scopes = {retirement.evidence: retirement.scope for retirement in names.retirements.values()}
    for rule in names.dead_rules():
        pointer = contents.home_pointer(rule.source.entry) or _NOTHING
        if rule.status is Status.SUPERSEDED:
            renamed.append((rule.replacement, rule.name, pointer))
        else:
            scope = f" (as {scopes[rule.source]})" if scopes.get(rule.source) else ""
            instead = capitalised(rule.replacement) or _NOTHING
            retired.append((capitalised(rule.name) + scope, instead, rule.source.entry, pointer))
    tables = {"Renamed": renamed, "Retired": retired}
    return [Section(title, (Table(tuple(rows)),)) for title, rows in tables.items() if len(rows) > 1]
