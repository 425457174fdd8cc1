"""Which passages speak of one thing."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from math import hypot, log

from hollowlint.language.likeness import stems
from hollowlint.language.tokens import tokenize
from hollowlint.model.document import Block, BlockKind, Run
from hollowlint.review.passages import Passage
from hollowlint.symbols.table import SymbolTable

_NEIGHBOURS = 24
_COMMONEST = 200  # a word in more passages than this ties none of them, and would take quadratic time


class Affinity:
    """Passages are alike by the rare words, pairs of words and symbols that they share. Each goes by its index."""

    def __init__(self, passages: Sequence[Passage], symbols: SymbolTable) -> None:
        counts = [Counter(_features(passage, symbols)) for passage in passages]
        spread = Counter(feature for count in counts for feature in count)
        self._vectors: list[dict[str, float]] = []
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, count in enumerate(counts):
            vector = {
                feature: (1 + log(times)) * log(1 + len(passages) / spread[feature])
                for feature, times in count.items()
                if spread[feature] > 1
            }
            length = hypot(*vector.values())
            self._vectors.append({feature: weight / length for feature, weight in vector.items()})
            for feature, weight in self._vectors[-1].items():
                if spread[feature] <= _COMMONEST:
                    self._holders[feature].append((index, weight))

    def likeness(self, index: int) -> Mapping[int, float]:
        """Of one passage to each that has something in common with it."""
        scores: dict[int, float] = defaultdict(float)
        for feature, weight in self._vectors[index].items():
            for other, its_weight in self._holders.get(feature, ()):
                scores[other] += weight * its_weight
        scores.pop(index, None)
        return scores

    def ties(self, index: int, without: Container[int] = ()) -> dict[int, float]:
        """Weighed by rank and not by likeness, so that a catalogue of near twins does not take up every packet."""
        scores = self.likeness(index)
        nearest = nlargest(_NEIGHBOURS, (other for other in scores if other not in without), key=scores.__getitem__)
        return {other: 1 / rank for rank, other in enumerate(nearest, 2)}


def _features(passage: Passage, symbols: SymbolTable) -> Iterator[str]:
    """The heading counts double, which draws a symbol's uses to its home. An old name gives its successor's symbol."""
    for text in (*passage.headings[-1:] * 2, *passage.text.split("\n")):
        tokens = tokenize(text)
        roots = stems(tokens)
        yield from roots
        yield from map(" ".join, pairwise(roots))
        block = Block(BlockKind.PARAGRAPH, text, passage.span.path, (Run(0, 0, len(text)),))
        yield from (f"={symbols.id_for(term.key)}" for term in symbols.vocabulary.match(block, tokens))
