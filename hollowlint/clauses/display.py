"""A parse in one line, for `check --explain` and for tests."""

from hollowlint.model.clauses import Argument, Clause, Link
from hollowlint.model.sentence import Sentence


def show_clause(sentence: Sentence, clause: Clause) -> str:
    """ "A pike deals 5 damage at sea" gives "[A pike] <deals> [5 damage] [at: sea]"."""
    parts = [f"{clause.link}:"] * (clause.link is not Link.MAIN)
    parts += [_argument(sentence, argument) for argument in clause.before]
    if clause.relative:
        parts.append(f"({show_clause(sentence, clause.relative)})")
    if clause.verb:
        parts.append(f"<{sentence.text(clause.verb.start, clause.verb.end)}>")
    return " ".join(parts + [_argument(sentence, argument) for argument in clause.after])


def _argument(sentence: Sentence, argument: Argument) -> str:
    marker = " ".join(filter(None, (argument.act, argument.preposition)))
    phrases = " = ".join(sentence.text(part.start, part.end) for part in (argument.noun, argument.amount) if part)
    bracket = "; ".join(show_clause(sentence, clause) for clause in argument.bracket)
    return f"[{f'{marker}: ' * bool(marker)}{phrases}{f' ({bracket})' * bool(bracket)}]"
