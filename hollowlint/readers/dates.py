"""Numbers that a spreadsheet took for a date, as it does with "3-5"."""

import datetime
import re

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_EXPORTED = re.compile(rf"(\d\d?)-({'|'.join(_MONTHS)})")
_NOT_SHOWN = re.compile(r'\[[^\]]*\]|;.*|[\\"]')


def as_typed(date: datetime.date, number_format: str) -> str:
    """Only a format with no year, or no day, shows that two numbers were typed."""
    form = _NOT_SHOWN.sub("", number_format.lower())
    if ("d" in form and "y" in form) or "m" not in form or "h" in form:
        return date.isoformat()
    if "mmm" in form:
        return f"{date.month}-{date.year % 100}" if "y" in form else _range(date.day, date.month)
    parts = {"d": date.day, "m": date.month, "y": date.year % 100}
    return re.sub(r"d+|m+|y+", lambda field: str(parts[field[0][0]]), form)


def exported_range(cell: str) -> str | None:
    """Saved as CSV, "3-5" has become "5-Mar"."""
    found = _EXPORTED.fullmatch(cell)
    return _range(int(found[1]), _MONTHS.index(found[2]) + 1) if found else None


def _range(day: int, month: int) -> str:
    """Which was typed first depends on the country, but a range runs upwards in all."""
    return f"{min(day, month)}-{max(day, month)}"
