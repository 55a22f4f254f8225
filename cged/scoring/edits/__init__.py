"""Scores of corrected sentences against reference corrections."""
