"""Two drafts of a book to what changed between them, and the places that each change left behind."""
