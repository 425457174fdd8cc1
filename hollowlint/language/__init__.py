"""English: tokens, sentences, numerals and word classes."""
