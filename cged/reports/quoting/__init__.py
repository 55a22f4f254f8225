"""Showing a student's own text: harmless, cut to length, and divided at its marks."""
