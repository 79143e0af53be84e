"""Writes cases from a corpus: choose spans by structure, word a question, verify it."""
