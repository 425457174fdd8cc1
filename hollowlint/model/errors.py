"""The one exception that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class HollowlintError(Exception):
    """A failure that the user can mend. Its message is one line that names the file and the cause."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The end of an error message: the nearest valid choice, or nothing when there are none."""
    by_lower_case = {choice.lower(): choice for choice in sorted(choices)}
    word = word.lower()[:100]
    completions = [choice for choice in by_lower_case if choice.startswith(word)]
    nearest = get_close_matches(word, completions or by_lower_case, n=1, cutoff=0)
    return f'; did you mean "{by_lower_case[nearest[0]]}"?' if nearest else ""
