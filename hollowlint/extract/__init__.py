"""Phrases and document structure to facts, each with its stance and owner."""
