"""Joins a review to a book on disk: its folder of packets, its answers and its record."""
