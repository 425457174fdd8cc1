"""Documents to one tree of the whole book, in which sibling entries are records with fields."""
