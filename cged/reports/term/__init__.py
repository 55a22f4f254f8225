"""A class over several assignments."""
