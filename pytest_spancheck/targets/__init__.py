"""The systems under test, one module a kind."""
