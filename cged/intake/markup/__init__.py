"""The text inside Office files, PDFs and HTML, for the readers and the writers alike."""
