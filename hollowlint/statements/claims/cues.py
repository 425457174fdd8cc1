"""The cues of claims.lark in one sentence."""

from hollowlint.model.clauses import Argument, Clause
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

CLAIMS = Grammar("claims")


class Cues:
    def __init__(self, sentence: Sentence) -> None:
        self._found = [phrase.children[0] for phrase in CLAIMS.find("cue", sentence)]

    def find(self, name: str, within: Clause | None = None) -> Phrase | None:
        named = (cue for cue in self._found if cue.name == name)
        return next((cue for cue in named if not within or within.start <= cue.start <= within.end), None)

    def at(self, argument: Argument) -> set[str]:
        """Those that stand in an argument, or straight before it."""
        return {cue.name for cue in self._found if cue.start < argument.end and argument.start <= cue.end}

    def spelling(self, argument: Argument) -> str:
        """The cue that an argument is a part of."""
        return next((cue.name for cue in self._found if cue.start < argument.end <= cue.end), "")
