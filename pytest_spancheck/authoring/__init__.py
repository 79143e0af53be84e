"""Generating, importing and repairing cases."""
