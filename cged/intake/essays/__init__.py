"""Readers of files that hold one essay."""
