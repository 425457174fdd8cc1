"""A rules-text compiler and consistency checker for tabletop RPG books."""

__version__ = "0.1.0"
