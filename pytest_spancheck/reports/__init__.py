"""Views of one run result."""
