"""The chain that made a finding, for `check --explain`: words, clause, symbol, slot, ruling."""

from collections.abc import Iterator
from typing import NamedTuple

from click import style

from hollowlint.graph.views.plain_words import statement as in_plain_words
from hollowlint.model.facts import Fact
from hollowlint.model.findings import Finding
from hollowlint.model.sections import Form, Purpose, Section
from hollowlint.model.source import Span
from hollowlint.model.statements import Ruling, Slot, Statement
from hollowlint.model.symbols import Status, Symbol
from hollowlint.output.findings_text import headline
from hollowlint.output.frames import snippet
from hollowlint.output.report import Report
from hollowlint.output.terminal import counted, printable, shortened

_MOST_LINES = 4  # of one link in the chain


class Side(NamedTuple):
    """One place of a finding, as each stage saw it."""

    label: str
    span: Span
    section: Section
    clauses: tuple[str, ...]
    symbols: tuple[Symbol, ...]
    statements: tuple[tuple[Statement, Slot | None], ...]
    facts: tuple[Fact, ...]  # those with no slot, such as a sum or a rename


class Chain(NamedTuple):
    finding: Finding
    sides: tuple[Side, ...]


def chain_text(report: Report, chain: Chain) -> str:
    lines = [headline(report, chain.finding)]
    for side in chain.sides:
        lines += ["", style(printable(f"{report.place(side.span)}: {side.label}"), bold=True)]
        lines.append(_line("words", snippet(report.texts, side.span, 100, "yellow")))
        lines += [_line(name, printable(text)) for name, texts in _links(report, side) for text in texts[:_MOST_LINES]]
    slots = dict.fromkeys(slot for side in chain.sides for _, slot in side.statements if slot)
    contested = [slot.ruling for slot in slots if slot.ruling and slot.ruling.overruled]
    if contested:
        lines += ["", *(_line("ruling", printable(_ruling(report, each))) for each in contested[:_MOST_LINES])]
    return "\n".join([*lines, "", f"`hollowlint explain {chain.finding.rule}` describes the rule.", ""])


def _line(name: str, text: str) -> str:
    return f"    {style(f'{name:<8}', dim=True)} {text}"


def _links(report: Report, side: Side) -> Iterator[tuple[str, list[str]]]:
    yield "section", [_trail(side.section)] if side.section.form is not Form.FOLDER else []
    yield "clause", [shortened(clause, 200) for clause in side.clauses]
    yield "symbol", [_symbol(report, symbol) for symbol in side.symbols]
    yield "slot", [_slot(statement, slot) for statement, slot in side.statements]
    yield (
        "fact",
        [f"{said.kind}: {shortened(said.text, 200)}" for said in filter(None, map(in_plain_words, side.facts))],
    )


def _trail(section: Section) -> str:
    trail = [each for each in section.upwards() if each.form is not Form.FOLDER]
    remarks = [section.purpose.value] * (section.purpose is not Purpose.RULES)
    titles = (
        shortened(each.title, 45) + " (a record)" * each.is_record + " (a field)" * each.is_field for each in trail
    )
    return "; ".join([" › ".join(reversed(list(titles))), *remarks])


def _symbol(report: Report, symbol: Symbol) -> str:
    kinds = dict.fromkeys(kind.word for kind in symbol.kinds if kind.word)
    remarks = [*(f"a kind of {word}" for word in kinds), *[symbol.status.value] * (symbol.status is not Status.LIVE)]
    is_placed = symbol.span.path in report.texts.sources
    where = f"{'defined' if symbol.homes else 'named'} at {report.place(symbol.span)}" if is_placed else ""
    return ", ".join(filter(None, [symbol.name, *remarks, where]))


def _slot(statement: Statement, slot: Slot | None) -> str:
    role, measure, rate = statement.attribute
    conditions = sorted(slot.conditions if slot else statement.conditions)
    parts = [statement.owner_text or statement.owner, role.value, measure, f"per {rate}" * bool(rate)]
    parts += [f"{narrowing} {key}" for narrowing, key in conditions]
    shared = counted(len(slot.statements), "statement") if slot else "not in force"
    return f"{' · '.join(filter(None, parts))} = {shortened(statement.text, 80)} ({shared})"


def _ruling(report: Report, ruling: Ruling) -> str:
    ruler = ruling.statement
    votes = f"{len(ruling.agreeing)} more agree, {len(ruling.overruled)} overruled"
    return f"{ruling.reason} {shortened(ruler.text, 80)} at {report.place(ruler.span)} ({votes})"
