"""Names that the deviation table takes from one thing and gives to another."""

from collections.abc import Sequence

from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename
from hollowlint.model.terms import Definition, Naming


def reused_names(renames: Sequence[Rename], definitions: Sequence[Definition]) -> frozenset[str]:
    """Their keys. "Might is renamed Brawn. Power is renamed Might." leaves both Brawn and Might in the game.

    The same two entries could also be one thing renamed twice. They are not if they name different kinds of thing,
    or if the name is given up before it is given out and the chapters introduce both.
    """
    given_up = {key_of(step.old): step for step in reversed(renames)}
    pairs = [(given_up[key], step) for step in renames if (key := key_of(step.new)) in given_up]
    tables = {step.span.path for step in renames}
    terms = (term for term in definitions if pairs and term.span.path not in tables)
    introduced = {term.key for term in terms if term.naming is not Naming.CAPITALS}
    return frozenset(
        key_of(leaving.old)
        for leaving, arriving in pairs
        if key_of(leaving.new) not in given_up
        and (
            len({leaving.category, arriving.category} - {""}) > 1
            or (
                renames.index(leaving) < renames.index(arriving)
                and {key_of(leaving.old), key_of(leaving.new)} <= introduced
            )
        )
    )
