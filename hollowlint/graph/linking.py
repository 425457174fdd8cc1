"""Puts each statement in its slot, and joins the slots by their exceptions and rulings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from hollowlint.graph.amounts.groups import amount_groups
from hollowlint.graph.authority import Authority
from hollowlint.graph.claims import Claim, link_claims
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.rulings import ruling_of
from hollowlint.graph.sets.linking import set_slots
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.sections import Purpose, Section
from hollowlint.model.statements import Attribute, Condition, Narrowing, Role, Ruling, Slot, Standing, Statement, Voice

_MOST_CASES = 200  # of one attribute; more are a table's rows, and none is an exception to another


def link(graph: RuleGraph) -> RuleGraph:
    by_attribute: dict[tuple[str, Attribute, str], dict[frozenset[Condition], Slot]] = defaultdict(dict)
    claims = []
    live = list(filter(_is_live, graph.facts(Statement)))
    for slot in set_slots(graph, [each for each in live if each.attribute.role is Role.MEMBERS]):
        graph.add_slot(slot, (), settled=slot.statements)
    for first, *repeats in amount_groups(graph, [each for each in live if each.phrasing]):
        key = first.owner, first.attribute, first.sort
        cases, conditions = by_attribute[key], first.conditions.union(_conditions_of_place(graph, first))
        # Tables, entries and sections reuse names, so an owner in common does not show that two amounts are one.
        if conditions in cases and (repeats or any(each.value != first.value for each in cases[conditions].statements)):
            conditions |= {Condition(Narrowing.PLACE, "{}:{}".format(*first.span))}
        slot = cases.setdefault(conditions, Slot(*key, conditions))
        slot.statements += sorted((first, *repeats), key=lambda each: graph.order(each.span)) if repeats else [first]
    for statement in (each for each in live if each.attribute.role is not Role.MEMBERS and not each.phrasing):
        key = statement.owner, statement.attribute, statement.sort
        conditions = statement.conditions.union(_conditions_of_place(graph, statement))
        if statement.attribute.role is Role.ABILITY:
            claims.append(Claim(statement, conditions))
            continue
        if conditions not in by_attribute[key]:
            by_attribute[key][conditions] = Slot(*key, conditions)
        by_attribute[key][conditions].statements.append(statement)
    for cases in by_attribute.values():
        slots = list(cases.values())
        for slot in slots:
            narrower = [other for other in slots[:_MOST_CASES] if other.conditions > slot.conditions]
            _settle(graph, slot, narrower)
    link_claims(graph, claims)
    return graph


def _is_live(statement: Statement) -> bool:
    return statement.voice is not Voice.FORMER and statement.evidence.stance in (Stance.RULE, Stance.EXAMPLE)


def _conditions_of_place(graph: RuleGraph, statement: Statement) -> Iterator[Condition]:
    """What another thing's entry or a variant says holds only there, unless it claims to repeat the rule."""
    if statement.voice is Voice.EXCEPTS:
        yield Condition(Narrowing.EXCEPTION, "{}:{}".format(*statement.span))
    if statement.voice is Voice.REPEATS or statement.evidence.origin is Origin.DEVIATION:
        return
    in_own_entry = False
    for section in graph.sections.at(statement.span).upwards():
        symbol = graph.symbols.defined_by(section)
        in_own_entry |= symbol is not None and symbol.id == statement.owner
        if section.opening.purpose is Purpose.VARIANT:
            yield Condition(Narrowing.VARIANT, section.key)
        if section.is_record and not in_own_entry:
            yield Condition(Narrowing.RECORD, symbol.id if symbol else section.key)


def _settle(graph: RuleGraph, slot: Slot, narrower: list[Slot]) -> None:
    authority = graph.view(Authority)
    if len(slot.statements) == 1:  # most of a book's cells, with nothing to weigh
        alone = slot.statements[0]
        rank = authority.standing_of(alone, alone.evidence.entry)
        slot.ruling = Ruling(alone, rank, (), (), rank.reason)
        graph.add_slot(slot, narrower, settled=())
        return
    entry = next((each.evidence.entry for each in slot.statements if each.evidence.entry), "")

    @cache
    def standing(statement: Statement) -> Standing:
        return authority.standing_of(statement, entry)

    @cache
    def passage(statement: Statement) -> Section:
        return graph.sections.at(statement.span)

    # Which rule an amount restates was settled with its exceptions in view.
    others = (each for other in narrower for each in other.statements if not each.phrasing)
    excepted = [each.value for each in others if each.evidence.stance is Stance.RULE]
    slot.ruling = ruling = ruling_of(slot.statements, standing, passage, excepted)
    outranked = [each for each in ruling.overruled if ruling.standing > standing(each)] if ruling else []
    is_majority = ruling is not None and len(ruling.agreeing) >= len(ruling.overruled)
    graph.add_slot(slot, narrower, settled=ruling.overruled if ruling and is_majority else outranked)
