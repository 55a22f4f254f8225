"""The text inside Office files and HTML, for the readers and the writers alike."""
