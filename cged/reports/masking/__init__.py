"""Finding what identifies a student, and covering it."""
