"""The book's own terms: harvesting and matching."""
