"""A book's files: which they are, and reading and writing them safely."""
