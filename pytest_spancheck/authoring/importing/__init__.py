"""Turns other tools' data sets into cases."""
