"""What the reports say, in English and Chinese."""
