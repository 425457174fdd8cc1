"""The rule graph to printable pages. Every word of a rule is the book's own."""
