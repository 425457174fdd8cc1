from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.drafts.changes import Revision, Sort
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.LIST_CONFLICT, Severity.NOTE)
def list_left_behind(revision: Revision) -> Iterator[Problem]:
    """A list gained or lost a member, and another place gives it as it was.

    This needs an earlier draft: see `check --since`. It is a note, since the other place may name only some members
    on purpose.

    Earlier:
        Silver harms ghosts, ghouls and werewolves.

        Remember that ghosts, ghouls and werewolves fear silver.

    Wrong:
        Silver harms ghosts and werewolves.

        Remember that ghosts, ghouls and werewolves fear silver.

    Right:
        Silver harms ghosts and werewolves.

        Remember that ghosts and werewolves fear silver.
    """
    return _problems(revision, Sort.LIST)


@rule(Kind.CLAIM_CONFLICT, Severity.NOTE)
def claim_left_behind(revision: Revision) -> Iterator[Problem]:
    """A rule now allows what it forbade, or the reverse, and another place is worded as it was.

    This needs an earlier draft: see `check --since`. It is a note, since like words may be about another case.

    Earlier:
        A stunned creature cannot parry.

        Bear in mind that you cannot parry while stunned.

    Wrong:
        A stunned creature can parry.

        Bear in mind that you cannot parry while stunned.

    Right:
        A stunned creature can parry.

        Bear in mind that you can parry while stunned.
    """
    return _problems(revision, Sort.CLAIM)


def _problems(revision: Revision, sort: Sort) -> Iterator[Problem]:
    for change, place in revision.left_behind(sort):
        under = f' under "{change.subject}"' if change.subject else ""
        message = (
            f"Is this still right? A {'list' if sort is Sort.LIST else 'rule'}{under} changed since {revision.since}."
        )
        yield Problem(place.span, message, (Related(change.span, "changed here"),) if change.span else ())
