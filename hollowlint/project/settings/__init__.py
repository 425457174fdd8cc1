"""hollowlint.toml, and what it declares."""
