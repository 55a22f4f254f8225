"""Readers of files that hold an essay in each row."""
