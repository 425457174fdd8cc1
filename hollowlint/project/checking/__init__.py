"""Runs the checks, and applies a book's waivers, baseline and sign-off."""
