"""Running a model folder on text, without torch."""
