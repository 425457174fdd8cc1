"""Loads a grammar's LALR tables and word list: those made at installation, or else those in the user's cache."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from sys import intern
from typing import NamedTuple

from platformdirs import user_cache_path

from hollowlint.syntax.generation import edition_of, generate, sealed

_FOLDER = Path(str(files("hollowlint.grammars")))
_edition_of = cache(edition_of)


class Tables(NamedTuple):
    states: list[dict[str, int]]  # for each symbol, the state to shift to, or the complement of a reduction's index
    # A rule's length, its symbol, its name in a tree if it has one, and whether a lone child stands for it.
    reductions: list[tuple[int, str, str, bool]]
    start_states: dict[str, int]
    end_states: dict[str, int]
    cues: dict[str, list[tuple[str, tuple[str, ...]]]]  # first word to each terminal it may open, and the other words
    openers: dict[str, frozenset[str]]  # terminal to its first words


@cache
def load_tables(name: str, folder: Path = _FOLDER) -> Tables:
    states, rules, start_states, end_states, spellings = json.loads(_stored(name, folder))
    reductions = [(size, origin, intern(shown), collapses) for size, origin, shown, collapses in rules]
    cues = defaultdict(list)
    for terminal, spelt in spellings.items():
        for first, *rest in spelt:
            cues[first].append((intern(terminal), tuple(rest)))
    openers = {terminal: frozenset(words[0] for words in spelt) for terminal, spelt in spellings.items()}
    return Tables(states, reductions, start_states, end_states, dict(cues), openers)


def _stored(name: str, folder: Path) -> bytes:
    """A file that is stale, damaged or half written is as good as none."""
    cached = user_cache_path("hollowlint") / "grammars" / f"{name}.tables"
    for file in (folder / cached.name, cached):
        with suppress(OSError):
            tables = (content := file.read_bytes()).partition(b"\n")[2]
            if content == sealed(tables, name, _edition_of(folder)):
                return tables
    tables = generate(folder / f"{name}.lark")
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(sealed(tables, name, _edition_of(folder)))
    return tables
