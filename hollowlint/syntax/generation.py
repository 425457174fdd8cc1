"""Has lark make a .lark file's LALR tables and word list. It imports nothing of ours, since setup.py runs it too."""

import hashlib
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark.grammar import Rule
    from lark.lexer import Pattern

_PHRASE_KINDS = re.compile(r"^// Phrases: (.+)$", re.MULTILINE)
_ALTERNATIVE = re.compile(r"(?:\\.|[^|()\\])+")


def edition_of(folder: Path) -> bytes:
    """A digest of all that tables are made from: this file, and every grammar, since they import one another."""
    files = (Path(__file__), *sorted(folder.glob("*.lark")))
    return hashlib.sha256(ascii([(file.name, file.read_bytes()) for file in files]).encode()).digest()


def sealed(tables: bytes, name: str, edition: bytes) -> bytes:
    """The content of a .tables file, whose first line fits only these tables of this edition."""
    return hashlib.sha256(edition + name.encode() + tables).hexdigest().encode() + b"\n" + tables


def write_all(folder: Path) -> None:
    edition = edition_of(folder)
    for grammar in filter(_phrase_kinds, folder.glob("*.lark")):
        grammar.with_suffix(".tables").write_bytes(sealed(generate(grammar), grammar.stem, edition))


def generate(grammar: Path) -> bytes:
    """The fields of `Tables`, as JSON."""
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    kinds = _phrase_kinds(grammar)
    parser = Lark.open(
        str(grammar), parser="lalr", lexer="basic", start=kinds, keep_all_tokens=True, maybe_placeholders=False
    )
    table = parser.parse_interactive(start=kinds[0]).parser_state.parse_conf.parse_table
    rules: dict[Rule, int] = {}
    states = [
        {
            symbol: target if move is Shift else ~rules.setdefault(target, len(rules))
            for symbol, (move, target) in table.states[number].items()
        }
        for number in range(len(table.states))
    ]
    spellings = {each.name: [words.split() for words in _spellings(each.pattern)] for each in parser.terminals}
    fields = states, list(map(_reduction, rules)), table.start_states, table.end_states, spellings
    return json.dumps(fields, separators=(",", ":")).encode()


def own_name(name: str) -> str:
    """Lark puts its file's name before whatever an imported rule depends on."""
    return str(name).rpartition("__")[2]


def _phrase_kinds(grammar: Path) -> list[str]:
    return [kind for line in _PHRASE_KINDS.findall(grammar.read_text(encoding="utf-8")) for kind in line.split(", ")]


def _reduction(rule: "Rule") -> tuple[int, str, str, bool]:
    shown = "" if rule.origin.name.startswith("_") and not rule.alias else own_name(rule.alias or rule.origin.name)
    return len(rule.expansion), rule.origin.name, shown, rule.options.expand1 and not rule.alias


def _spellings(pattern: "Pattern") -> list[str]:
    """Terminals list their words as "a" | "b c", which lark has joined into one expression."""
    if pattern.type == "str":
        return [pattern.value]
    return [re.sub(r"\\(.)", r"\1", part) for part in _ALTERNATIVE.findall(pattern.value.replace("(?:", "("))]
