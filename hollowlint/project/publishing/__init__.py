"""Writes sheets, reports, errata and generated regions."""
