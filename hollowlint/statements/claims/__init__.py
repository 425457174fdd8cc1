"""What the book forbids or restricts, and what it says may be done."""

from hollowlint.statements.claims.claims import claims
from hollowlint.statements.claims.statements import statements
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (claims, statements)
