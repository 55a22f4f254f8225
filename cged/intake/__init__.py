"""Teachers' files: folders, archives and limits; which reader, which student, whose file."""
