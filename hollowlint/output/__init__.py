"""Serialises findings and sheets."""
