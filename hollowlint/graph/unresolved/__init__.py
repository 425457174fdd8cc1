"""Resolves the names that a book uses against those that it defines, and says what an unresolved one may mean."""
