"""All that a book says about one term, and what leans on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hollowlint.graph.authority import Authority
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.plain_words import statement
from hollowlint.language.tokens import key_of
from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.facts import Fact, Origin, Stance
from hollowlint.model.statements import Statement, Voice, members_of
from hollowlint.model.terms import Definition, Naming
from hollowlint.model.value import Formula, Members
from hollowlint.statements.amounts.measures import telling

# A heading or a lead explains a term; the deviation table may only name it.
_EXPLAINING = (Naming.HEADING, Naming.LEAD, Naming.ROW, Naming.BOLD, Naming.DECLARED, Naming.COLUMN, Naming.CAPITALS)


class Dependent(NamedTuple):
    formula: Statement
    through: str  # the term in between, as written; empty if the formula names the term itself


@dataclass(frozen=True)
class Dossier:
    key: str
    name: str
    standing: str  # "superseded by X" or "retired"; empty for a live term
    other_names: tuple[str, ...]
    definition: Definition | None
    facts: tuple[Fact, ...]  # the authority first
    lists: tuple[Statement, ...]  # those that it is a member of


class Dossiers:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph, self._names = graph, graph.view(Names)
        self._definitions: dict[str, list[Definition]] = defaultdict(list)
        for term in graph.definitions:
            self._definitions[term.key].append(term)
        self._spellings = {key_of(each.owner_text): each.owner_text for each in graph.statements(Formula)}

    def __contains__(self, key: str) -> bool:
        return key in self._definitions or key in self._spellings

    def key_for(self, name: str) -> str:
        """The key of a term that a user typed."""
        if (key := key_of(name)) not in self:
            known = map(self.display, {*self._definitions, *self._spellings})
            raise HollowlintError(f'the book has no term "{name}"{did_you_mean(name, known)}')
        return key

    def display(self, key: str) -> str:
        return self._names.display(key) if key in self._definitions else self._spellings.get(key, key)

    def definition(self, key: str) -> Definition | None:
        """Where the term is best explained, under its present name if the book has caught up."""
        candidates = [*self._definitions.get(self._names.current(key), ()), *self._definitions.get(key, ())]
        return min(candidates, key=self._rank, default=None)

    def _rank(self, term: Definition) -> float:
        """A foe's attack bears a weapon's name, but the weapon's own row explains it."""
        around = self._graph.sections.at(term.span).parent
        if term.naming is Naming.LEAD and around and around.record:
            return _EXPLAINING.index(Naming.ROW) + 0.5
        return _EXPLAINING.index(term.naming)

    def of(self, key: str) -> Dossier:
        names, current = self._names, self._names.current(key)
        authority = self._graph.view(Authority)
        found = [*self._about.get(current, ()), *self._values_naming(current)]
        lists = [fact for fact in found if isinstance(fact, Statement) and self._has_member(fact, current)]
        facts = {id(fact): fact for fact in found if self._is_its_own(fact, current)}.values()
        former = [f"formerly {step.old}" for old, step in names.renames.items() if names.current(old) == key != old]
        return Dossier(
            key,
            self.display(key),
            self._standing(key),
            (*names.aliases(key), *former),
            self.definition(key),
            tuple(sorted(facts, key=lambda fact: (-authority.standing(fact.evidence), self._graph.order(fact.span)))),
            tuple(lists),
        )

    def dependents(self, key: str) -> Iterator[Dependent]:
        """The formulas that use the term, then those that use their results, and so on."""
        import networkx

        start = self._names.current(key)
        feeds: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        feeds.add_node(start)
        formulas = self._graph.statements(Formula)
        for number, formula in enumerate(formulas):
            # An unnamed formula stands under a heading, which is not its result.
            result = f"#{number}" if formula.implied else self._names.current(key_of(formula.owner_text))
            for used in formula.value.inputs if isinstance(formula.value, Formula) and _is_current(formula) else ():
                feeds.add_edge(self._names.current(used.id), result, number)
        seen = set()
        for used, _, number in networkx.edge_bfs(feeds, start):
            if number not in seen:
                seen.add(number)
                yield Dependent(formulas[number], "" if used == start else self.display(used))

    def _standing(self, key: str) -> str:
        if successor := self._names.successor(key):
            return f"superseded by {successor}"
        if retirement := self._names.retirements.get(key):
            return f"retired from the {retirement.scope}" if retirement.scope else "retired"
        return ""

    def _has_member(self, listing: Statement, key: str) -> bool:
        """A run of headings or a table's first column is the term's own place, not a second one."""
        value = members_of(listing)
        restates = (value.inline or listing.evidence.origin is not Origin.TABLE) and value.closed
        return restates and self._graph.symbols.id_for(key) in value.keys

    def _is_its_own(self, fact: Fact, key: str) -> bool:
        """Not a formula or a list that it is only a part of."""
        match fact:
            case Statement(owner_text=name, value=Formula() | Members()):
                return self._names.current(key_of(name)) == key
        return True

    def _values_naming(self, key: str) -> Iterator[Statement]:
        """Amounts in prose that name the term, though another thing owns them."""
        if stems := telling(key.split()):
            for said in self._graph.facts(Statement):
                is_named = said.phrasing and stems <= said.phrasing.names & (said.phrasing.clause | said.phrasing.unit)
                if is_named and said.evidence.origin is not Origin.TABLE and not said.is_step and _is_current(said):
                    yield said

    @cached_property
    def _about(self) -> dict[str, list[Fact]]:
        about = defaultdict(list)
        for fact in self._graph.all_facts():
            if (said := statement(fact)) and _is_current(fact):
                for key in {self._names.current(key_of(name)) for name in said.about}:
                    about[key].append(fact)
        return about


def _is_current(fact: Fact) -> bool:
    if isinstance(fact, Statement) and fact.voice is Voice.FORMER:
        return False
    return fact.evidence.stance in (Stance.RULE, Stance.EXAMPLE)
