"""The outputs that people read."""
