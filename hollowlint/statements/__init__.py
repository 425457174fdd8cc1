"""Sections and clauses to statements, and to the other facts that checks need."""
