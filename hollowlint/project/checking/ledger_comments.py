"""The comments that people write in the waiver file and the baseline, by the finding that each speaks of."""

import re
from dataclasses import dataclass, field

_STRING = r"""\"{3}(?:\\.|[^\\])*?\"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'"""
# A line of TOML, which a string may carry over several lines of the file.
_STATEMENT = re.compile(rf"((?:{_STRING}|[^#\n])*+)(#[^\r\n]*)?\s*", re.DOTALL)


@dataclass
class Comments:
    head: list[str] = field(default_factory=list)  # before the findings
    above: dict[str, list[str]] = field(default_factory=dict)
    beside: dict[str, list[str]] = field(default_factory=dict)
    tail: list[str] = field(default_factory=list)

    def remaining(self) -> list[str]:
        """Those of the findings that have not been taken, and the file's last."""
        return [*(each for key, above in self.above.items() for each in (*above, *self.beside[key])), *self.tail]


def comments_of(text: str, finding_id: re.Pattern[str]) -> Comments:
    """`text` must be valid TOML."""
    comments = Comments()
    for statement, comment in _STATEMENT.findall(text):
        own = [comment] if comment else []
        if key := finding_id.search(statement.partition("=")[0]):
            comments.above.setdefault(key[0], []).extend(comments.tail)
            comments.beside.setdefault(key[0], []).extend(own)
            comments.tail = []
        elif statement.strip() and not comments.above:
            comments.head += comments.tail + own
            comments.tail = []
        else:
            comments.tail += own
    return comments
