"""Finds which of the book's sets each list, count and position is about, and which list rules."""
