"""What each numbered chapter, section and table talks about."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hollowlint.language.tokens import tokenize
from hollowlint.model.document import Block, BlockKind, Style
from hollowlint.model.facts import Evidence
from hollowlint.model.references import Contents, Division, Prominence, Subject
from hollowlint.model.source import Span
from hollowlint.sections.leads import lead_end
from hollowlint.statements.reading import Reading
from hollowlint.statements.references.outline import target_at
from hollowlint.statements.references.topics import subject_stem, subject_stems

_LONGEST_KEY = 40
_INTRODUCTION = 6  # blocks before a table that may be about it


def contents_of(reading: Reading, pointing: set[Span]) -> Iterator[Contents]:
    """`pointing` holds the sentences that send the reader elsewhere."""
    blocks = reading.document.blocks

    def contents(
        evidence: Evidence, division: Division, number: str, label: str, title: str, places: range
    ) -> Contents:
        extent = blocks[places[0]].span().to(blocks[places[-1]].span())
        name = f"{label} ({title})" if title and title != label else label
        return Contents(evidence, division, number, name, title, extent, _subjects(reading, places, title, pointing))

    index = 0
    for chapter in reading.tree.in_file(reading.document.path)[0].opening.chapters:
        if chapter.number is None and not chapter.appendix and chapter.extent.end == len(reading.document.source.text):
            break
        first = index
        while index < len(blocks) and blocks[index].runs[0].start < chapter.extent.end:
            index += 1
        if index > first and (chapter.number is not None or chapter.appendix):
            division = Division.APPENDIX if chapter.appendix else Division.CHAPTER
            number = chapter.appendix or str(chapter.number)
            label = f"{division.title()} {number}"
            yield contents(chapter.evidence, division, number, label, chapter.title, range(first, index))

    for index, block in enumerate(blocks):
        if not any(map(str.isdigit, block.text[:10])) or block.kind is BlockKind.CELL:
            continue
        target = target_at(reading.document, index)
        if target and (target.division is Division.TABLE or "." in target.number) and target.number:
            written = block.text[: block.text.find(target.title)] if target.title else block.text[:20].partition(" ")[0]
            label = written.strip(" .:—–-") if written[:1].isalpha() else f"section {target.number}"
            places = (
                _table_places(blocks, index) if target.division is Division.TABLE else _section_places(blocks, index)
            )
            yield contents(reading.evidence(index), target.division, target.number, label, target.title, places)


def _section_places(blocks: Sequence[Block], start: int) -> range:
    level = blocks[start].level if blocks[start].kind is BlockKind.HEADING else None
    end = start + 1
    while level and end < len(blocks) and not (blocks[end].kind is BlockKind.HEADING and blocks[end].level <= level):
        end += 1
    return range(start, end)


def _table_places(blocks: Sequence[Block], caption: int) -> range:
    """The caption, its table and the heading over them, with the prose between."""
    end = caption + 1
    while end < len(blocks) and blocks[end].kind is BlockKind.CELL:
        end += 1
    start = caption
    while start > max(caption - _INTRODUCTION, 0) and blocks[start].kind is not BlockKind.HEADING:
        if blocks[start - 1].kind is BlockKind.CELL:
            break
        start -= 1
    return range(start, end)


def _subjects(reading: Reading, places: range, title: str, pointing: set[Span]) -> tuple[Subject, ...]:
    norms: Counter[str] = Counter()
    prominence: dict[str, Prominence] = {}
    for index in places:
        block = reading.document.blocks[index]
        sentences = [one for one in reading.by_block[index] if not (pointing and one.span() in pointing)]
        for sentence in sentences:
            norms.update(sentence.words)
        rank = Prominence.HEADING if block.kind is BlockKind.HEADING else Prominence.DEFINED
        for name in _names(block) if sentences else ():
            for stem in subject_stems(tokenize(name)):
                prominence[stem] = max(rank, prominence.get(stem, rank))
    prominence |= dict.fromkeys(subject_stems(tokenize(title)), Prominence.TITLE)
    counts: Counter[str] = Counter(dict.fromkeys(prominence, 0))
    for norm, count in norms.items():
        counts[subject_stem(norm)] += count
    return tuple(
        Subject(stem, prominence.get(stem, Prominence.MENTIONED), count)
        for stem, count in sorted(counts.items())
        if stem
    )


def _names(block: Block) -> Iterable[str]:
    is_key = block.kind is BlockKind.CELL and 0 in (block.row, block.column) and len(block.text) <= _LONGEST_KEY
    if block.kind is BlockKind.HEADING or is_key:
        return [block.text]
    bold = [block.text[start:end] for style, start, end in block.marks if style is Style.STRONG]
    return [name for name in (block.text[: lead_end(block)], *bold) if 0 < len(name) <= _LONGEST_KEY]
