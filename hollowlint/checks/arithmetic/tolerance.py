"""When two numbers count as the same, and when one looks like a slip for the other."""

from hollowlint.language.numerals import show_number


def rounds_to(exact: float, stated: float) -> bool:
    """Whether `stated` is `exact` rounded, up or down, to as many decimals as it shows."""
    decimals = len(show_number(stated).partition(".")[2])
    return abs(exact - stated) < 10.0**-decimals - 1e-9


def is_slip(expected: float, stated: float) -> bool:
    """Slips are small. A number that is far out is more likely about something else."""
    return abs(expected - stated) <= max(3, 0.4 * max(abs(expected), abs(stated)))


def shown(value: float) -> str:
    return show_number(round(value, 2) + 0.0).replace("-", "−")
