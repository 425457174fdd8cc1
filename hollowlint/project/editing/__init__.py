"""Changes to a manuscript: fixes, renames and margin comments."""
