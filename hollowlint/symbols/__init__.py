"""What a book defines, of which kind, and what each use of a name resolves to."""
