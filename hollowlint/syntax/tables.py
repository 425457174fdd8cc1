"""Loads a .lark file as LALR tables and a word list."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import lark
from platformdirs import user_cache_path

_PHRASE_KINDS = re.compile(r"^// Phrases: (.+)$", re.MULTILINE)
_ALTERNATIVE = re.compile(r"(?:\\.|[^|()\\])+")


class Tables(NamedTuple):
    states: dict[int, dict[str, tuple[Any, Any]]]
    start_states: dict[str, int]
    end_states: dict[str, int]
    cues: dict[str, list[tuple[str, tuple[str, ...]]]]  # first word to each terminal it may open, and the other words
    openers: dict[str, frozenset[str]]  # terminal to its first words


@cache
def load_tables(name: str) -> Tables:
    path = files("hollowlint.grammars") / f"{name}.lark"
    kinds = [kind for line in _PHRASE_KINDS.findall(path.read_text(encoding="utf-8")) for kind in line.split(", ")]
    # Lark's default is to unpickle from the shared temporary folder.
    folder = user_cache_path("hollowlint") / "grammars"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    parser = lark.Lark.open(
        str(path),
        parser="lalr",
        lexer="basic",
        start=kinds,
        keep_all_tokens=True,
        maybe_placeholders=False,
        cache=str(folder / f"{name}.lalr"),
    )
    table = parser.parse_interactive(start=kinds[0]).parser_state.parse_conf.parse_table
    cues = defaultdict(list)
    openers = {}
    for terminal in parser.terminals:
        spellings = [tuple(spelling.split()) for spelling in _spellings(terminal.pattern)]
        openers[terminal.name] = frozenset(spelling[0] for spelling in spellings)
        for first, *rest in spellings:
            cues[first].append((terminal.name, tuple(rest)))
    return Tables(table.states, table.start_states, table.end_states, dict(cues), openers)


@cache
def own_name(name: str) -> str:
    """Lark puts its file's name before whatever an imported rule depends on."""
    return str(name).rpartition("__")[2]


def _spellings(pattern: lark.lexer.Pattern) -> list[str]:
    """Terminals list their words as "a" | "b c", which lark has joined into one expression."""
    if pattern.type == "str":
        return [pattern.value]
    return [re.sub(r"\\(.)", r"\1", part) for part in _ALTERNATIVE.findall(pattern.value.replace("(?:", "("))]
