"""File formats, to and from Documents."""
