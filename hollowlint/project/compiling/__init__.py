"""Runs the stages on a book's files, through the cache and on every core."""
