"""Reading settings and case files."""
