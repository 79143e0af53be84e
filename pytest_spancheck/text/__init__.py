"""Normalising with an offset map, sentences and alignment."""
