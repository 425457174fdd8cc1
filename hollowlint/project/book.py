"""A book, read and compiled."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source
from hollowlint.project.config import Config
from hollowlint.project.discovery import Layout, discover
from hollowlint.project.disk import absolute, shown
from hollowlint.project.pipeline import compile_documents
from hollowlint.readers.formats import read_document


@dataclass(frozen=True)
class Book:
    """Files are keyed as spans name them: relative to `root`, with `/`."""

    layout: Layout
    sources: Mapping[str, Source]
    graph: RuleGraph
    unreadable: Mapping[str, str]  # why each could not be read

    @property
    def root(self) -> Path:
        return self.layout.root

    @property
    def config(self) -> Config:
        return self.layout.config

    def shown(self, path: str) -> str:
        """A file's path relative to the working folder."""
        return shown(self.root / path)


def load_book(
    path: str | os.PathLike[str] = ".",
    *,
    deviations: str | os.PathLike[str] | None = None,
    overlay: Mapping[Path, str] | None = None,
    with_prose: bool = False,
    cache: bool = True,
) -> Book:
    """`overlay` holds unsaved texts, which are read in place of their files."""
    overlay = {absolute(file): text for file, text in (overlay or {}).items()}
    layout = discover(Path(path), absolute(deviations) if deviations else None, overlay)
    documents: dict[str, Document] = {}
    unreadable = {}
    for name in (*layout.tables, *layout.chapters):
        file = absolute(layout.root / name)
        try:
            documents[name] = read_document(name, overlay[file].encode() if file in overlay else file.read_bytes())
        except OSError as error:
            unreadable[name] = str(error.strerror)
        except HollowlintError as error:
            unreadable[name] = str(error).removeprefix(f"{name}: ")
    graph = compile_documents(
        [documents[name] for name in layout.chapters if name in documents],
        [documents[name] for name in layout.tables if name in documents],
        with_prose=with_prose,
        exists=lambda name: os.path.lexists(layout.root / name),
    )
    return Book(layout, {name: document.source for name, document in documents.items()}, graph, unreadable)
