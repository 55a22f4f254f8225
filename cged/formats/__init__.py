"""Researchers' files, to and from Documents."""
