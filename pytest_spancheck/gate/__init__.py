"""Baselines, comparison, statistics, diagnosis and the exit code."""
