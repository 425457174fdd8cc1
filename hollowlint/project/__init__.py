"""Finds a book's files, runs the pipeline and writes results."""
