"""What the book forbids or restricts, and what it says may be done."""

from hollowlint.extract.claims.claims import claims
from hollowlint.extract.claims.statements import statements
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (claims, statements)
