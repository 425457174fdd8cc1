"""Which amounts say the same thing, and so share a slot."""
