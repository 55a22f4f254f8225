"""What to write in place of a span."""
