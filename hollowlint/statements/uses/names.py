"""What looks like a name in a sentence, by its capitals or its type. Patterns do, as every sentence is read."""

import re
from collections.abc import Iterator
from functools import cache

from hollowlint.language.dictionary import is_english
from hollowlint.language.play import PLAY_VERBS
from hollowlint.language.words import FUNCTION_WORDS, word_key
from hollowlint.model.document import Block, BlockKind, Style
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.sharing import shared
from hollowlint.model.usage import Use
from hollowlint.sections.leads import lead_end

Placed = tuple[int, int, Use]  # with its offsets in the block's text

_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_]*(?:['’][^\W\d_]+)?(?!\w)"
_JOINER = r"(?:[ \u00a0](?:(?:of|the|in|from|to|a|with|for|on|&) ){0,2}|-)"
_RUN = re.compile(rf"(?<![\w'’]){_CAPITALISED}(?:{_JOINER}{_CAPITALISED}){{0,7}}")
NAME = re.compile(r"[^\W\d_]+(?:(?:[ \u00a0'’/-]|['’] | & )[^\W\d_]+){0,6}")
_ARTICLE = re.compile(r"(?:The|An?) (?=[A-ZÀ-Þ])")
_CAPTION = re.compile(rf"(?:Table\W+)?{_CAPITALISED}(?:(?:{_JOINER}| and ){_CAPITALISED}){{0,7}}")
_OPENER = re.compile(r"(\w+) (?:the )?(?=[A-ZÀ-Þ])")
_OPENERS = FUNCTION_WORDS | PLAY_VERBS
_COMPOUND = re.compile(r"-[a-z]+")
_WORD = re.compile(r"[^ ]+")
_BEFORE = re.compile(r"(?:[^\W\d_]+|\+)(?= $)")
_AFTER = re.compile(r"[ -]([^\W\d_]+|\+(?= ?[A-Z]))")
_ADDRESS = re.compile(r"[\w)][/@_\\=#.]$|[@#\\]$")
_GLOSS = re.compile(r" ?\((?:[^()]*\d|(?:[^() ]+ ){5})| [a-z]+ \([^()]*[A-Za-z] ?\+ ?[A-Z]|:| [—–-]-? ")
_REACH = 20
_WORDS_PER_STRANGE = 8
_SHORTEST_WORD = 5  # nearly every shorter string is one letter from some name


def names_in(sentence: Sentence) -> list[Placed]:
    """None in a title, where every word has a capital."""
    if _is_title(sentence.block):
        return []
    text, first, last = sentence.block.text, sentence.tokens[0].start, sentence.tokens[-1].end
    found = {}
    for run in _RUN.finditer(text, first, last):
        start, end = run.span()
        opens = start == first or text[start - 1] in '"“‘' or text[start - 2] in ":—"
        if article := _ARTICLE.match(run[0]):
            start, opens = start + article.end(), False
        if compound := _COMPOUND.match(text, end):
            end = compound.end()  # "Thick-skinned"
        if not (opens and run[0].lower() in FUNCTION_WORDS) and end - start > 1:
            found[start] = end, not opens
        if opens and (opener := _OPENER.match(run[0])) and opener[1].lower() in _OPENERS:
            found[start + opener.end()] = end, True  # "Use the Sailing skill"
    for style, start, end in sentence.block.marks:
        if style in (Style.STRONG, Style.EMPHASIS) and first <= start < last and NAME.fullmatch(text, start, end):
            found[start] = end, True
    return [
        (start, end, use_at(sentence.block, start, end, marked))
        for start, (end, marked) in sorted(found.items())
        if _is_current(sentence, start)
    ]


def _is_title(block: Block) -> bool:
    if block.kind is BlockKind.CELL:
        return block.row == 0
    if block.kind is BlockKind.PARAGRAPH:
        return lead_end(block) == len(block.text) or _CAPTION.fullmatch(block.text) is not None
    return block.kind is BlockKind.HEADING


def strange_words(sentence: Sentence) -> Iterator[Use]:
    """None in a sentence of dialect or of another language."""
    strange = frozenset(filter(_is_strange, sentence.words))
    if not strange:
        return
    block = sentence.block
    tokens = [token for token in sentence.tokens if token.norm in strange]
    plain = sum(token.text.islower() for token in tokens)
    if plain > 1 and _WORDS_PER_STRANGE * plain > len(sentence.tokens):
        return
    for token in tokens:
        is_address = _ADDRESS.search(block.text, max(token.start - 2, 0), token.start)
        if not is_address and _is_current(sentence, token.start):
            yield use_at(block, token.start, token.end, token.text[0].isupper() and token is not sentence.tokens[0])


@cache
def _is_strange(word: str) -> bool:
    return len(word) >= _SHORTEST_WORD and word.isalpha() and word.islower() and not is_english(word)


def use_at(block: Block, start: int, end: int, marked: bool = True) -> Use:
    text = block.text
    before, after = _BEFORE.search(text, max(start - _REACH, 0), start), _AFTER.match(text, end)
    span = block.span(start, end)
    is_broken = span.end - span.start != end - start
    return Use(
        shared(text[start:end]),
        span,
        word_key(before[0].lower()) if before else "",
        shared(after[1].lower()) if after else "",
        marked,
        _GLOSS.match(text, end) is not None
        or any(style is Style.LINK and first <= start < last for style, first, last in block.marks),
        tuple([block.span(*word.span()) for word in _WORD.finditer(text, start, end)]) if is_broken else (),
    )


def _is_current(sentence: Sentence, offset: int) -> bool:
    """Not the old name in "Grit, once called Nerve"."""
    return not sentence.asides or not any(
        sentence.tokens[start].start <= offset < sentence.tokens[end - 1].end and stance is not Stance.EXAMPLE
        for start, end, stance in sentence.asides
    )
