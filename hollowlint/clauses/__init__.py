"""Sentences to clauses. Each sentence is parsed once, when something first asks."""
