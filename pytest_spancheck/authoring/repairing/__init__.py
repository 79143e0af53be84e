"""Brings drifted anchors back in step with the corpus."""
