"""The rule graph to findings. Checks see facts, never text."""
