"""Tables that a sentence spells out. What a table does not hold of its sentence is kept, to print beside it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hollowlint.language.numerals import show_ordinal
from hollowlint.language.words import FUNCTION_WORDS, capitalised, words
from hollowlint.model.facts import Evidence, Grid
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.syntax.grammar import Grammar, Tags
from hollowlint.syntax.phrase import Phrase

_GRAMMAR = Grammar("schedules")
_MARKS = words(", ; : ( ) . =")
_CUES = words(": = / default first")
_LONGEST_SENTENCE = 300
_LONGEST_LABEL = 6
_LONGEST_TRACK = 7

Rows = Sequence[Sequence[str]]


class _Schedule(NamedTuple):
    rows: Rows
    held: Sequence[Phrase]  # the words that need no printing besides the table
    title: str = ""
    headed: bool = True


def spelled_table(sentence: Sentence, evidence: Evidence) -> Grid | None:
    if _CUES.isdisjoint(sentence.words) or len(sentence.tokens) > _LONGEST_SENTENCE:
        return None
    tags = _stretches(sentence.tokens)
    for kind, read in _READERS:
        for phrase in _GRAMMAR.find(kind, sentence, tags):
            if schedule := read(phrase):
                rows = tuple(tuple(row) for row in schedule.rows)
                return Grid(evidence, schedule.title, rows, schedule.headed, before=_rest(sentence, schedule.held))
    return None


def _stretches(tokens: Sequence[Token]) -> Tags:
    tags: dict[int, list[tuple[str, int]]] = {}
    words_end = piece_end = len(tokens) - (tokens[-1].norm == ".")
    closers: list[int] = []
    for index in reversed(range(words_end)):
        norm = tokens[index].norm
        if norm == ")":
            closers.append(index)
        elif norm == "(" and closers:
            tags[index] = [("ASIDE", closers.pop() + 1)]
        elif norm in (",", ";") and not closers:
            piece_end = index
        if norm in _MARKS:
            words_end = index
        elif not closers and norm not in ("and", "or"):
            tags[index] = [("WORDS", words_end), ("PIECE", piece_end)]
    return tags


def _rest(sentence: Sentence, held: Sequence[Phrase]) -> str:
    text, start = "", sentence.tokens[0].start
    for phrase in held:
        text += sentence.block.text[start : phrase.tokens[0].start].rstrip()
        start = phrase.tokens[-1].end
    text += sentence.block.text[start : sentence.tokens[-1].end]
    if held and _ends_sentence(held[-1]):
        text = text.rstrip(".")
        text = text[:-1] + "." if text.endswith(";") else text
        text += "" if not text or text[-1] in ":." else ":" if held[-1].tokens[0].norm == ":" else "."
    return text


def _ends_sentence(phrase: Phrase) -> bool:
    return [token.norm for token in phrase.sentence.tokens[phrase.end : phrase.end + 2]] in ([], ["."])


def _is_last_clause(phrase: Phrase) -> bool:
    opens = phrase.start == 0 or phrase.sentence.tokens[phrase.start - 1].norm in (":", ";")
    return opens and _ends_sentence(phrase)


def _inside(aside: Phrase) -> str:
    return aside.text[1:-1].strip()


def _tiers(phrase: Phrase) -> _Schedule | None:
    tiers = list(phrase.all("tier"))
    if not _is_last_clause(phrase) or len({tier.one("CONTENT").key for tier in tiers}) > 1:
        return None
    keys = [" ".join([tier.one("NUMBER").text, *map(_inside, tier.all("ASIDE"))]) for tier in tiers]
    effects = [list(tier.all("PIECE")) for tier in tiers]
    columns = [_column(pieces) for pieces in zip(*effects, strict=False)]
    headers = [column[0].lower() for column in columns]
    # Commas part columns only if every row has the same ones, each about a thing of its own.
    if len(set(map(len, effects))) > 1 or not all(headers) or len(set(headers)) < len(headers):
        columns = [["", *(phrase.sentence.text(row[0].start, row[-1].end) for row in effects)]]
    return _Schedule(list(zip([tiers[0].one("CONTENT").text, *keys], *columns, strict=True)), [phrase])


def _column(pieces: Sequence[Phrase]) -> list[str]:
    """A header of the words that all the cells share, then the cells, without it where one figure is left."""
    first = pieces[0]
    shared = [
        index
        for index, token in enumerate(first.tokens, first.start)
        if token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS
        if all(token.key in (other.key for other in piece.tokens) for piece in pieces)
    ]
    if not shared:
        return ["", *(piece.text for piece in pieces)]
    length = next(count for count in range(1, len(shared) + 2) if shared[0] + count not in shared)
    header = first.sentence.text(shared[0], shared[0] + length)
    figures = [piece.text.removeprefix(header).removesuffix(header).strip() for piece in pieces]
    bare = all(len(piece.tokens) == length + 1 and " " not in cell for piece, cell in zip(pieces, figures, strict=True))
    return [capitalised(header), *(figures if bare else (piece.text for piece in pieces))]


def _options(phrase: Phrase) -> _Schedule | None:
    options = [(option.one("WORDS"), option.one("ASIDE")) for option in phrase.all("option")]
    if not _ends_sentence(phrase) or any(len(name.tokens) > _LONGEST_LABEL for name, _ in options):
        return None
    return _Schedule([(name.text, _inside(aside)) for name, aside in options], [phrase], headed=False)


def _pairs(phrase: Phrase) -> _Schedule | None:
    pairs = [(pair.one("NAME").text, pair.one("value").text) for pair in phrase.all("pair")]
    if not _ends_sentence(phrase) or len(pairs) < 3:
        return None
    return _Schedule(list(zip(*pairs, strict=True)), [phrase])


def _track(phrase: Phrase) -> _Schedule | None:
    names = [name.text for name in phrase.all("NAME")]
    # "Salt and Iron" may be one member or two.
    joined = sum(token.norm == "and" for token in phrase.tokens[: -len(phrase.children[-1].tokens) - 1])
    if not _ends_sentence(phrase) or joined or not 3 <= len(names) <= _LONGEST_TRACK:
        return None
    return _Schedule([names], [phrase], headed=False)


def _defaults(phrase: Phrase) -> _Schedule | None:
    if not _is_last_clause(phrase):
        return None
    parts = {child.name: child for child in phrase.children}
    label, owner = parts["label"].text, parts.get("owner")
    heading = parts["WORDS"].text if "WORDS" in parts else ""
    aside = f" {parts['ASIDE'].text}" if "ASIDE" in parts else ""
    rows = [
        (capitalised(heading), capitalised(label) + aside),
        (capitalised(parts["DEFAULT"].text), parts["value"].text),
    ]
    rows += [(variant.one("NAME").text, _inside(variant.one("ASIDE"))) for variant in phrase.all("variant")]
    rows += [(holder.one("label").text, holder.one("holding").text) for holder in phrase.all("holder")]
    return _Schedule(rows, [phrase], capitalised(f"{owner.text} {label}") if owner and owner.first("NAME") else "")


def _steps(phrase: Phrase) -> _Schedule | None:
    steps = list(phrase.all("step"))
    units = {unit.text for unit in phrase.all("unit")}
    if not _is_last_clause(phrase) or len(units) != 1:
        return None
    places = [show_ordinal(int(step.one("ORDINAL").tokens[0].number or 0)) for step in steps]
    title = capitalised(phrase.sentence.text(phrase.start, steps[0].start))
    return _Schedule(_onward(phrase, [title, *places], units.pop()), [phrase])


def _run(phrase: Phrase) -> _Schedule | None:
    values = list(phrase.all("value"))
    for first in _GRAMMAR.find("first_step", phrase.sentence):
        if first.tokens[0].number == 1 and first.one("value").key == values[0].key:
            header = [capitalised(first.one("label").text), *map(show_ordinal, range(1, len(values) + 1))]
            return _Schedule(_onward(phrase, header, first.one("unit").text), [phrase])
    return None


def _onward(phrase: Phrase, header: list[str], unit: str) -> Rows:
    onward = [words.text for words in phrase.all("ONWARD")]
    return [[*header, *["…"] * len(onward)], [unit, *(value.text for value in phrase.all("value")), *onward]]


def _ladder(phrase: Phrase) -> _Schedule | None:
    sentence, tokens = phrase.sentence, phrase.sentence.tokens
    heading = " ".join(part.text for part in phrase.all("rank")) or phrase.one("FOR").text
    keys = _keys(phrase.one("keys"))
    bracketed = (
        phrase.start > 0
        and phrase.end < len(tokens)
        and tokens[phrase.start - 1].norm + tokens[phrase.end].norm == "()"
    )
    ladders = [phrase._replace(start=phrase.start - 1, end=phrase.end + 1) if bracketed else phrase]
    if bracketed and (rank := phrase.first("rank")):
        # A later bracket climbs the same ladder if its clause names the same rank: "5 more per rank (10 / 15 / 25)".
        later = (other for other in _GRAMMAR.find("bare_ladder", sentence) if other.start > phrase.end)
        ladders += [other for other in later if rank.key in (token.key for token in tokens[phrase.end : other.start])]
    rows = [[capitalised(heading), *keys], *(_rung_row(ladder, len(ladders) > 1) for ladder in ladders)]
    if (
        len(keys) < 3
        or any(len(row) != len(rows[0]) for row in rows)
        or (len(ladders) > 1 and not all(r[0] for r in rows))
    ):
        return None
    return _Schedule(rows, ladders if bracketed else [])


def _keys(keys: Phrase) -> list[str]:
    numbers = [number.tokens[0] for number in keys.all("NUMBER")]
    if keys.tokens[1].norm == "/":
        return [number.text for number in numbers]
    first, last = (int(number.number or 0) for number in numbers)
    return [str(key) for key in range(first, last + 1)[:_LONGEST_SENTENCE]]


def _rung_row(ladder: Phrase, by_subject: bool) -> list[str]:
    """Named by its unit, or where there are several ladders by the subject of its clause."""
    unit = " ".join(unit.text for unit in ladder.all("unit"))
    values = [number.text for number in ladder.one("series").all("NUMBER")]
    if not by_subject:
        return [unit, *values]
    norms = [token.norm for token in ladder.sentence.tokens[: ladder.start]]
    start = max((index + 1 for index, norm in enumerate(norms) if norm in (";", ":")), default=0)
    verb = next((index for index in range(start + 1, len(norms)) if norms[index] in _GRAMMAR.words("COSTS")), 0)
    subject = capitalised(ladder.sentence.text(start, verb)) if 0 < verb - start <= _LONGEST_LABEL else ""
    return [subject and f"{subject} ({unit})".removesuffix(" ()"), *values]


_READERS: tuple[tuple[str, Callable[[Phrase], _Schedule | None]], ...] = (
    ("tiers", _tiers),
    ("defaults", _defaults),
    ("steps", _steps),
    ("run", _run),
    ("ladder", _ladder),
    ("options", _options),
    ("pairs", _pairs),
    ("track", _track),
)
