"""Quantities from table cells: the row names the owner and the column the attribute."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from hollowlint.language.tokens import key_of
from hollowlint.model.document import Table
from hollowlint.model.sentence import Sentence
from hollowlint.model.values import Quantity, Role, RowKey, Words
from hollowlint.sections.leads import name_in
from hollowlint.statements.reading import Reading
from hollowlint.statements.values import cues
from hollowlint.statements.values.amounts import Amount, amounts_in, has_values, noun_tags
from hollowlint.statements.values.prose import sentence_quantities
from hollowlint.statements.values.roles import voice_of
from hollowlint.statements.values.stems import Stems, case_word, stems_of, unit_of

_LONGEST_NAME = 6


def table_quantities(reading: Reading, table: Table, current_names: Mapping[str, str]) -> Iterator[Quantity]:
    """Halves that stand side by side, under repeated headers, are read one after the other."""
    titles = [reading.document.blocks[cell].text for cell in table.rows[0]]
    if not any(titles):
        return
    starts = [column for column, title in enumerate(titles) if title == titles[0] and (title or not column)]
    for start, end in pairwise([*starts, len(titles)]):
        yield from _Columns(reading, table.rows[0][start:end], current_names).quantities(
            [row[start:end] for row in table.rows[1:]]
        )


class _Columns:
    def __init__(self, reading: Reading, header: Sequence[int], current_names: Mapping[str, str]) -> None:
        self._blocks, self._sentences, self._current_names = reading.document.blocks, reading.by_block, current_names
        self._titles = [self._blocks[cell].text for cell in header]
        self._stems = [
            frozenset().union(
                *(Stems(title, current_names).of(0, len(title.tokens)) for title in self._sentences[cell])
            )
            for cell in header
        ]
        self._rolled = any("DICE" in title.words or "roll" in title.words for title in self._sentences[header[0]])

    def quantities(self, rows: list[Sequence[int]]) -> Iterator[Quantity]:
        amounts = [[self._bare_amount(cell) for cell in row] for row in rows]
        on_scale = _is_scale(amounts)
        for row, bare in zip(rows, amounts, strict=True):
            traits = (
                tuple(
                    phrase
                    for cell in row[1:]
                    if _is_name(self._sentences[cell])
                    for phrase in Stems(self._sentences[cell][0], self._current_names).phrases(
                        0, len(self._sentences[cell][0].tokens)
                    )
                )
                if any(bare)
                else ()
            )
            name = self._blocks[row[1]].text if len(row) > 1 and _is_name(self._sentences[row[1]]) else ""
            owner, subject = self._owner(row, bare[0], name)
            if bare[0] and name and self._stems[0] and not self._rolled:
                yield replace(self._quantity(bare[0], name, stems_of(name), 0), role=Role.THRESHOLD)
            key = RowKey(unit_of(self._stems[0]), bare[0].value) if bare[0] and not self._rolled else None
            for column in range(1, len(row)):
                if amount := bare[column]:
                    yield replace(
                        self._quantity(amount, owner, subject, column), phrases=traits, on_scale=on_scale, row=key
                    )
                    continue
                for sentence in filter(has_values, self._sentences[row[column]]):
                    for quantity in sentence_quantities(sentence, self._current_names):
                        yield replace(
                            quantity, owner=owner, title=subject, around=quantity.around | self._stems[0], row=key
                        )

    def _owner(self, row: Sequence[int], key: Amount | None, name: str) -> tuple[str, Words]:
        first = self._blocks[row[0]]
        if key and (self._rolled or not self._stems[0]):
            # A rolled result is known by its name alone: row 4 of one table is not row 4 of another.
            return name or first.text, stems_of(name) or frozenset({f"{first.path}:{row[0]}"})
        if key:
            return f"{self._titles[0]} {first.text}", frozenset({case_word(self._titles[0], key.value.low)})
        bare_name = name_in(first.text)
        return first.text, stems_of(self._current_names.get(key_of(bare_name), bare_name))

    def _bare_amount(self, cell: int) -> Amount | None:
        """The value of a cell that holds nothing else."""
        sentences = self._sentences[cell]
        if len(sentences) != 1 or not has_values(sentence := sentences[0]):
            return None
        stems = Stems(sentence, self._current_names)
        amount = next(amounts_in(sentence, stems, noun_tags(stems)), None)
        return amount if amount and (amount.phrase.start, amount.phrase.end) == (0, len(sentence.tokens)) else None

    def _quantity(self, amount: Amount, owner: str, subject: Words, column: int) -> Quantity:
        header = self._stems[column]
        verbs = stems_of(name_in(self._titles[column])) & cues.PLAIN_VERBS
        role = cues.VERB_ROLES[min(verbs)] if verbs else Role.PLAIN
        _, _, rate = self._titles[column].lower().partition(" per ")
        attribute = header.difference(stems_of(rate), cues.CEILINGS, cues.VAGUE_COLUMNS, verbs)
        unit = unit_of(amount.unit or attribute)
        return Quantity(
            amount.phrase.evidence,
            owner,
            self._titles[column],
            amount.phrase.text,
            amount.value,
            role if header.isdisjoint(cues.CEILINGS) else Role.MAXIMUM,
            voice_of(amount),
            unit,
            amount.rate or key_of(rate).rpartition(" ")[2],
            subject,
            title=subject,
            near=subject | (attribute - unit - cues.MEASURES),
            around=self._stems[0],
            names=subject,
            phrases=(),
            labelled=True,
            extra=amount.extra or "extra" in header,
        )


def _is_scale(amounts: list[list[Amount | None]]) -> bool:
    """Named rows with one figure each, rising all the way."""
    figures = [[amount for amount in row if amount] for row in amounts]
    if len(figures) < 3 or any(len(row) != 1 for row in figures) or any(row[0] for row in amounts):
        return False
    return all(low[0].value.low < high[0].value.low for low, high in pairwise(figures))


def _is_name(sentences: list[Sentence]) -> bool:
    return len(sentences) == 1 and len(sentences[0].tokens) <= _LONGEST_NAME and not has_values(sentences[0])
