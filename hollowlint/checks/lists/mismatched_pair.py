from collections import Counter
from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.lists import LIVE
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Attribution, Member, Pairing


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def mismatched_pair(graph: RuleGraph) -> Iterator[Problem]:
    """Prose gives one row of a table what the table gives to another.

    It is checked where the prose uses the column's name, as in "whose badge is" or "their badge,", and its paragraph
    and heading name only one row.

    Given houses.md:
        | House | Badge |
        |---|---|
        | Arden | Red Stag |
        | Corvin | Black Tower |
        | Lisle | White Ship |

    Wrong:
        Nobody trusts Corvin, whose badge is the White Ship.

    Right:
        Nobody trusts Corvin, whose badge is the Black Tower.
    """
    rows: dict[tuple[str, str], tuple[Member, Member]] = {}
    known: set[tuple[str, str]] = set()
    for pairing in graph.facts(Pairing):
        for word in key_of(pairing.column).split():
            rows |= {(word, owner.key): (owner, name) for owner, name in pairing.pairs}
            rows |= {
                (word, short): pair for short, pair in _by_first_word(pairing).items() if (word, short) not in rows
            }
            known |= {(word, name.key) for _, name in pairing.pairs}
    for fact in graph.facts(Attribution):
        named = {rows[fact.label, key] for key in fact.topic if (fact.label, key) in rows}
        if len(named) == 1 and (fact.label, fact.member.key) in known and fact.evidence.stance in LIVE:
            ((owner, name),) = named
            if name.key != fact.member.key:
                message = f"The {fact.label} of {owner.name} is {name.name}, not {fact.member.name}."
                yield Problem(fact.member.span, message, (Related(name.span, "the table says"),), cause=fact.label)


def _by_first_word(pairing: Pairing) -> dict[str, tuple[Member, Member]]:
    """Prose says "the Guild" for the Guild of Salt, unless the table has two guilds."""
    firsts = [owner.key.partition(" of ")[0] for owner, _ in pairing.pairs]
    uses = Counter(firsts)
    return {first: pair for first, pair in zip(firsts, pairing.pairs, strict=True) if uses[first] == 1}
