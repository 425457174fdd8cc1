"""Names that were renamed or retired, and which of their spellings are live uses."""
