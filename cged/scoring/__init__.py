"""Counts, scores and intervals."""
