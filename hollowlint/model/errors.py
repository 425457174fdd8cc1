"""The one exception that users see."""


class HollowlintError(Exception):
    """A failure that the user can mend. Its message is one line that names the file and the cause."""
