"""The rule graph to sheet models."""
