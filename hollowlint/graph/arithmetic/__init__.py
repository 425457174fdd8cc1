"""The numbers that an example relies on, and how the rows of a roll table meet."""
