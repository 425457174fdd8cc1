"""Numbers as English writes them."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()

CARDINALS = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 20 + 10 * place for place, word in enumerate(_TENS)}
    | {"dozen": 12, "hundred": 100, "thousand": 1000}
)
ORDINALS = {word: value for value, word in enumerate(_ORDINALS, 1)}
FRACTIONS = {"½": 1 / 2, "⅓": 1 / 3, "⅔": 2 / 3, "¼": 1 / 4, "¾": 3 / 4}

_TENS_PATTERN = "|".join(_TENS)
_UNITS_PATTERN = "|".join(_SMALL[1:10])
COMPOUND_PATTERN = rf"(?:{_TENS_PATTERN})-(?:{_UNITS_PATTERN})"

_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(1, 40)}


def show_number(value: float) -> str:
    """3.0 as "3" and 4.5 as "4.5"."""
    return f"{value:.10g}"


def show_ordinal(place: int) -> str:
    """2 as "2nd"."""
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
