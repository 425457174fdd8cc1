"""Reads the deviation table: its entries, the chapters that they point to, and the names that they change."""
