"""The top-level keys of front matter. Only plain values and lists are kept: titles, aliases and addresses."""

import re
from collections.abc import Iterable

FRONT_MATTER = re.compile(
    r"\s*+(?P<fence>---|\+\+\+)[ \t]*\n(?:[ \t]*\n|#[^\n]*\n)*+"
    r"(?P<body>[\w\"'-][\w\"' -]*+[:=](?=\s).*\n"
    r"(?:(?!(?P=fence))(?:[ \t#\[\]-].*|[\w\"'][\w\"' -]*+[:=].*|)\n)*+)?(?:(?P=fence)|\.\.\.)[ \t]*$",
    re.M,
)
_KEY = re.compile(r"([\w-]++)\s*[:=](.*)")
_MEMBER = re.compile(r"""\s*+("[^"]*"|'[^']*'|[^,]+)""")


def read_front_matter(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        if key := _KEY.match(line):
            value = key[2].strip()
            is_list = value.startswith("[") and value.endswith("]")
            current = values[key[1]] = _MEMBER.findall(value[1:-1].strip()) if is_list else [value]
        elif line.lstrip().startswith("- "):
            current.append(line.lstrip()[2:])
    return {key: tuple(_unquoted(value.strip()) for value in found if value.strip()) for key, found in values.items()}


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value
