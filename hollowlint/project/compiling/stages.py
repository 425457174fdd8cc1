"""The work done on each chapter alone, in a form that can be cached or sent between processes."""

import pickle
from collections.abc import Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from hollowlint.deviations.announcements import document_terms
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.facts import Fact
from hollowlint.model.outline import Outline
from hollowlint.model.sections import Opening
from hollowlint.model.source import Source
from hollowlint.model.terms import Definition
from hollowlint.project.checking.waiver_comments import WaiverComment, waiver_comments
from hollowlint.project.compiling.pipeline import Context
from hollowlint.project.compiling.section_facts import Earlier, SectionFacts, Share
from hollowlint.readers.formats import read_document
from hollowlint.sections.openings import openings_of
from hollowlint.symbols.barred import BarredAct, barred_acts
from hollowlint.symbols.lookups import Question, answer
from hollowlint.symbols.table import SymbolTable

T = TypeVar("T")


class Packed(Generic[T]):
    """A value that is pickled at most once and unpickled at most once, however often it is stored again."""

    def __init__(self, value: T | None, data: bytes = b"") -> None:
        self._value, self._data = value, data

    @property
    def value(self) -> T:
        if self._value is None:
            self._value = pickle.loads(self._data)
        return self._value

    def __reduce__(self) -> tuple[Any, ...]:
        self._data = self._data or pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)
        return Packed, (None, self._data)


class Survey(NamedTuple):
    """What is kept of a document."""

    source: Source
    definitions: tuple[Definition, ...]
    openings: tuple[Opening, ...]
    outline: Outline
    waivers: tuple[WaiverComment, ...]
    barred: frozenset[BarredAct]

    @classmethod
    def of(cls, document: Document, is_table: bool = False) -> "Survey":
        outline = Outline.of(document)
        return cls(
            document.source,
            document_terms(document),
            openings_of(document),
            outline,
            tuple(waiver_comments(document, outline)),
            barred_acts(document, is_table),
        )


class Extract(NamedTuple):
    facts: Packed[list[Fact]]
    wording: str  # a line of word keys for each sentence, to tell which terms could matter to the file
    answers: dict[Question, Hashable]  # what the symbol table said
    shares: Packed[dict[bytes, Share]]

    @classmethod
    def of(
        cls, document: Document, context: Context, is_table: bool = False, last: "Extract | None" = None
    ) -> "Extract":
        """`last` is of the same file, and only for a chapter: the sections of a table also read its entries."""
        reading = context.read(document, is_table)
        earlier = Earlier(last.facts.value, last.shares.value, last.answers) if last else Earlier((), {}, {})
        facts = context.facts(reading, sections := SectionFacts(reading, earlier))
        wording = " \n ".join([sentence.key() for sentence in reading.sentences])
        return cls(Packed(facts), f" {wording} ", reading.symbols.answers, Packed(sections.shares_of(facts)))

    def holds(self, symbols: SymbolTable, changed_terms: Iterable[str]) -> bool:
        """Whether the file would give the same facts in a book with these symbols."""
        same_answers = all(answer(symbols, question) == given for question, given in self.answers.items())
        return same_answers and not any(map(self.mentions, changed_terms))

    def mentions(self, key: str) -> bool:
        """Whether some sentence holds all the words of a term."""
        words = [f" {word} " for word in key.split()]
        if not all(word in self.wording for word in words):
            return False
        return any(all(word in line for word in words) for line in self.wording.split("\n"))


class Surveyed(NamedTuple):
    survey: Packed[Survey]
    document: Packed[Document]  # for the next stage, so that no file is read twice


def survey_file(path: str, data: bytes) -> Surveyed | HollowlintError:
    try:
        document = read_document(path, data)
    except HollowlintError as error:
        return error
    return Surveyed(Packed(Survey.of(document)), Packed(document))


def extract_file(path: str, job: tuple[Packed[Document], Extract | None], context: Context) -> Extract:
    document, last = job
    return Extract.of(document.value, context, last=last)
