"""The graph as people and other programs are shown it."""
