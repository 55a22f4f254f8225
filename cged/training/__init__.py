"""Training a tagger with torch, and exporting it as a model folder."""
