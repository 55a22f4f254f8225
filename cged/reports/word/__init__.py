"""Word files: the marked copy that goes back to a student, and worksheets."""
